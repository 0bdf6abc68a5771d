#include "ship.h"

// clang-format off
DP_DERIVED(ship, body, base,
    DP_FIELD(ship, reload, DP_DEFAULT(200)),
    DP_FIELD(ship, finished_at, DP_NOT_EDITABLE));
// clang-format on

DP_FAMILY(components, DP_ABSTRACT(body), DP_POOLED(ship, MAX_SHIPS));
