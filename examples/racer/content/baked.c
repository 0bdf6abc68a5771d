/* The shipping game: definitions are constants in ROM, and no parser is linked. */
#include "../content.h"

extern const dp_baked_pack racer_pack;

DP_LIBRARY(library, &ports, NULL);

dp_status content_mount(dp_error *error)
{
    static dp_pack base;
    return dp_mount_baked(&library, &base, &racer_pack, error);
}

/* A cartridge has no downloads, so this ship is baked with the rest. */
const char *content_next_download(void)
{
    static bool has_arrived;
    if (has_arrived)
        return NULL;
    has_arrived = true;
    return "piranha";
}

const dp_error *content_refresh(void)
{
    return NULL;
}
