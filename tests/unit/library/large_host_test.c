/* Limits, and seeded random packs against a plain model. */
#include <stdio.h>

#include "fixtures.h"

typedef struct mark {
    const char *key;
    point value;
} mark;

typedef struct chart {
    const mark *marks;
    uint8_t mark_count;
} chart;

typedef struct atlas {
    chart east, west;
} atlas;

typedef struct plot {
    uint8_t x;
} plot;

typedef struct site {
    plot base;
    uint8_t y;
} site;

// clang-format off
DP_STRUCT(chart,
    DP_ARENA_DICT(chart, marks, mark_count, mark, DP_AS(point)));
DP_STRUCT(atlas,
    DP_FIELD(atlas, east, DP_AS(chart)),
    DP_FIELD(atlas, west, DP_AS(chart)));
DP_STRUCT(plot,
    DP_FIELD(plot, x, DP_REQUIRED));
DP_DERIVED(site, plot, base,
    DP_FIELD(site, y, DP_REQUIRED));
// clang-format on

enum {
    MOST = 65535
};

DP_FAMILY(many, DP_POOLED(gun, MOST), DP_POOLED(craft, 64), DP_POOLED(chart, 1),
          DP_POOLED(atlas, 1), DP_POOLED(plot, 1), DP_POOLED(site, 1));
static DP_MANAGER(many_ports, MOST, 0);
static DP_LIBRARY(large, &many_ports, &many);
static DP_PACK(pack, 16 << 20);

static char text[2][4 << 20];
static size_t length[2];

#define ADD(file, ...) \
    (length[file] += \
     (size_t)snprintf(text[file] + length[file], sizeof text[file] - length[file], __VA_ARGS__))

/* Mounts or reloads the files that have text, each a list with a trailing comma, and empties them.
 */
static dp_status load(void)
{
    dp_source files[2];
    size_t count = 0;
    for (; count < 2 && length[count] > 0; count++) {
        ADD(count, "]");
        for (char *letter = text[count]; *letter; letter++)
            *letter = (char)(*letter == '\'' ? '"' : *letter);
        files[count] = dp_source_from_text(count ? "2" : "1", text[count]);
        length[count] = 0;
    }
    return (dp_pack_is_mounted(&pack) ? dp_reload : dp_mount)(&large, &pack, files, count, &options,
                                                              &error);
}

static void unload(void)
{
    assert_ok(dp_unmount(&large, &pack, &error));
    options = (dp_mount_options){0};
}

TEST(a_name_has_up_to_the_limit_with_its_prefix)
{
    options.prefix = "dlc/";
    ADD(0, "[{'_type':'gun','_name':'%0*d'}", DP_NAME_LIMIT - 3, 0);
    assert_status(load(), DP_BAD_NAME);
    ADD(0, "[{'_type':'gun','_name':'a\\u0000b'}");
    assert_int_not_equal(load(), DP_OK);
    ADD(0, "[{'_type':'gun','_name':'%0*d'}", DP_NAME_LIMIT - 4, 0);
    assert_ok(load());
    unload();
}

/* With a constant hash, this many dataports would take minutes. */
TEST(a_chain_of_parents_can_fill_the_largest_manager)
{
    if (dp_port_hash("a", 1) == dp_port_hash("b", 1))
        skip();
    for (int surplus = 1; surplus >= 0; surplus--) {
        ADD(0, "[%s", surplus ? "{'_name':'z','_type':'craft'}," : "");
        for (int at = 1; at < MOST; at++)
            ADD(0, "{'_name':'%x','_extends':'%x'},", at, at + 1);
        ADD(0, "{'_name':'%x','_type':'gun','damage':7}", MOST);
        assert_status(load(), surplus ? DP_FULL : DP_OK);
    }
    const gun *first = NULL;
    assert_ok(dp_library_find(&large, "1", gun, &first));
    assert_int_equal(first->damage, 7);
    unload();
}

static void count_error(void *context, const dp_error *heard)
{
    (void)heard;
    ++*(int *)context;
}

TEST(a_load_stops_at_a_thousand_failures)
{
    for (int bad = 999; bad <= 1001; bad++) {
        int heard = 0;
        options = (dp_mount_options){.on_error = count_error, .context = &heard};
        ADD(0, "[");
        for (int at = 0; at < bad; at++)
            ADD(0, "{'_name':'%d','_extends':'?'},", at);
        assert_status(load(), DP_NOT_FOUND);
        assert_int_equal(heard, bad < 1000 ? bad : 1000);
    }
    options = (dp_mount_options){0};
}

TEST(many_patches_merge_values_up_to_the_dictionary_s_capacity)
{
    for (int keys = 256; keys >= 255; keys--) {
        ADD(0, "[{'_name':'c','_type':'chart','marks':{'0':{'y':9}}}");
        ADD(1, "[");
        for (int at = 0; at < keys; at++)
            ADD(1, "{'_name':'c','_patch':true,'marks':{'%d':{'x':%d}}},", at, at + 1);
        ADD(1, "{'_name':'c','_patch':true,'marks':{'1':null,'2':{'y':4}}}");
        assert_status(load(), keys == 256 ? DP_TOO_LONG : DP_OK);
    }
    const chart *made = NULL;
    assert_ok(dp_library_find(&large, "c", chart, &made));
    assert_int_equal(made->mark_count, 255);
    assert_string_equal(made->marks[254].key, "254");
    const point expected[] = {{1, 9}, {2, 0}, {3, 4}};
    for (size_t at = 0; at < COUNT_OF(expected); at++)
        assert_memory_equal(&made->marks[at].value, &expected[at], sizeof(point));
    unload();
}

static bool read_changing(void *context, size_t offset, void *into, size_t count)
{
    const char **now = context;
    memcpy(into, now[0] + offset, count);
    if (offset + count == strlen(now[0]))
        now[0] = now[1];
    return true;
}

TEST(a_file_that_changes_between_passes_is_refused)
{
    const char *versions[] = {"{\"a\":{\"_extends\":\"b\"},\"b\":{\"_type\":\"gun\"}}",
                              "{\"a\":7               ,\"b\":{\"_type\":\"gun\"}}"};
    dp_source file = {"changing", NULL, strlen(versions[0]), read_changing, versions, 16};
    assert_status(dp_mount(&large, &pack, &file, 1, NULL, &error), DP_IO_FAILED);
    assert_int_equal(dp_manager_usage(&many_ports).used, 0);
}

enum {
    CRAFT_COUNT = 12,
    KEY_COUNT = 4,
    UNSET = -1
};

/* What one piece of text says, or what all that apply to a definition come to. */
typedef struct model {
    int mass, wingman, scores[KEY_COUNT];
} model;

static uint32_t seed = 7;

static int maybe(uint32_t limit)
{
    return random_below(&seed, 3) ? UNSET : (int)random_below(&seed, limit);
}

static void overlay(model *onto, const model *from)
{
    onto->mass = from->mass == UNSET ? onto->mass : from->mass;
    onto->wingman = from->wingman == UNSET ? onto->wingman : from->wingman;
    for (int key = 0; key < KEY_COUNT; key++)
        onto->scores[key] = from->scores[key] == UNSET ? onto->scores[key] : from->scores[key];
}

/* Writes random values, with the keys starting at a random one. */
static model add_part(int file, int name, const char *heading)
{
    model part = {.mass = maybe(100), .wingman = maybe(CRAFT_COUNT)};
    ADD(file, "{");
    for (uint32_t turn = random_below(&seed, 5), left = 5; left > 0;
         left--, turn = (turn + 1) % 5) {
        if (turn == 0)
            ADD(file, "'_name':'%d',", name);
        if (turn == 1 && part.wingman != UNSET)
            ADD(file, "'wingman':'%d',", part.wingman);
        if (turn == 2)
            ADD(file, "%s", heading);
        if (turn == 3 && part.mass != UNSET)
            ADD(file, "'mass':%d,", part.mass);
        for (int key = 0; turn == 4 && key < KEY_COUNT; key++) {
            ADD(file, "%s", key == 0 ? "'scores':{" : "");
            if ((part.scores[key] = maybe(100)) != UNSET)
                ADD(file, "'%d':%d,", key, part.scores[key]);
            ADD(file, "%s", key == KEY_COUNT - 1 ? "}," : "");
        }
    }
    ADD(file, "},");
    return part;
}

static void check_against(const model *expected, const craft *const *made, int name)
{
    int scores[KEY_COUNT] = {UNSET, UNSET, UNSET, UNSET};
    for (size_t at = 0; at < made[name]->score_count; at++) {
        int *score = &scores[made[name]->scores[at].key[0] - '0'];
        assert_int_equal(*score, UNSET);
        *score = made[name]->scores[at].value;
    }
    assert_memory_equal(scores, expected->scores, sizeof scores);
    assert_int_equal(made[name]->base.mass, expected->mass);
    assert_ptr_equal(made[name]->wingman,
                     expected->wingman == UNSET ? NULL : made[expected->wingman]);
}

TEST(random_packs_match_a_plain_model_at_the_same_addresses)
{
    const craft *made[CRAFT_COUNT] = {0};
    for (int round = 0; round < 500; round++) {
        model own[CRAFT_COUNT], whole[CRAFT_COUNT];
        int parents[CRAFT_COUNT];
        char word[32];
        options.default_type = round % 2 ? DP_TYPE(craft) : NULL;
        ADD(0, "[");
        ADD(1, "[");
        /* A parent has a lower number, and five steps round twelve mix the order in the file. */
        for (int step = 0; step < CRAFT_COUNT; step++) {
            int name = (round + step * 5) % CRAFT_COUNT;
            parents[name] = name > 0 && seed % 3 ? (int)random_below(&seed, (uint32_t)name) : UNSET;
            (void)snprintf(word, sizeof word, "'_extends':'%d',", parents[name]);
            const char *typed = round % 2 ? "" : "'_type':'craft',";
            own[name] = add_part(0, name, parents[name] == UNSET ? typed : word);
        }
        for (uint32_t left = random_below(&seed, 20); left > 0; left--) {
            int name = (int)random_below(&seed, CRAFT_COUNT);
            model patch = add_part(1, name, "'_patch':true,");
            overlay(&own[name], &patch);
        }
        assert_ok(load());
        for (int name = 0; name < CRAFT_COUNT; name++) {
            const craft *before = made[name];
            (void)snprintf(word, sizeof word, "%d", name);
            assert_ok(dp_library_find(&large, word, craft, &made[name]));
            assert_true(round == 0 || made[name] == before);
        }
        for (int name = 0; name < CRAFT_COUNT; name++) {
            whole[name] = parents[name] == UNSET ? (model){1, UNSET, {UNSET, UNSET, UNSET, UNSET}}
                                                 : whole[parents[name]];
            overlay(&whole[name], &own[name]);
            check_against(&whole[name], made, name);
        }
    }
    unload();
}

TEST(many_patches_keep_two_dictionaries_of_one_type_apart)
{
    ADD(0, "[{'_name':'a','_type':'atlas','east':{'marks':{'k':{'x':1}}},"
           "'west':{'marks':{'k':{'x':2}}}}");
    ADD(1, "[{'_name':'a','_patch':true,'east':{'marks':{'k':{'y':3}}}},"
           "{'_name':'a','_patch':true,'west':{'marks':{'k':{'y':4}}}}");
    assert_ok(load());
    const atlas *made = NULL;
    assert_ok(dp_library_find(&large, "a", atlas, &made));
    assert_true(made->east.mark_count == 1 && made->west.mark_count == 1);
    assert_memory_equal(&made->east.marks[0].value, (&(point){1, 3}), sizeof(point));
    assert_memory_equal(&made->west.marks[0].value, (&(point){2, 4}), sizeof(point));
    unload();
}

TEST(a_parent_of_a_base_type_in_another_pack_gives_only_its_own_required_fields)
{
    ADD(0, "[{'_name':'p','_type':'plot','x':1}");
    assert_ok(load());
    size_t count;
    const dp_source *file = sources_of("{'s':{'_type':'site','_extends':'p'}}", NULL, NULL, &count);
    assert_status(dp_mount(&large, &extra, file, count, NULL, &error), DP_MISSING);
    assert_path(error, "s.y");
    file = sources_of("{'s':{'_type':'site','_extends':'p','y':2}}", NULL, NULL, &count);
    assert_ok(dp_mount(&large, &extra, file, count, NULL, &error));
    assert_ok(dp_unmount(&large, &extra, &error));
    unload();
}

RUN_TESTS(CASE(a_name_has_up_to_the_limit_with_its_prefix),
          CASE(a_chain_of_parents_can_fill_the_largest_manager),
          CASE(a_load_stops_at_a_thousand_failures),
          CASE(many_patches_merge_values_up_to_the_dictionary_s_capacity),
          CASE(a_file_that_changes_between_passes_is_refused),
          CASE(random_packs_match_a_plain_model_at_the_same_addresses),
          CASE(many_patches_keep_two_dictionaries_of_one_type_apart),
          CASE(a_parent_of_a_base_type_in_another_pack_gives_only_its_own_required_fields))
