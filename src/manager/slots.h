/* The table behind a manager: slots chained from two indexes, by name and by object. A chain is
 * unlinked on removal and leaves no tombstone, so churn never slows it. Callers hold the lock. */
#ifndef DP_MANAGER_SLOTS_H
#define DP_MANAGER_SLOTS_H

#include <dataport/manager.h>

#include "../core/base.h"

/* A stamp's low bits line up with a name's key, so one AND finds a write to a constant. */
#define DP_STAMP_READ_ONLY DP_KEY_WRITE_
#define DP_STAMP_PINNED 0x800u /* a library's definition; set in the key to register one */
#define DP_STAMP_GENERATION 0x1000u

#define DP_ONE_LINK 0x10000u

DP_INLINE size_t dp_slot_links(const dp_slot_ *slot)
{
    return slot->counts / DP_ONE_LINK;
}

/* Advances the version if a link has seen it, which is when it is odd. */
DP_INLINE void dp_slot_mark_changed(dp_slot_ *slot)
{
    slot->counts = (slot->counts & ~0xffffu) | (uint16_t)(slot->counts + (slot->counts & 1));
}

DP_INLINE dp_slot_ *dp_slot_at(const dp_manager *manager, size_t number)
{
    return &manager->table[number - 1];
}

/* Scales the top half of a hash to any number of buckets with no division. */
DP_INLINE size_t dp_bucket_of(uint32_t hash, uint32_t buckets)
{
    return (hash >> 16) * buckets >> 16;
}

/* The head of the chain for a name, or for an object's address. */
uint16_t *dp_name_chain(const dp_manager *manager, uint32_t key, const dp_type *type);
uint16_t *dp_object_chain(const dp_manager *manager, const void *object);

/* The first slot for `object` in the chain from slot `number` on, or 0. */
size_t dp_next_of_object(const dp_manager *manager, size_t number, const void *object);

/* The number of the dataport of that name that is a `type` (NULL is any, for a name), or else the
 * status negated. One result in a register is what keeps its callers small. */
ptrdiff_t dp_search(const dp_manager *manager, const char *text, uint32_t key, const dp_type *type);

DP_INLINE dp_status dp_find_slot(const dp_manager *manager, dp_name name, const dp_type *type,
                                 size_t *number)
{
    ptrdiff_t found = dp_search(manager, name.text, name.key, type);
    *number = (size_t)found;
    return found >= 0 ? DP_OK : (dp_status)-found;
}

/* dp_register, for a caller that holds the lock. */
dp_status dp_add_slot(dp_manager *manager, dp_name name, const dp_type *type, const void *object);

/* Follows any adding of dataports, once the lock is released. */
DP_INLINE void dp_bind_waiters(dp_manager *manager)
{
    if (DP_UNLIKELY(manager->bind_waiters))
        manager->bind_waiters(manager);
}

/* Takes the dataport out of the table. Any links to it become stale. */
void dp_remove_slot(dp_manager *manager, size_t number);

/* Rows are `stride` bytes apart, and a free one keeps the next's number where `first` is in its. */
size_t dp_rows_take(dp_rows_ *rows, const uint16_t *first, size_t stride);
void dp_rows_give(dp_rows_ *rows, size_t number, uint16_t *next_free);

DP_INLINE dp_usage dp_rows_usage(const dp_rows_ *rows)
{
    dp_port_lock_state before = dp_port_lock();
    dp_usage usage = {rows->used, rows->peak, rows->capacity};
    dp_port_unlock(before);
    return usage;
}

/* Dataports that a library owns. They are read-only, and the game cannot deregister them. Callers
 * hold the lock, so that a whole pack changes at once. */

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

void dp_describe_slot(const dp_slot_ *slot, dp_dataport *dataport);

#endif
