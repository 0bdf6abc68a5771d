/* Whole kinds of fault, where the console, the library and their memory meet. */
#include <stdio.h>
#include <stdlib.h>

#include <dataport/baked.h>

#include "../../../src/property/value.h"
#include "world.h"

static DP_MANAGER(ports, 64, 4);
static DP_LIBRARY(library, &ports, &units);
static DP_PACK(base, 1 << 15);
static DP_PACK(mod, 1 << 15);
static DP_CONSOLE(console, 300, 1 << 14, DP_ALL_COMMANDS);
static DP_ARENA(arena, 1 << 18);
static dp_mount_options options;
static dp_error error;

#define assert_reply(typed, reply) assert_string_equal(type_at(&console, typed), reply)

static dp_status load(dp_pack *pack, const char *first, const char *second)
{
    dp_source files[] = {source_of(first), source_of(second ? second : "{}")};
    options.default_type = DP_TYPE(unit);
    return (dp_pack_is_mounted(pack) ? dp_reload : dp_mount)(&library, pack, files, 2, &options,
                                                             &error);
}

static void begin(const char *text)
{
    unmount_all(&library);
    on_finish = NULL;
    options = (dp_mount_options){0};
    listen_to(&console, &library, NULL);
    if (text)
        assert_ok(load(&base, text, NULL));
}

static const unit *unit_named(const char *name)
{
    const unit *found = NULL;
    assert_ok(dp_library_find(&library, name, unit, &found));
    return found;
}

/* Types the lines, and reloads with what `tweaks` then prints. */
static void require_exact(const char *text, const char *typed)
{
    assert_reply(typed, "");
    char *live = all_values(&library);
    assert_ok(load(&base, text, type_at(&console, "tweaks")));
    char *patched = all_values(&library);
    assert_string_equal(patched, live);
    free(live);
    free(patched);
}

/* What `tweaks` prints ------------------------------------------------------------------------ */

TEST(tweaks_are_exact_in_children_and_polymorphic_values)
{
    static const char *const cases[][2] = {
        {"{'a':{},'b':{'_extends':'a','bays':{'tail':{'size':2},'nose':{'size':1}}}}",
         "set a bays.nose {'marks':{'m':5}}"},
        {"{'a':{'spares':[{'serial':1}]}}", "set a spares []\nset a spares [{'serial':99}]"},
        {"{'a':{'bays':{'k':{'serial':1}}}}", "set a bays {}\nset a bays.k {'serial':2}"},
        {"{'a':{'aura':{'_type':'blaze'}},'b':{'_extends':'a','aura':{'turns':3}}}",
         "set a aura {'_type':'aura'}"},
        {"{'a':{'aura':{'_type':'blaze'}},'m':{'_extends':'a','_abstract':true,'aura':{'turns':0}},"
         "'b':{'_extends':'m'}}",
         "set a aura null"},
        {"{'a':{'mass':5},'b':{'_extends':'a','_multiply':{'mass':100}}}", "set a mass 900"},
        {"{'a':{'scores':{'x':1,'y':2}},'b':{'_extends':'a','_add':{'scores':{'x':1}}}}",
         "set a scores {'y':2}"},
        {"{'a':{'scores':{'x':1,'y':2}}}", "set a scores {'y':2,'x':1}"},
    };
    for (size_t at = 0; at < COUNT_OF(cases); at++) {
        begin(cases[at][0]);
        require_exact(cases[at][0], cases[at][1]);
    }
}

TEST(a_field_that_names_its_definition_is_replaced)
{
    static const char text[] = "[{'name':'dart'}]";
    begin(NULL);
    options = (dp_mount_options){.name_key = "name", .replace_key = "anew"};
    assert_ok(load(&base, text, NULL));
    assert_reply("set dart name Dart II\ntweaks",
                 "{'dart':{'_patch':true,'anew':{'name':'Dart II'}}}\n");
    require_exact(text, "");
}

TEST(a_definition_added_to_a_prefixed_pack_has_its_whole_name)
{
    begin(NULL);
    options.prefix = "downloads/";
    assert_ok(load(&base, "{'dart':{}}", NULL));
    assert_ok(dp_pack_add(&library, &base, "mine", unit, &(unit){0}, NULL));
    const char *reply =
        type_at(&console, "set downloads/dart mass 3\nset downloads/dart ally mine\ntweaks");
    assert_contains(reply, "{'dart':{'_patch':true,'mass':3,'ally':'mine'}}\nerror: ");
}

/* State that outlives what it points at -------------------------------------------------------- */

TEST(tweaks_end_with_a_pack_whose_struct_and_addresses_are_used_again)
{
    static dp_pack level;
    begin(NULL);
    for (int turn = 0; turn < 2; turn++) {
        void *memory = malloc(8192);
        level = dp_pack_over("level", memory, 8192);
        assert_ok(load(&level, turn ? "{'barge':{'name':'B'}}" : "{'dart':{'name':'D'}}", NULL));
        assert_reply(turn ? "tweaks" : "set dart mass 2", turn ? "{}\n" : "");
        assert_ok(dp_unmount(&library, &level, NULL));
        free(memory);
    }
}

TEST(a_pack_may_outlive_the_console_that_tweaked_it)
{
    begin("{'a':{}}");
    dp_console brief = console;
    brief.memory = malloc(brief.memory_size);
    brief.session = calloc(1, sizeof *brief.session);
    listen_to(&brief, &library, NULL);
    assert_string_equal(type_at(&brief, "set a mass 2"), "");
    assert_reply("set a name shared\ntweaks", "{'a':{'_patch':true,'mass':2,'name':'shared'}}\n");
    free(brief.memory);
    free(brief.session);
    assert_ok(dp_unmount(&library, &base, NULL));
}

TEST(a_reference_to_a_new_definition_at_an_old_address_is_a_change)
{
    begin(NULL);
    assert_ok(load(&mod, "{'old':{}}", NULL));
    const unit *address = unit_named("old");
    assert_ok(load(&base, "{'a':{'ally':'old'}}", NULL));
    assert_reply("set a ally null", "");
    assert_ok(dp_unmount(&library, &mod, NULL));
    assert_ok(load(&mod, "{'new':{}}", NULL));
    assert_ptr_equal(unit_named("new"), address);
    assert_reply("set a ally new\ntweaks", "{'a':{'_patch':true,'_replace':{'ally':'new'}}}\n");
}

TEST(another_dataport_at_the_same_address_was_never_set)
{
    static int32_t number;
    begin(NULL);
    assert_ok(dp_register(&ports, DP_NAME("first"), int32_t, &number));
    assert_contains(type_at(&console, "set first 1\ntweaks"), "error: ");
    assert_ok(dp_object_deregister(&ports, &number));
    assert_ok(dp_register(&ports, DP_NAME("second"), int32_t, &number));
    assert_reply("tweaks", "{}\n");
    assert_ok(dp_object_deregister(&ports, &number));
}

TEST(second_names_go_with_the_memory_that_they_point_at)
{
    static const char text[] = "{'a':{'laps':[7]},'b':{}}";
    for (int reloads = 0; reloads < 2; reloads++) {
        DP_LINK(const bay) link = {0};
        begin(text);
        const unit *a = unit_named("a");
        assert_ok(dp_register(&ports, DP_NAME("player"), unit, a));
        assert_ok(dp_register(&ports, DP_NAME("hold"), bay, &a->hold));
        assert_ok(dp_register(&ports, DP_NAME("lap"), int16_t, a->laps));
        assert_ok(dp_register(&ports, DP_NAME("other"), bay, &unit_named("b")->hold));
        assert_ok(dp_attach(&ports, DP_NAME("hold"), bay, &link));
        assert_status(dp_unmount(&library, &base, NULL), DP_REFERENCED);
        assert_status(load(&base, "{'b':{}}", NULL), DP_REFERENCED);
        assert_int_equal(dp_manager_usage(&ports).used, 6);
        assert_ok(dp_detach(&ports, &link));
        assert_ok(reloads ? load(&base, "{'b':{}}", NULL) : dp_unmount(&library, &base, NULL));
        assert_int_equal(dp_manager_usage(&ports).used, 2 * reloads);
        assert_reply("list o", reloads ? "other  bay\n" : "");
    }
}

TEST(a_member_that_a_hook_points_at_another_follows_the_live_struct)
{
    begin("{'a':{}}");
    const unit *a = unit_named("a");
    assert_ok(load(&base, "{'a':{'mass':2}}", NULL));
    assert_ptr_equal(a->scale, &a->mass);
    assert_reply("set a mass 3", "");
    assert_ptr_equal(a->scale, &a->mass);
    assert_ok(load(&mod, "{'a':{'_patch':true,'_add':{'mass':1}}}", NULL));
    assert_ptr_equal(a->scale, &a->mass);
    assert_int_equal(a->doubled, 8);
}

/* Hooks ---------------------------------------------------------------------------------------- */

static void meddle(void)
{
    on_finish = NULL;
    assert_int_equal(unit_named("a")->mass, 1);
    assert_status(dp_unmount(&library, &base, NULL), DP_REFERENCED);
    assert_status(dp_reload(&library, &base, NULL, 0, NULL, NULL), DP_REFERENCED);
    assert_status(dp_mount(&library, &mod, NULL, 0, NULL, NULL), DP_REFERENCED);
    assert_status(dp_pack_add(&library, &mod, "inner", unit, &(unit){0}, NULL), DP_REFERENCED);
    assert_ok(dp_pack_add(&library, &base, "elsewhere", unit, &(unit){0}, NULL));
}

TEST(a_hook_sees_whole_tables_and_cannot_undo_the_load_that_runs_it)
{
    for (int adds = 0; adds < 2; adds++) {
        begin("{'a':{}}");
        on_finish = meddle;
        assert_ok(
            adds ? dp_pack_add(&library, &mod, "b", unit, &(unit){.ally = unit_named("a")}, NULL)
                 : load(&mod, "{'b':{'ally':'a'},'a':{'_patch':true,'mass':9}}", NULL));
        assert_ptr_equal(unit_named("b")->ally, unit_named("a"));
        assert_non_null(unit_named("elsewhere"));
    }
}

/* Peaks ---------------------------------------------------------------------------------------- */

static const char *filler(uint32_t *seed, uint32_t most)
{
    static char text[4096];
    size_t length = 1 + random_below(seed, 1 + random_below(seed, most));
    memset(text, 'x', length);
    text[length] = '\0';
    return text;
}

static size_t play_console(uint32_t seed, size_t size)
{
    static dp_pack *const packs[] = {&base, &mod, NULL};
    static const char *const lines[] = {
        "set %c name %s",         "set %c name %s",
        "set %c laps [1,2] %.0s", "set %c bays {'%s':{}}",
        "set %c scores {} %.0s",  "set %c scores.%.3s 1",
        "set %c mass 2 %.0s",     "reload base\n{'a':{},'b':{},'c':{},'d%c':{'name':'%s'}}\n.",
    };
    dp_console sized = console;
    dp_session_ session = {0};
    sized.memory = malloc(size);
    sized.memory_size = size;
    sized.session = &session;
    begin("{'a':{},'b':{},'c':{}}");
    listen_to(&sized, &library, packs);
    for (uint32_t left = 1 + random_below(&seed, 40); left > 0; left--) {
        char line[400];
        const char *form = lines[random_below(&seed, COUNT_OF(lines) - (left % 4 != 0))];
        const char *letter = strstr(form, "%c"), *text = strrchr(form, '%');
        const char *filling = filler(&seed, 200);
        int width = text[1] == '.' ? text[2] - '0' : 200;
        assert_true(snprintf(line, sizeof line, "%.*s%c%.*s%.*s%s", (int)(letter - form), form,
                             'a' + random_below(&seed, 3), (int)(text - letter - 2), letter + 2,
                             width, filling, strchr(text, 's') + 1) > 0);
        assert_string_equal(type_at(&sized, line), "");
    }
    size_t peak = dp_console_usage(&sized).peak;
    unmount_all(&library);
    free(sized.memory);
    return peak;
}

static size_t play_pack(uint32_t seed, size_t size)
{
    void *memory = malloc(size);
    dp_pack pack = dp_pack_over("sized", memory, size);
    begin(NULL);
    for (uint32_t left = 1 + random_below(&seed, 12); left > 0; left--) {
        char text[4200];
        uint32_t kind = random_below(&seed, 7);
        const char *name = filler(&seed, 4000);
        if (kind < 3) {
            assert_true(snprintf(text, sizeof text, "{'a':{'name':'%s','laps':[1]}}", name) > 0);
            assert_ok(load(&pack, text, NULL));
        } else if (kind < 6) {
            assert_true(snprintf(text, sizeof text, "made %u", left) > 0);
            assert_ok(dp_pack_add(&library, &pack, text, unit, &(unit){.name = name}, NULL));
        } else {
            unmount_all(&library);
        }
    }
    unmount_all(&library);
    free(memory);
    return dp_pack_usage(&pack).peak;
}

TEST(a_peak_and_64_bytes_are_enough_after_any_sequence)
{
    for (uint32_t run = 1; run <= 200; run++) {
        uint32_t seed = run * 0x9e3779b1u;
        (void)play_console(seed, play_console(seed, 1 << 16) + 64);
        (void)play_pack(seed, play_pack(seed, 1 << 18) + 64);
    }
}

/* Patchable definitions ------------------------------------------------------------------------ */

static unit hull, dart, lone;
static const unit rom[] = {{.mass = 5}, {.mass = 5}, {.mass = 7}, {.mass = 9}};
static const dp_baked_definition rows[] = {
    DP_BAKED_DEFINITION_V1("hull", unit, &hull), DP_BAKED_DEFINITION_V1("dart", unit, &dart),
    DP_BAKED_DEFINITION_V1("lone", unit, &lone), DP_BAKED_DEFINITION_V1("relic", unit, &rom[3])};
static const uint16_t by_name[] = {1, 0, 2, 3};
static const DP_BAKED_ORIGINS_V1(origins) = {
    DP_BAKED_PATCHABLE_V1(&rom[0], 0), DP_BAKED_PATCHABLE_V1(&rom[1], 1),
    DP_BAKED_PATCHABLE_V1(&rom[2], 0), DP_BAKED_IN_ROM_V1(0)};
DP_BAKED_PATCHABLE_PACK_V1(baked, "baked", 4, rows, by_name, origins);

TEST(a_baked_definition_in_ram_is_patched_tweaked_and_restored)
{
    static dp_pack pack;
    for (int turn = 0; turn < 2; turn++) {
        begin(NULL);
        assert_ok(dp_mount_baked(&library, &pack, &baked, NULL));
        assert_int_equal(hull.mass + lone.mass, 12);
        assert_status(load(&mod, "{'relic':{'_patch':true}}", NULL), DP_READ_ONLY);
        assert_status(load(&mod, "{'hull':{'_patch':true}}", NULL), DP_UNSUPPORTED);
        assert_ok(load(&mod, "{'lone':{'_patch':true,'_multiply':{'mass':2}}}", NULL));
        assert_int_equal(lone.doubled, 28);
        assert_status(dp_unmount(&library, &pack, NULL), DP_REFERENCED);
        assert_ok(dp_unmount(&library, &mod, NULL));
        assert_int_equal(lone.mass, 7);
        assert_ok(load(&base, "{'friend':{}}", NULL));
        assert_reply(
            "set hull mass 6\nset lone ally friend\ntweaks",
            "{'hull':{'_patch':true,'mass':6},'dart':{'_patch':true,'_replace':{'mass':5}},"
            "'lone':{'_patch':true,'ally':'friend'}}\n");
        assert_status(dp_unmount(&library, &base, NULL), DP_REFERENCED);
    }
}

/* Text and depth ------------------------------------------------------------------------------- */

static void require_no_controls(const char *text)
{
    for (const unsigned char *at = (const unsigned char *)text; *at; at++)
        assert_false((*at < ' ' && *at != '\n') || *at == 0x7f || (*at == 0xc2 && at[1] < 0xa0));
}

#define CONTROLS "\\u001b[2J\\u007f\\u009b31m long enough"

TEST(text_from_a_file_never_controls_a_terminal)
{
    static const char *const lines[] = {
        "list",           "graph",     "holders",
        "tweaks",         "get a",     "get a ally",
        "get a scores.x", "get a kit", ("set a ally '" CONTROLS "x'")};
    begin("{'" CONTROLS "':{},'a':{'_type':'hero','name':'" CONTROLS "','ally':'" CONTROLS "',"
          "'scores':{'" CONTROLS "':1},'kit':{'extra':['" CONTROLS "']}}}");
    assert_reply("set '" CONTROLS "' name '" CONTROLS "'", "");
    for (size_t at = 0; at < COUNT_OF(lines); at++)
        require_no_controls(type_at(&console, lines[at]));
    assert_reply("get a name", "'" CONTROLS "'\n");
}

static void require_usable(const char *text, size_t *deepest, size_t depth)
{
    static char written[1 << 17];
    sample value = {0}, again = {0};
    dp_source file = source_of(text);
    dp_arena_clear(&arena);
    if (dp_read(DP_PROPERTY(sample, &value), &file, &arena, NULL, NULL) != DP_OK)
        return;
    *deepest = depth > *deepest ? depth : *deepest;
    assert_ok(dp_read_syntax(&file, &arena, NULL, NULL));
    assert_ok(dp_copy_value(DP_TYPE(sample), &again, &value, &arena, NULL));
    for (int is_xml = 0; is_xml < 2; is_xml++) {
        dp_write_options how = {.compact = true};
        assert_ok((is_xml ? dp_write_xml : dp_write_json)(DP_PROPERTY(sample, &value), written,
                                                          sizeof written, NULL, &how, NULL));
        file = dp_source_from_text("written", written);
        assert_ok(dp_read(DP_PROPERTY(sample, &again), &file, &arena, NULL, NULL));
        assert_true(dp_values_equal(DP_TYPE(sample), &value, &again, 0));
    }
}

TEST(what_reads_at_the_depth_limit_is_written_copied_and_skipped)
{
    static const char *const forms[][3] = {
        {"{'children':[", "{}", "]}"},
        {"{'children':[", "null", "]}"},
        {"{'children':[", "{'roles':'escort','i8':1}", "]}"},
        {"{'children':[", "{'pos':{'x':1},'small':3}", "]}"},
        {"{'children':", "{'text':'a'}", "}"},
        {"<item><children>", "<item><i8>1</i8><roles>escort</roles></item>", "</children></item>"},
        {"<item><children>", "<item><small><item>1</item></small></item>", "</children></item>"},
    };
    for (size_t form = 0; form < COUNT_OF(forms); form++) {
        size_t deepest = 0;
        for (size_t depth = DP_CONFIG_MAX_DEPTH / 2 - 2; depth <= DP_CONFIG_MAX_DEPTH / 2;
             depth++) {
            char text[4000] = "";
            for (size_t at = 0, length = 0; at <= 2 * depth; at++)
                length += (size_t)snprintf(text + length, sizeof text - length, "%s",
                                           forms[form][(at >= depth) + (at > depth)]);
            require_usable(text, &deepest, depth);
        }
        assert_true(deepest >= DP_CONFIG_MAX_DEPTH / 2 - 1);
    }
}

static uint32_t lines_heard[300], columns_heard[300];
static size_t heard;

static void hear_error(void *context, const dp_error *failure)
{
    (void)context;
    assert_true(heard < COUNT_OF(lines_heard));
    lines_heard[heard] = failure->line;
    columns_heard[heard++] = failure->column;
}

TEST(each_of_many_errors_has_its_line)
{
    static char text[8000];
    size_t length = 0;
    begin(NULL);
    for (int at = 0; at < 80; at++)
        length += (size_t)snprintf(text + length, sizeof text - length,
                                   "%c'\xc3\xa9%02d':{'_extends':'p','name':'%.*s',\r\n'mas':1}",
                                   at ? ',' : '{', at, at % 23, "as long as the number says");
    assert_true(snprintf(text + length, sizeof text - length, ",'p':{}}") > 0);
    options = (dp_mount_options){.on_error = hear_error, .scratch = &arena};
    dp_arena_clear(&arena);
    assert_status(load(&base, text, NULL), DP_UNKNOWN_KEY);
    assert_int_equal(heard, 80);
    for (size_t at = 0; at < heard; at++) {
        assert_int_equal(lines_heard[at], at + 2);
        assert_int_equal(columns_heard[at], 1);
    }
}

/* Growing -------------------------------------------------------------------------------------- */

TEST(a_large_dictionary_grows_in_little_room_and_copies_of_it_stay_apart)
{
    unit first = {0}, second = {0};
    dp_arena_clear(&arena);
    for (int at = 0; at < 1000; at++) {
        char key[16];
        assert_true(snprintf(key, sizeof key, "k%d", at) > 0);
        second = at == 500 ? first : second;
        dp_property scores = dp_property_by_key(DP_PROPERTY(unit, &first), "scores");
        assert_ok(dp_property_insert(scores, key, &arena, NULL, NULL));
        assert_status(dp_property_insert(scores, key, &arena, NULL, NULL), DP_DUPLICATE_KEY);
        assert_status(dp_property_insert(scores, "k0", &arena, NULL, NULL), DP_DUPLICATE_KEY);
    }
    assert_true(dp_arena_usage(&arena).used < 6 * 1000 * sizeof(mark));
    dp_property scores = dp_property_by_key(DP_PROPERTY(unit, &second), "scores");
    assert_ok(dp_property_insert(scores, "k700", &arena, NULL, NULL));
    assert_string_equal(second.scores[500].key, "k700");
    assert_string_equal(first.scores[500].key, "k500");
    assert_string_equal(first.scores[999].key, "k999");
}

RUN_TESTS(CASE(tweaks_are_exact_in_children_and_polymorphic_values),
          CASE(a_field_that_names_its_definition_is_replaced),
          CASE(a_definition_added_to_a_prefixed_pack_has_its_whole_name),
          CASE(tweaks_end_with_a_pack_whose_struct_and_addresses_are_used_again),
          CASE(a_pack_may_outlive_the_console_that_tweaked_it),
          CASE(a_reference_to_a_new_definition_at_an_old_address_is_a_change),
          CASE(another_dataport_at_the_same_address_was_never_set),
          CASE(second_names_go_with_the_memory_that_they_point_at),
          CASE(a_member_that_a_hook_points_at_another_follows_the_live_struct),
          CASE(a_hook_sees_whole_tables_and_cannot_undo_the_load_that_runs_it),
          CASE(a_peak_and_64_bytes_are_enough_after_any_sequence),
          CASE(a_baked_definition_in_ram_is_patched_tweaked_and_restored),
          CASE(text_from_a_file_never_controls_a_terminal),
          CASE(what_reads_at_the_depth_limit_is_written_copied_and_skipped),
          CASE(each_of_many_errors_has_its_line),
          CASE(a_large_dictionary_grows_in_little_room_and_copies_of_it_stay_apart))
