/* The shipping game, and a download that adds a hull and changes another. A pool for
 * downloaded machines would bring their compiler too. */
#include "game.h"
#include "profile.h"

extern const dp_baked_pack baked;

DP_FAMILY(definitions, DP_POOLED(hull, 2));
DP_MANAGER(ports, 16, 0);
DP_LIBRARY(library, &ports, &definitions);
static DP_PACK(extra, 768);

static const unsigned char download[] = {
#include "download.inc"
};

bool profile_run(void)
{
    static dp_pack pack;
    static dp_error error;
    static const dp_source file = {.bytes = download, .size = sizeof download};
    const hull *added = NULL, *changed = NULL;
    return dp_mount_baked(&library, &pack, &baked, &error) == DP_OK &&
           dp_mount_download(&library, &extra, &file, NULL, &error) == DP_OK &&
           dp_library_find(&library, "piranha", hull, &added) == DP_OK && added->thrust == 40 &&
           dp_library_find(&library, "qirex", hull, &changed) == DP_OK && changed->thrust == 60 &&
           game_play(&ports);
}
