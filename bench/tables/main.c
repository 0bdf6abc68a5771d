/* The same rows as a table and as compact JSON, and how a table's cost grows. */
#include <dataport/dataport.h>

#include "bench.h"

#define MOST_ROWS 1000
#define MOST_COLUMNS 1000
#define MOST_GROWTH 13

typedef struct score {
    const char *key;
    int32_t value;
} score;

typedef struct spot {
    float x, y;
} spot;

typedef struct move {
    const char *title;
    uint16_t price;
    uint8_t power;
    int8_t priority;
    bool homing;
    float weight;
    spot aim;
    const score *scores;
    uint32_t score_count;
} move;

typedef struct moves {
    const move *items;
    uint32_t count;
} moves;

// clang-format off
DP_STRUCT(spot, DP_FIELD(spot, x), DP_FIELD(spot, y));
DP_STRUCT(move,
    DP_FIELD(move, title), DP_FIELD(move, price), DP_FIELD(move, power, DP_RANGE(0, 250)),
    DP_FIELD(move, priority), DP_FIELD(move, homing), DP_FIELD(move, weight),
    DP_FIELD(move, aim, DP_AS(spot)), DP_ARENA_DICT(move, scores, score_count, score));
DP_ARENA_LIST_TYPE(moves, items, count, DP_AS(move));
// clang-format on

DP_FAMILY(definitions, DP_POOLED(move, MOST_ROWS));
static DP_MANAGER(ports, MOST_ROWS, 0);
static DP_LIBRARY(library, &ports, &definitions);
static const dp_format *const formats[] = {&dp_csv, &dp_json, NULL};

static char memory[1 << 20], texts[2][200 * MOST_ROWS];
static dp_source table = {.name = "moves.csv", .bytes = texts[0]};
static dp_source json = {.name = "moves.json", .bytes = texts[1]};
static dp_pack pack;
static dp_error error;

static void check(dp_status status)
{
    if (status != DP_OK) {
        dp_error_print(&error, board_sink());
        board_exit(1);
    }
}

/* In a pattern ' is ", # is the row's number in four digits, and ? a digit that it decides. */
static void put(dp_source *file, const char *pattern, uint32_t row)
{
    char *text = texts[file == &json];
    for (uint32_t digit = row; *pattern; pattern++) {
        for (uint32_t unit = 1000; *pattern == '#' && unit > 0; unit /= 10)
            text[file->size++] = (char)('0' + row / unit % 10);
        if (*pattern == '?')
            text[file->size++] = (char)('1' + (digit = digit * 5 + 3) % 9);
        else if (*pattern != '#')
            text[file->size++] = (char)(*pattern == '\'' ? '"' : *pattern);
    }
}

static void write_rows(uint32_t count, bool are_named)
{
    table.size = json.size = 0;
    put(&table, are_named ? "_name," : "", 0);
    put(&table, "title,price,power,priority,homing,weight,aim.x,aim.y\n", 0);
    for (uint32_t row = 0; row < count; row++) {
        put(&table, are_named ? "m#," : "", row);
        put(&table, "Double slap #,???,??,-?,true,?.??,?.?,-??.?\n", row);
        put(&json, row == 0 ? "[{" : ",{", row);
        put(&json, are_named ? "'_name':'m#'," : "", row);
        put(&json,
            "'title':'Double slap #','price':???,'power':??,'priority':-?,'homing':true,"
            "'weight':?.??,'aim':{'x':?.?,'y':-??.?}}",
            row);
    }
    put(&json, "]", 0);
}

static void write_columns(uint32_t count)
{
    table.size = 0;
    for (uint32_t row = 0; row <= 10; row++)
        for (uint32_t column = 0; column < count; column++)
            put(&table, row == 0 ? "scores.k#" : "??", column),
                put(&table, column + 1 < count ? "," : "\n", 0);
}

static uint32_t digest(const move *last)
{
    return last->price + last->power + last->score_count + (uint32_t)(last->aim.x * 10);
}

static uint32_t read_list(const dp_source *file)
{
    moves list = {0};
    dp_arena arena = dp_arena_over("arena", memory, sizeof memory);
    check(dp_read_as(formats, DP_PROPERTY(moves, &list), file, &arena, NULL, &error));
    return digest(&list.items[list.count - 1]);
}

static void unmount(void)
{
    if (dp_pack_is_mounted(&pack))
        check(dp_unmount(&library, &pack, &error));
    pack = dp_pack_over("pack", memory, sizeof memory);
}

static uint32_t mount(const dp_source *file)
{
    dp_mount_options options = {.default_type = DP_TYPE(move)};
    const move *last = NULL;
    check(dp_mount_as(formats, &library, &pack, file, 1, &options, &error));
    check(dp_library_find(&library, "m0099", move, &last));
    return digest(last);
}

// clang-format off
static uint32_t read_table(void) { return read_list(&table); }
static uint32_t read_json(void) { return read_list(&json); }
static uint32_t mount_table(void) { return mount(&table); }
static uint32_t mount_json(void) { return mount(&json); }
// clang-format on

static uint64_t cost_of(uint32_t (*run)(void))
{
    unmount();
    uint32_t start = board_clock();
    (void)run();
    return board_elapsed(start, board_clock());
}

/* Only a board's counts are exact. */
static void require(bool holds, const char *complaint)
{
    if (!__STDC_HOSTED__ && !holds) {
        board_print(complaint);
        board_exit(1);
    }
}

static void report_growth(const char *name, uint64_t few, uint64_t many)
{
    if (!__STDC_HOSTED__)
        bench_report(name, "growth", "times", many * 100 / few);
    require(many <= few * MOST_GROWTH, "a table's cost grows too fast\n");
}

int main(void)
{
    static const bench_entry lists[] = {{"dataport", NULL, read_table},
                                        {"as JSON", NULL, read_json}};
    static const bench_entry packs[] = {{"dataport", unmount, mount_table},
                                        {"as JSON", unmount, mount_json}};
    write_rows(MOST_ROWS / 10, false);
    uint64_t few = cost_of(read_table);
    write_rows(MOST_ROWS, false);
    bench_compare("read a row of a table", lists, 2, MOST_ROWS);
    report_growth("read ten times the rows", few, cost_of(read_table));
    require(cost_of(read_table) <= cost_of(read_json), "a list costs more as a table\n");

    write_rows(MOST_ROWS, true);
    bench_compare("mount a row of a table", packs, 2, MOST_ROWS);
    require(cost_of(mount_table) <= cost_of(mount_json), "a pack costs more as a table\n");

    write_columns(MOST_COLUMNS / 10);
    few = cost_of(read_table);
    write_columns(MOST_COLUMNS);
    report_growth("read ten times the columns", few, cost_of(read_table));
    return 0;
}
