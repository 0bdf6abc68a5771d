/* Dataports that a library owns. They are read-only, and the game cannot deregister them. Callers
 * hold the lock, so that a whole pack changes at once. */
#ifndef DP_MANAGER_PINNED_H
#define DP_MANAGER_PINNED_H

#include "table.h"

/* Fails as dp_register does. The name is borrowed. */
DP_INLINE dp_status dp_pin(dp_manager *manager, const char *name, const dp_type *type,
                           const void *object)
{
    dp_name pinned = dp_name_borrowed(name);
    pinned.key |= DP_STAMP_PINNED;
    return dp_add_slot(manager, pinned, type, object);
}

/* The number of the pinned dataport at `object`, or 0. */
size_t dp_find_pinned(const dp_manager *manager, const void *object);

DP_INLINE void dp_unpin(dp_manager *manager, const void *object)
{
    dp_remove_slot(manager, dp_find_pinned(manager, object));
}

/* Whether anyone is attached to `object`, also under a name that the game gave it. */
bool dp_is_attached(const dp_manager *manager, const void *object);

/* Points the dataport at another copy of its name, and marks `object` as changed. */
void dp_repin(dp_manager *manager, const char *name, const void *object);

#endif
