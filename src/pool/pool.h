/* Raw room in a pool, for definitions and worlds. No hook runs, and no default is applied. */
#ifndef DP_POOL_POOL_H
#define DP_POOL_POOL_H

#include <dataport/type.h>

#include "../core/base.h"

/* Slots are numbered from 1. */
DP_INLINE char *dp_pool_instance(const dp_member_ *member, size_t slot)
{
    return (char *)member->room + slot * member->stride;
}

/* Uninitialised room for one instance of the member's type, or NULL if its pool is full. The member
 * has a pool. Both calls take the lock. */
void *dp_pool_take(const dp_member_ *member);
void dp_pool_give(const dp_member_ *member, void *instance);

#endif
