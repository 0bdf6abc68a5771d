/* The machines that are fields of a value, and how a world describes their snapshots. */
#ifndef DP_WORLD_MACHINE_FIELDS_H
#define DP_WORLD_MACHINE_FIELDS_H

#include <dataport/world.h>

#include "../property/light_walk.h"

DP_INLINE bool dp_type_is_machine(const dp_type *type)
{
    return type->kind == DP_KIND_ACCESSOR && type->item == &dp_state_text_;
}

/* Steps the walk to the next machine field that is started; only if asked, to one that lies inside
 * a DP_NOT_SAVED field. */
bool dp_next_started_machine(dp_light_walk *walk, bool takes_unsaved);

/* Of all on the way to a machine, the innermost that suits its behaviour is the object that it acts
 * on. This gives the value's address if it suits, or else `outer`. */
void *dp_machine_object(const dp_behaviour *behaviour, const dp_type *type, void *data,
                        void *outer);

/* What DP_SNAPSHOT_TYPE would declare for a behaviour. */
typedef struct dp_snapshot_description {
    dp_type type;
    dp_type packets;
    dp_field_ fields[2];
} dp_snapshot_description;

/* Stages one for each of the world's behaviours, in their order. */
dp_status dp_describe_snapshots(const dp_world *world, dp_arena *scratch,
                                dp_snapshot_description **described, dp_error *error);

#endif
