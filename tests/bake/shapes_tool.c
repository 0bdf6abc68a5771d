#include "../unit/shapes/gear.h"
#include "dump.h"

DP_FAMILY(gears, DP_POOLED(gear, 200));
static DP_MANAGER(ports, 200, 0);
static DP_LIBRARY(library, &ports, &gears);
static DP_PACK(pack, 1 << 20);

const dp_tool game_tool = {
    .library = &library,
    .pack = &pack,
    .headers = (const char *const[]){"gear.h", NULL},
};
