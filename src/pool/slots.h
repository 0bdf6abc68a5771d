/* Finding slots. The lock is held for every call here. */
#ifndef DP_POOL_SLOTS_H
#define DP_POOL_SLOTS_H

#include "pool.h"

/* Slots are numbered from 1. */
DP_INLINE char *dp_pool_instance(const dp_member_ *member, size_t slot)
{
    return (char *)member->slots + DP_LEAD_(dp_type_align(member->type)) + slot * member->stride;
}

/* The member whose pool holds the live instance at `instance`, or why there is none. */
dp_status dp_pool_locate(const dp_family *family, const void *instance, const dp_member_ **found);

/* Frees a live instance, and releases the lock. */
void dp_pool_release(const dp_member_ *member, void *instance, dp_port_lock_state before);

#endif
