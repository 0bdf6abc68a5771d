#include <dataport/library.h>
#include <dataport/reader.h>
#include <dataport/writer.h>

#include "../../src/property/value.h"
#include "board.h"
#include "loader.h"

DP_FAMILY(ship_types, DP_POOLED(ship, SHIP_COUNT));

static DP_MANAGER(ports, SHIP_COUNT, 0);
static DP_LIBRARY(library, &ports, &ship_types);
static DP_PACK(pack, SHIP_COUNT * 456);
static dp_arena arena;
static dp_error error;

static void check(dp_status status)
{
    if (status != DP_OK) {
        dp_error_print(&error, board_sink());
        board_exit(1);
    }
}

/* A new arena each time, so that its peak is this file's. */
static dp_source begin(const char *text, size_t size)
{
    static char bytes[SHIP_COUNT * 1024];
    arena = dp_arena_over("arena", bytes, sizeof bytes);
    return (dp_source){.name = "benchmark", .bytes = text, .size = size};
}

static fleet read_json_ships(const char *text, size_t size)
{
    fleet ships = {0};
    dp_source file = begin(text, size);
    check(dp_read_json(DP_PROPERTY(fleet, &ships), &file, &arena, NULL, &error));
    return ships;
}

static fleet read_xml_ships(const char *text, size_t size)
{
    fleet ships = {0};
    dp_source file = begin(text, size);
    check(dp_read(DP_PROPERTY(fleet, &ships), &file, &arena, NULL, &error));
    return ships;
}

static armoury read_weapons(const char *text, size_t size)
{
    armoury weapons = {0};
    dp_source file = begin(text, size);
    check(dp_read_json(DP_PROPERTY(armoury, &weapons), &file, &arena, NULL, &error));
    return weapons;
}

static sheet read_sheet(const char *text, size_t size)
{
    sheet numbers = {0};
    dp_source file = begin(text, size);
    check(dp_read(DP_PROPERTY(sheet, &numbers), &file, &arena, NULL, &error));
    return numbers;
}

void read_any(const dp_type *type, const char *text, size_t size)
{
    static _Alignas(max_align_t) char value[ANY_VALUE_MAX];
    dp_source file = begin(text, size);
    check(dp_type_size(type) <= sizeof value ? DP_OK : DP_FULL);
    __builtin_memset(value, 0, dp_type_size(type));
    check(dp_read((dp_property){type, value, false}, &file, &arena, NULL, &error));
}

const loader dataport_json_loader = {"dataport", read_json_ships, read_weapons, read_sheet, NULL,
                                     NULL,       dataport_scratch};
const loader dataport_xml_loader = {"dataport", read_xml_ships,  NULL, read_sheet, NULL,
                                    NULL,       dataport_scratch};

size_t dataport_scratch(void)
{
    dp_usage usage = dp_arena_usage(&arena);
    return usage.peak - usage.used;
}

uint32_t mount_ships(const char *text, size_t size)
{
    dp_source file = {.name = "benchmark", .bytes = text, .size = size};
    dp_mount_options options = {.default_type = DP_TYPE(ship)};
    check(dp_mount(&library, &pack, &file, 1, &options, &error));
    return (uint32_t)dp_manager_usage(&ports).used;
}

void unmount_ships(void)
{
    if (dp_pack_is_mounted(&pack))
        check(dp_unmount(&library, &pack, &error));
}

bool mounted_ships_are(const fleet *ships)
{
    for (size_t at = 0; at < ships->count; at++) {
        dp_definition found;
        if (dp_library_find_any(&library, ships->ships[at].key, &found) != DP_OK ||
            !dp_values_equal(DP_TYPE(ship), found.object, &ships->ships[at].value, 0))
            return false;
    }
    return true;
}

static saved write_ships(const fleet *ships, bool compact)
{
    static char text[FILE_MAX];
    saved result = {text, 0};
    dp_write_options options = {.compact = compact};
    check(dp_write_json(DP_PROPERTY(fleet, ships), text, sizeof text, &result.size, &options,
                        &error));
    return result;
}

const saver dataport_saver = {"dataport", write_ships};
