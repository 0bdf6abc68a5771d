#include "../corpus/weapon_types.h"
#include "dump.h"

DP_FAMILY(weapons, DP_POOLED(weapon, 128));
static DP_MANAGER(ports, 128, 0);
static DP_LIBRARY(library, &ports, &weapons);
static DP_PACK(pack, 1 << 20);

const dp_tool game_tool = {
    .library = &library,
    .pack = &pack,
    .mount_options = {.default_type = DP_TYPE(weapon)},
    .headers = (const char *const[]){"weapon_types.h", NULL},
};
