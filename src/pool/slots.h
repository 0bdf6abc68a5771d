/* Finding slots. */
#ifndef DP_POOL_SLOTS_H
#define DP_POOL_SLOTS_H

#include "pool.h"

/* Slots are numbered from 1. */
DP_INLINE char *dp_pool_instance(const dp_member_ *member, size_t slot)
{
    return (char *)member->room + slot * member->stride;
}

/* The member whose pool the address lies in, or NULL. The lock is held. */
const dp_member_ *dp_pool_owner(const dp_family *family, const void *address);

/* Whether a live instance starts at an address in the member's pool. The lock is held. */
DP_INLINE bool dp_pool_is_live(const dp_member_ *member, const void *address)
{
    return (uintptr_t)address % _Alignof(dp_tag_) == 0 &&
           dp_pool_instance(member, dp_tag_of_(dp_unconst(address))->link) == address;
}

/* Frees a live instance, and releases the lock, which is held. */
void dp_pool_release(const dp_member_ *member, void *instance, dp_port_lock_state before);

#endif
