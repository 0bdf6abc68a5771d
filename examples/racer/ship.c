#include "ship.h"

// clang-format off
DP_HANDLE_ACCESSOR(rival_handle, components);
DP_DERIVED(ship, body, base,
    DP_FIELD(ship, name, DP_NOT_EDITABLE),
    DP_MACHINE_FIELD(ship, mind),
    DP_FIELD(ship, rival, DP_THROUGH(rival_handle)),
    DP_FIELD(ship, reload, DP_DEFAULT(200)),
    DP_FIELD(ship, finished_at, DP_NOT_EDITABLE));
// clang-format on

DP_FAMILY(components, DP_ABSTRACT(body), DP_POOLED(ship, MAX_SHIPS));
