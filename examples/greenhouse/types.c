#include "greenhouse.h"

// clang-format off
DP_VALUE_TYPE(celsius, DP_FIXED(8), DP_RANGE(-40, 60));

DP_STRUCT(heater, DP_FIELD(heater, watts, DP_RANGE(1, 3000), DP_REQUIRED));

DP_STRUCT(crop,
    DP_FIELD(crop, coldest, DP_FIXED(8), DP_RANGE(0, 30), DP_DOC("in degrees Celsius")),
    DP_FIELD(crop, heater, DP_REFERENCE(heater)));

DP_STRUCT(settings,
    DP_FIELD(settings, site),
    DP_FIELD(settings, margin, DP_FIXED(8), DP_RANGE(0, 5), DP_DEFAULT(1.5)));

DP_OPAQUE(bed);

DP_FAMILY(definitions, DP_POOLED(heater, 4), DP_POOLED(crop, 8), DP_MACHINES(1));
