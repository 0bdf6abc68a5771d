/* Mounting the ships as a download, and as minified JSON. */
#include "../loading/ships.h"
#include "bench.h"

DP_FAMILY(definitions, DP_POOLED(ship, SHIP_COUNT));
static DP_MANAGER(ports, SHIP_COUNT, 0);
static DP_LIBRARY(library, &ports, &definitions);

static char text[256 << 10], packed[128 << 10], memory[256 << 10], spare[1 << 20];
static dp_source json = {.name = "ships.json", .bytes = text};
static dp_source download = {.name = "ships", .bytes = packed};
static const dp_mount_options options = {.default_type = DP_TYPE(ship)};
static dp_pack pack;
static dp_error error;

static void check(dp_status status)
{
    if (status != DP_OK) {
        dp_error_print(&error, board_sink());
        board_exit(1);
    }
}

static void unmount(void)
{
    if (dp_pack_is_mounted(&pack))
        check(dp_unmount(&library, &pack, &error));
    pack = dp_pack_over("pack", memory, sizeof memory);
}

static const char *load_ships(void *context, const char *path, dp_source *file)
{
    (void)context;
    (void)path;
    *file = json;
    return NULL;
}

static bool keep_packed(void *context, const char *bytes, size_t count)
{
    (void)context;
    for (size_t at = 0; at < count && download.size < sizeof packed; at++)
        packed[download.size++] = bytes[at];
    return download.size < sizeof packed;
}

static void pack_ships(void)
{
    static char command[] = "pack";
    dp_arena scratch = dp_arena_over("scratch", spare, sizeof spare);
    dp_tool tool = {.library = &library, .pack = &pack, .mount_options = options};
    dp_tool_io io = {.output = {keep_packed, NULL},
                     .errors = board_sink(),
                     .load = load_ships,
                     .scratch = &scratch};
    unmount();
    if (dp_tool_run(&tool, &io, 3, (char *[]){command, command, command}) != 0)
        board_exit(1);
}

static uint32_t digest(void)
{
    dp_definition first = {0};
    (void)dp_pack_next(&pack, &first);
    return ((const ship *)first.object)->price + (uint32_t)dp_manager_usage(&ports).used;
}

static uint32_t mount_download(void)
{
    check(dp_mount_download(&library, &pack, &download, NULL, &error));
    return digest();
}

static uint32_t mount_json(void)
{
    check(dp_mount(&library, &pack, &json, 1, &options, &error));
    return digest();
}

int main(void)
{
    static const bench_entry entries[] = {{"dataport", unmount, mount_download},
                                          {"as JSON", unmount, mount_json}};
    json.size = generate_ships(MINIFIED_JSON, text);
    pack_ships();
    bench_compare("mount a ship of a download", entries, 2, SHIP_COUNT);
    for (size_t at = 0; at < 2; at++) {
        unmount();
        (void)entries[at].run();
        bench_report("the peak of a download's pack", entries[at].implementation, "bytes",
                     (uint64_t)dp_pack_usage(&pack).peak * 100);
        bench_report("the size of a download", entries[at].implementation, "bytes",
                     (uint64_t)(at ? json.size : download.size) * 100);
    }
    return 0;
}
