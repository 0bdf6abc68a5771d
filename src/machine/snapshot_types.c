/* Snapshots as described types. Sharing a file would link the strings of all of it. */
#include <dataport/snapshot.h>

// clang-format off
DP_STRUCT(dp_saved_clock,
    DP_FIELD(dp_saved_clock, state), DP_FIELD(dp_saved_clock, ticks), DP_FIELD(dp_saved_clock, tried));

DP_STRUCT(dp_saved_history, DP_FIELD(dp_saved_history, state), DP_FIELD(dp_saved_history, target));

DP_STRUCT(dp_saved_event, DP_FIELD(dp_saved_event, event), DP_FIELD(dp_saved_event, has_packet));

DP_STRUCT(dp_snapshot,
    DP_FIELD(dp_snapshot, state),
    DP_FIELD(dp_snapshot, ticks),
    DP_ARENA_LIST(dp_snapshot, clocks, clock_count, DP_AS(dp_saved_clock)),
    DP_ARENA_LIST(dp_snapshot, history, history_count, DP_AS(dp_saved_history)),
    DP_ARENA_LIST(dp_snapshot, queue, event_count, DP_AS(dp_saved_event)));
// clang-format on
