/* The input is a table. It is read as a list and mounted as a pack, from memory, where cells take
 * the fast path, and through a callback, where they cannot. */
#include "../../src/csv/csv_writer.h"
#include "../sample/item_type.h"
#include "harness.h"

typedef struct worlds {
    const world *items;
    uint16_t count;
} worlds;

DP_ARENA_LIST_TYPE(worlds, items, count, DP_AS(world));
DP_FAMILY(row_types, DP_POOLED(item, 16), DP_POOLED(ship, 16), DP_POOLED(weapon, 16));
static DP_MANAGER(ports, 24, 0);
static DP_LIBRARY(library, &ports, &row_types);
static DP_PACK(pack, 256 * 1024);
static DP_ARENA(arena, 1024 * 1024);

static const dp_format *const formats[] = {&dp_csv, NULL};

typedef struct outcome {
    dp_status status;
    dp_error error;
    fuzz_text dump;
} outcome;

static outcome read_list(const dp_source *source)
{
    outcome made = {0};
    worlds list = {0};
    dp_read_options options = {.strict = source->size % 7 == 0,
                               .skip_unknown = source->size % 3 == 0};
    dp_arena_clear(&arena);
    made.status =
        dp_read_as(formats, DP_PROPERTY(worlds, &list), source, &arena, &options, &made.error);
    if (made.status == DP_OK)
        (void)dp_write_json_to(DP_PROPERTY(worlds, &list), fuzz_sink(&made.dump), NULL, NULL);
    else
        REQUIRE(list.count == 0 && dp_arena_usage(&arena).used == 0);
    return made;
}

static outcome mount_table(const dp_source *source, bool skips_unknown)
{
    outcome made = {0};
    dp_mount_options options = {.skip_unknown = skips_unknown};
    made.status = dp_mount_as(formats, &library, &pack, source, 1, &options, &made.error);
    made.dump = fuzz_dump(&library, &pack);
    return made;
}

static void require_same(const outcome *expected, outcome other)
{
    if (expected->status != DP_FULL && other.status != DP_FULL) {
        REQUIRE(fuzz_same_outcome(expected->status, &expected->error, other.status, &other.error));
        REQUIRE(other.dump.length == 0 ? expected->dump.length == 0
                                       : fuzz_same_text(&expected->dump, &other.dump));
    }
    free(other.dump.bytes);
}

/* What the writer does not refuse mounts to the same pack. */
static void require_round_trip(const outcome *mounted)
{
    dp_csv_row rows[24];
    dp_csv_sheet sheet = {.rows = rows,
                          .writing = {.name_of = dp_library_reference_name, .context = &library},
                          .reading = {.find = dp_library_reference_find, .context = &library}};
    for (dp_definition each = {0}; dp_library_next(&library, NULL, &each);)
        rows[sheet.row_count++] = (dp_csv_row){each.name, each.type, each.object};
    dp_span text;
    dp_arena_clear(&arena);
    dp_status status = dp_csv_write(&sheet, &arena, &text, NULL);
    fuzz_unmount_all(&library);
    if (status == DP_OK)
        require_same(
            mounted,
            mount_table(&(dp_source){.name = "a.csv", .bytes = text.bytes, .size = text.length},
                        false));
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    dp_source source = {.name = size % 2 ? "a.csv" : "a.tsv", .bytes = bytes, .size = size};
    dp_source called = fuzz_through_callback(&source, size % 23 + 1);
    outcome list = read_list(&source);
    require_same(&list, read_list(&called));
    free(list.dump.bytes);

    outcome mounted = mount_table(&source, size % 3 == 0);
    if (mounted.status == DP_OK)
        require_round_trip(&mounted);
    fuzz_unmount_all(&library);
    require_same(&mounted, mount_table(&called, size % 3 == 0));
    fuzz_unmount_all(&library);
    free(mounted.dump.bytes);
    return 0;
}
