/* Tables as lists and as packs, from memory and through a callback. */
#include "../../support/test.h"

typedef struct spot {
    int16_t x, y;
} spot;

typedef struct move {
    char name[12];
    uint8_t power;
    int32_t cost;
    spot aim;
    uint8_t hits[3];
    uint8_t hit_count;
    const struct move *then;
} move;

typedef struct moves {
    move items[3];
    uint8_t count;
} moves;

typedef struct book {
    const move *items;
    uint16_t count;
} book;

DP_DECLARE(move);
// clang-format off
DP_STRUCT(spot, DP_FIELD(spot, x), DP_FIELD(spot, y, DP_DEFAULT(7)));
DP_STRUCT(move,
    DP_FIELD(move, name),
    DP_FIELD(move, power, DP_RANGE(0, 200), DP_DEFAULT(40)),
    DP_FIELD(move, cost, DP_FIXED(8)),
    DP_FIELD(move, aim, DP_AS(spot)),
    DP_LIST(move, hits, hit_count),
    DP_FIELD(move, then, DP_REFERENCE(move)));
DP_LIST_TYPE(moves, items, count, DP_AS(move));
DP_STRUCT(book, DP_ARENA_LIST(book, items, count, DP_AS(move)));
// clang-format on

DP_FAMILY(definitions, DP_POOLED(move, 4));
static DP_MANAGER(ports, 4, 0);
static DP_LIBRARY(library, &ports, &definitions);

static const dp_format *const formats[] = {&dp_csv, NULL};
static char memory[sizeof(void *) * 1200];
static dp_error error;
static size_t reads_left;

static const char german[] = "Moves; by power\r\n"
                             "\r\n"
                             " Name ;power;aim.x;cost;hits;aim.y;# note\r\n"
                             "\"p\"\"\xc3\xa9\";;-3;1,5;1|2;;soft\r\n"
                             ";;\r\n"
                             "'-kick;200;;0.25;\"[3, 4, 5]\";9";

static bool read_text(void *context, size_t offset, void *into, size_t count)
{
    memcpy(into, (const char *)context + offset, count);
    return reads_left-- != 0;
}

static dp_source through_callback(const char *text, size_t buffer_size)
{
    static char copy[sizeof german];
    // NOLINTNEXTLINE(bugprone-not-null-terminated-result): a source has a size, and no NUL
    memcpy(copy, text, strlen(text));
    reads_left = SIZE_MAX;
    return (dp_source){"moves.CSV", NULL, strlen(text), read_text, copy, buffer_size};
}

static dp_status read_moves(dp_source source, size_t room, moves *list)
{
    dp_arena arena = dp_arena_over("arena", memory, room);
    memset(list, 0, sizeof *list);
    return dp_read_as(formats, DP_PROPERTY(moves, list), &source, &arena, NULL, &error);
}

static void assert_german(const moves *list)
{
    const move *first = list->items, *second = first + 1;
    assert_int_equal(list->count, 2);
    assert_string_equal(first->name, "p\"\xc3\xa9");
    assert_true(first->power == 40 && first->cost == 384 && first->aim.x == -3 &&
                first->aim.y == 7);
    assert_true(first->hit_count == 2 && first->hits[1] == 2);
    assert_string_equal(second->name, "-kick");
    assert_true(second->power == 200 && second->cost == 64 && second->aim.y == 9);
    assert_true(second->hit_count == 3 && second->hits[2] == 5);
}

TEST(a_list_is_the_same_from_memory_and_through_any_buffer)
{
    moves list;
    assert_ok(read_moves(dp_source_from_text("moves.csv", german), sizeof memory, &list));
    assert_german(&list);
    for (size_t size = 1; size < 50; size += 8) {
        assert_ok(read_moves(through_callback(german, size), sizeof memory, &list));
        assert_german(&list);
    }
}

static bool refuse(void *context, const char *bytes, size_t count)
{
    return !context && !bytes && count == 0;
}

TEST(a_struct_of_one_list_takes_a_table)
{
    book all = {0};
    dp_arena arena = dp_arena_over("arena", memory, sizeof memory);
    dp_source source = dp_source_from_text("a.tsv", "power\n1\n2\n3\n4\n");
    assert_ok(dp_read_as(formats, DP_PROPERTY(book, &all), &source, &arena, NULL, &error));
    assert_true(all.count == 4 && all.items[3].power == 4);
    assert_status(
        dp_write_as(&dp_csv, DP_PROPERTY(book, &all), (dp_sink){refuse, NULL}, NULL, &error),
        DP_UNSUPPORTED);
    source.name = "a.txt";
    assert_status(dp_read_as(formats, DP_PROPERTY(book, &all), &source, &arena, NULL, &error),
                  DP_UNSUPPORTED);
}

TEST(an_error_has_its_line_its_column_and_its_header)
{
    moves list;
    dp_source source = dp_source_from_text("a.csv", "power,aim.x\n1,2\n3,40000\n");
    assert_status(read_moves(source, sizeof memory, &list), DP_OUT_OF_RANGE);
    assert_true(error.line == 3 && error.column == 3 && list.count == 0);
    assert_path(error, "[1].aim.x");
    source = dp_source_from_text("a.csv", "power\n1\n2\n3\n4\n");
    assert_status(read_moves(source, sizeof memory, &list), DP_TOO_LONG);
    source = dp_source_from_text("a.csv", "a,b\n1,2\n");
    assert_status(read_moves(source, sizeof memory, &list), DP_MISSING);
    assert_cause(error, "a field of move");
}

TEST(each_read_and_each_byte_of_room_can_fail)
{
    moves list;
    dp_status status = DP_FULL;
    for (size_t room = 0; status == DP_FULL; room += 13) {
        status = read_moves(dp_source_from_text("a.csv", german), room, &list);
        assert_true(status == DP_OK || list.count == 0);
    }
    assert_german(&list);
    status = DP_IO_FAILED;
    for (size_t reads = 0; status == DP_IO_FAILED; reads++) {
        dp_source source = through_callback(german, 32);
        reads_left = reads;
        status = read_moves(source, sizeof memory, &list);
        assert_true(status == DP_OK || list.count == 0);
    }
    assert_german(&list);
}

TEST(a_pack_comes_back_to_rows_in_several_tables)
{
    dp_source files[] = {through_callback("id,_extends,then\nhook,jab,hook\n", 8),
                         dp_source_from_text("b.csv", "power;id\n9;jab\n")};
    dp_mount_options options = {.name_key = "id", .default_type = DP_TYPE(move)};
    dp_pack pack = dp_pack_over("pack", memory, sizeof memory);
    const move *hook = NULL;
    assert_ok(dp_mount_as(formats, &library, &pack, files, 2, &options, &error));
    assert_ok(dp_library_find(&library, "hook", move, &hook));
    assert_true(hook && hook->power == 9 && hook->then == hook);
    assert_ok(dp_unmount(&library, &pack, &error));
}

RUN_TESTS(CASE(a_list_is_the_same_from_memory_and_through_any_buffer),
          CASE(a_struct_of_one_list_takes_a_table),
          CASE(an_error_has_its_line_its_column_and_its_header),
          CASE(each_read_and_each_byte_of_room_can_fail),
          CASE(a_pack_comes_back_to_rows_in_several_tables))
