/* A shipping game: dataports, a pool, a machine and a baked pack. The library has no pools and the
 * pack no arena, so a definition can take no RAM but its dataport. */
#include "game.h"
#include "profile.h"

extern const dp_baked_pack baked;

DP_MANAGER(ports, 16, 0);
DP_LIBRARY(library, &ports, NULL);

bool profile_run(void)
{
    static dp_pack pack;
    return dp_mount_baked(&library, &pack, &baked, NULL) == DP_OK && game_play(&ports);
}
