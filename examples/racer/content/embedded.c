/* A development board: the build turns each data file into a list of bytes, to be parsed here. */
#include "../content.h"

static const unsigned char ships[] = {
#include "data/ships.json.inc"
};
static const unsigned char pilot[] = {
#include "data/pilot.json.inc"
};
static const unsigned char handling_table[] = {
#include "data/handling.csv.inc"
};
static const unsigned char piranha[] = {
#include "downloads/piranha.json.inc"
};

DP_FAMILY(definitions, DP_POOLED(ship_class, 8), DP_MACHINES(1));
DP_LIBRARY(library, &ports, &definitions);

/* The smallest board has no room to reload, and stages the base where the download will go. */
#ifdef __ARM_ARCH_6M__
static DP_PACK(base, 1536);
#else
static DP_PACK(base, 8192);
#endif
static char spare[2560];
static dp_pack download;

dp_status content_mount(dp_error *error)
{
    static const dp_source files[] = {
        {.name = "ships.json", .bytes = ships, .size = sizeof ships},
        {.name = "pilot.json", .bytes = pilot, .size = sizeof pilot},
        {.name = "handling.csv", .bytes = handling_table, .size = sizeof handling_table},
    };
    static const dp_format *const formats[] = {&dp_csv, &dp_json, NULL};
    dp_arena scratch = dp_arena_over("scratch", spare, sizeof spare);
    dp_mount_options options = {.scratch = &scratch};
    return dp_mount_as(formats, &library, &base, files, sizeof files / sizeof files[0], &options,
                       error);
}

const char *content_next_download(void)
{
    static const dp_source file = {
        .name = "piranha.json", .bytes = piranha, .size = sizeof piranha};
    static const dp_mount_options options = {.prefix = "piranha"};
    if (dp_pack_is_mounted(&download))
        return NULL;
    download = dp_pack_over("download", spare, sizeof spare);
    return dp_mount(&library, &download, &file, 1, &options, NULL) == DP_OK ? options.prefix : NULL;
}

const dp_error *content_refresh(void)
{
    return NULL;
}
