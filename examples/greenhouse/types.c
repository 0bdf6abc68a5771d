#include "greenhouse.h"

/* The control loop divides by the difference. */
static const char *check_vents(const void *value)
{
    const vents *checked = value;
    return checked->shut_at < checked->open_at ? NULL : "shut_at must be below open_at";
}

// clang-format off
DP_VALUE_TYPE(celsius, DP_FIXED(8), DP_RANGE(-40, 60), DP_DEFAULT(20));

DP_STRUCT(heater, DP_FIELD(heater, watts, DP_RANGE(1, 3000), DP_REQUIRED));

DP_STRUCT(crop,
    DP_FIELD(crop, coldest, DP_FIXED(8), DP_RANGE(0, 30), DP_DOC("in degrees Celsius")),
    DP_FIELD(crop, heater, DP_REFERENCE(heater)));

DP_STRUCT(settings,
    DP_FIELD(settings, site),
    DP_FIELD(settings, margin, DP_FIXED(8), DP_RANGE(0, 5), DP_DEFAULT(1.5)));

DP_STRUCT(vents,
    DP_FIELD(vents, shut_at, DP_FIXED(8), DP_RANGE(5, 45), DP_DEFAULT(22), DP_UNIT("C")),
    DP_FIELD(vents, open_at, DP_FIXED(8), DP_RANGE(5, 45), DP_DEFAULT(30), DP_UNIT("C")),
    DP_FIELD(vents, sensor_offset, DP_FIXED(8), DP_RANGE(-3, 3), DP_KEPT, DP_UNIT("C")),
    DP_CHECK_FIELDS(check_vents));

DP_STRUCT(radio,
    DP_FIELD(radio, network),
    DP_FIELD(radio, password, DP_SECRET));

DP_STRUCT(outputs,
    DP_FIELD(outputs, vent_percent, DP_RANGE(0, 100), DP_NOT_EDITABLE),
    DP_FIELD(outputs, loops, DP_NOT_EDITABLE));

DP_OPAQUE(bed);

DP_FAMILY(definitions, DP_POOLED(heater, 4), DP_POOLED(crop, 8), DP_MACHINES(1));
