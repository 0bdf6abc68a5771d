/* The steps of restoring a snapshot, for callers that restore many as one. */
#ifndef DP_MACHINE_SNAPSHOTS_H
#define DP_MACHINE_SNAPSHOTS_H

#include <dataport/snapshot.h>

/* Whether an instance with that room could take the snapshot. */
dp_status dp_snapshot_check(const dp_snapshot *snapshot, const dp_behaviour *behaviour,
                            dp_room_sizes_ sizes, dp_error *error);

/* Restores one that has passed the check. No code of the game's runs. */
void dp_snapshot_apply(const dp_snapshot *snapshot, dp_instance_ *instance);

/* Traces what the instance's behaviour has lost of it. True if that includes its state. */
bool dp_snapshot_report(const dp_snapshot *snapshot, dp_instance_ *instance);

#endif
