#include "dump.h"

extern const dp_family kinds;

static DP_MANAGER(ports, 32, 0);
static DP_LIBRARY(library, &ports, &kinds);
static DP_PACK(pack, 1 << 20);

const dp_tool game_tool = {
    .library = &library,
    .pack = &pack,
    .headers = (const char *const[]){"kinds.h", NULL},
};
