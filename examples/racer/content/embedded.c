/* A development board: the build turns each data file into a list of bytes, to be parsed here. */
#include "../content.h"

static const unsigned char ships[] = {
#include "data/ships.json.inc"
};
static const unsigned char pilot[] = {
#include "data/pilot.json.inc"
};
static const unsigned char tweaks[] = {
#include "data/tweaks.json.inc"
};
static const unsigned char piranha[] = {
#include "downloads/piranha.json.inc"
};

DP_FAMILY(definitions, DP_POOLED(ship_class, 8), DP_MACHINES(1));
DP_LIBRARY(library, &ports, &definitions);
static DP_PACK(base, 3072);
static DP_PACK(download, 1024);

dp_status content_mount(dp_error *error)
{
    static const dp_source files[] = {
        {.name = "ships.json", .bytes = ships, .size = sizeof ships},
        {.name = "pilot.json", .bytes = pilot, .size = sizeof pilot},
        {.name = "tweaks.json", .bytes = tweaks, .size = sizeof tweaks},
    };
    return dp_mount(&library, &base, files, sizeof files / sizeof files[0], NULL, error);
}

const char *content_next_download(void)
{
    static const dp_source file = {
        .name = "piranha.json", .bytes = piranha, .size = sizeof piranha};
    static const dp_mount_options options = {.prefix = "piranha"};
    if (dp_pack_is_mounted(&download))
        return NULL;
    return dp_mount(&library, &download, &file, 1, &options, NULL) == DP_OK ? options.prefix : NULL;
}

const dp_error *content_refresh(void)
{
    return NULL;
}
