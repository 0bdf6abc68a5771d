#include "types.h"

DP_STRUCT(weapon, DP_FIELD(weapon, damage, DP_RANGE(0, 100)), DP_FIELD(weapon, range));

DP_FAMILY(parts, DP_POOLED(weapon, 4));
DP_MANAGER(ports, 4, 0);
DP_LIBRARY(library, &ports, &parts);
DP_PACK(base, 4096);
