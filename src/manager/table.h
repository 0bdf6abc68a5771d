/* The table behind a manager: slots chained from two indexes, by name and by object. A chain is
 * unlinked on removal and leaves no tombstone, so churn never slows it. Callers hold the lock. */
#ifndef DP_MANAGER_TABLE_H
#define DP_MANAGER_TABLE_H

#include <dataport/manager.h>

#include "../type/type.h"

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
    return manager->slots + number - 1;
}

/* Scales the top half of a hash to any number of buckets with no division. */
DP_INLINE size_t dp_bucket_of(uint32_t hash, uint32_t buckets)
{
    return (hash >> 16) * buckets >> 16;
}

DP_INLINE uint32_t dp_hash_address(const void *address)
{
    uint32_t mixed = (uint32_t)(uintptr_t)address * 0x9e3779b1u;
    return (mixed ^ mixed >> 15) * 0x9e3779b1u;
}

/* Unnamed dataports spread by their root type, or they would all share a chain. */
uint32_t dp_hash_unnamed(const dp_type *type);

DP_INLINE uint16_t *dp_name_chain(const dp_manager *manager, uint32_t key, const dp_type *type)
{
    if (DP_UNLIKELY((key & DP_KEY_LENGTH_) == 0))
        key = dp_hash_unnamed(type);
    return &manager->by_name[dp_bucket_of(key, manager->name_buckets)];
}

DP_INLINE uint16_t *dp_object_chain(const dp_manager *manager, const void *object)
{
    return &manager->by_object[dp_bucket_of(dp_hash_address(object), manager->object_buckets)];
}

/* The first slot for `object` in the chain from slot `number` on, or 0. */
size_t dp_next_of_object(const dp_manager *manager, size_t number, const void *object);

/* Sets *number to the dataport of that name that is a `type`; NULL is any, for a name. */
dp_status dp_find_slot(const dp_manager *manager, dp_name name, const dp_type *type,
                       size_t *number);

/* Fails as dp_register does. */
dp_status dp_add_slot(dp_manager *manager, dp_name name, const dp_type *type, const void *object);

/* Takes the dataport out of the table. Any links to it become stale. */
void dp_remove_slot(dp_manager *manager, size_t number);

void dp_describe_slot(const dp_slot_ *slot, dp_dataport *dataport);

/* Rows `stride` bytes apart, each of which keeps the next free row's number at `first`'s place. */
size_t dp_rows_take(dp_rows_ *rows, const void *first, size_t stride);
void dp_rows_give(dp_rows_ *rows, size_t number, void *next_free);

DP_INLINE dp_usage dp_rows_usage(const dp_rows_ *rows)
{
    dp_port_lock_state before = dp_port_lock();
    dp_usage usage = {rows->used, rows->peak, rows->capacity};
    dp_port_unlock(before);
    return usage;
}

#endif
