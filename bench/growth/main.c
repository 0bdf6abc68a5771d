/* How patches, tweaks, errors and insertions grow with their input. */
#include <dataport/dataport.h>

#include "bench.h"

#define MOST_ITEMS 5000
#define MOST_GROWTH 13
#define PART_SIZE (3u << 20)

typedef struct score {
    const char *key;
    int32_t value;
} score;

typedef struct table {
    const score *scores;
    uint32_t count;
} table;

typedef struct league {
    const char *key;
    table value;
} league;

typedef struct team {
    int32_t mass;
    const char *title;
    const struct team *rival;
    const score *scores;
    uint32_t score_count;
    const league *leagues;
    uint32_t league_count;
    const char *const *tags;
    uint32_t tag_count;
} team;

// clang-format off
DP_DECLARE(team);
DP_ARENA_DICT_TYPE(table, scores, count, score);
DP_STRUCT(team,
    DP_FIELD(team, mass),
    DP_FIELD(team, title),
    DP_FIELD(team, rival, DP_REFERENCE(team)),
    DP_ARENA_DICT(team, scores, score_count, score),
    DP_ARENA_DICT(team, leagues, league_count, league, DP_AS(table)),
    DP_ARENA_LIST(team, tags, tag_count));
// clang-format on

DP_FAMILY(teams, DP_POOLED(team, MOST_ITEMS + 2));
static DP_MANAGER(ports, MOST_ITEMS + 2, 0);
static DP_LIBRARY(library, &ports, &teams);
static DP_CONSOLE(console, 64, PART_SIZE / 4, dp_set_commands);

#ifdef SPARE_RAM
static char *const memory = (char *)SPARE_RAM; // NOLINT(performance-no-int-to-ptr)
#else
static char memory[2 * PART_SIZE];
#endif

/* A text is `start`, then `item` for each item, then `end`. In them ' is ", # is the item's number,
 * and ! is a letter too many in the last tenth of the items. */
typedef struct pattern {
    const char *start;
    const char *item;
    const char *end;
} pattern;

typedef struct growth_case {
    const char *name;
    /* Does the work that is counted, and returns what must be the number of items. */
    uint32_t (*run)(void);
    pattern texts[3];
} growth_case;

static dp_pack pack;
static dp_source files[3];
static size_t file_count;
static uint32_t items, heard, started;

static char *put(char *cursor, const char *text, uint32_t item)
{
    for (; *text; text++) {
        if (*text == '#')
            for (uint32_t unit = 1000; unit > 0; unit /= 10)
                *cursor++ = (char)('0' + item / unit % 10);
        else if (*text != '!' || item >= items - items / 10)
            *cursor++ = (char)(*text == '\'' ? '"' : *text);
    }
    return cursor;
}

static void write_files(const pattern *texts)
{
    char *end = memory;
    for (file_count = 0; file_count < 3 && texts[file_count].start; file_count++) {
        char *start = end;
        end = put(end, texts[file_count].start, 0);
        for (uint32_t item = 0; item < items; item++)
            end = put(end, texts[file_count].item, item);
        end = put(end, texts[file_count].end, 0);
        files[file_count] =
            (dp_source){.name = "file", .bytes = start, .size = (size_t)(end - start)};
    }
}

static void count_error(void *context, const dp_error *error)
{
    (void)context;
    heard += error->line > items - items / 10;
}

/* The definition that each case checks. NULL after an error. */
static const team *mount(size_t count)
{
    dp_mount_options options = {.default_type = DP_TYPE(team), .on_error = count_error};
    const team *found = NULL;
    if (dp_mount(&library, &pack, files, count, &options, NULL) == DP_OK)
        (void)dp_library_find(&library, "n0001", team, &found);
    return found;
}

static uint32_t count_items(void)
{
    const team *found = mount(file_count);
    return !found ? 0
                  : found->score_count + found->tag_count +
                        (found->league_count > 0 ? found->leagues->value.count : 0);
}

static uint32_t count_errors(void)
{
    return mount(file_count) ? 0 : heard * 10;
}

static bool count_patches(void *context, const char *bytes, size_t count)
{
    (void)context;
    while (count-- > 0)
        heard += *bytes++ == '_';
    return true;
}

/* The first text is the pack, and the second is typed. */
static uint32_t count_tweaks(void)
{
    (void)mount(1);
    dp_console_start(&console, &ports, (dp_sink){count_patches, NULL},
                     &(dp_console_options){.library = &library});
    dp_console_feed(&console, "tweaks\n", 7);
    started = board_clock();
    for (size_t at = 1; at < file_count; at++)
        dp_console_feed(&console, files[at].bytes, files[at].size);
    return heard;
}

static uint32_t count_inserts(void)
{
    team value = {0};
    dp_arena arena = dp_arena_over("arena", memory + PART_SIZE, PART_SIZE);
    dp_property scores = dp_property_by_key(DP_PROPERTY(team, &value), "scores");
    for (uint32_t item = 0; item < items; item++) {
        char key[8] = "";
        put(key, "k#", item);
        (void)dp_property_insert(scores, key, &arena, NULL, NULL);
    }
    return value.score_count;
}

#define PATCH "{'_name':'n0001','_patch':true,"

static const growth_case cases[] = {
    {"set a string in each definition twice, and print the tweaks",
     count_tweaks,
     {{"{", "'n#':{},", "}"},
      {"", "set n# title Short\n", ""},
      {"", "set n# title One that is longer\n", "tweaks\n"}}},
    {"report many errors late in a file", count_errors, {{"{", "'n#':{'mass!':1},\n", "}"}}},
    {"mount patched children that share a large dictionary",
     count_items,
     {{"{'base':{'scores':{", "'k#':1,", "}}}"},
      {"{", "'n#':{'_extends':'base'},", "}"},
      {"[", "{'_name':'n#','_patch':true,'mass':1},{'_name':'n#','_patch':true,'title':'a'},",
       "]"}}},
    {"mount children of a large dictionary and a forward reference",
     count_items,
     {{"{'base':{'rival':'last','scores':{", "'k#':1,", "}}}"},
      {"{", "'n#':{'_extends':'base'},", "'last':{}}"}}},
    {"mount many patches to a dictionary in a dictionary",
     count_items,
     {{"{'n0001':{}", "", "}"}, {"[", PATCH "'leagues':{'a':{'k#':1}}},", "]"}}},
    {"mount many patches that append to a list",
     count_items,
     {{"{'n0001':{}", "", "}"}, {"[", PATCH "'_append':{'tags':['t#']}},", "]"}}},
    {"mount many patches that add to a dictionary's numbers",
     count_items,
     {{"{'n0001':{'scores':{", "'k#':1,", "}}}"},
      {"[", PATCH "'_add':{'scores':{'k#':1}}},", "]"}}},
    {"mount a patch that removes half of a list",
     count_items,
     {{"{'n0001':{'tags':[", "'t#','u#',", "]}}"},
      {"[" PATCH "'_remove':{'tags':[", "'u#',", "]}}]"}}},
    {"insert keys in an arena dictionary", count_inserts, {{0}}},
};

static uint64_t cost_of(const growth_case *chosen, uint32_t count)
{
    (void)dp_unmount(&library, &pack, NULL);
    items = count;
    heard = 0;
    write_files(chosen->texts);
    started = board_clock();
    uint32_t result = chosen->run();
    uint64_t cost = board_elapsed(started, board_clock());
    if (result != items) {
        board_print(chosen->name);
        board_print(": the wrong result\n");
        board_exit(1);
    }
    return cost;
}

int main(void)
{
    bool is_linear = true;
    pack = dp_pack_over("pack", memory + PART_SIZE, PART_SIZE);
    for (const growth_case *each = cases; each < cases + sizeof cases / sizeof *cases; each++) {
        uint64_t small = cost_of(each, MOST_ITEMS / 10), large = cost_of(each, MOST_ITEMS);
        bench_report(each->name, "an item of 500", "instructions", small * 1000 / MOST_ITEMS);
        bench_report(each->name, "an item of 5000", "instructions", large * 100 / MOST_ITEMS);
        bench_report(each->name, "growth", "times", large * 100 / small);
        is_linear &= large <= small * MOST_GROWTH;
    }
    if (!is_linear)
        board_print("a cost grows too fast\n");
    return !is_linear;
}
