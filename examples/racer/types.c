/* Each struct is described once. Loading, ranges and type checks all come from here. */
#include "shared.h"

// clang-format off
DP_STRUCT(handling,
    DP_FIELD(handling, thrust, DP_FIXED(FIXED_BITS), DP_RANGE(0.1, 4), DP_DEFAULT(1)),
    DP_FIELD(handling, drag, DP_FIXED(FIXED_BITS), DP_RANGE(0.01, 0.1)),
    DP_FIELD(handling, steering, DP_FIXED(FIXED_BITS), DP_RANGE(0, 1)),
    DP_FIELD(handling, grip, DP_FIXED(FIXED_BITS), DP_RANGE(0, 1)));

DP_STRUCT(ship_class,
    DP_FIELD(ship_class, title),
    DP_FIELD(ship_class, handling, DP_AS(handling)));

DP_STRUCT(tripod,
    DP_FIELD(tripod, distance, DP_FIXED(FIXED_BITS)),
    DP_FIELD(tripod, offset, DP_FIXED(FIXED_BITS)),
    DP_FIELD(tripod, height, DP_FIXED(FIXED_BITS)));
// clang-format on
