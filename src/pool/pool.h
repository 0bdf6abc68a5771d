/* Raw room in a pool, for the library's definitions. No hook runs, and no default is applied. */
#ifndef DP_POOL_POOL_H
#define DP_POOL_POOL_H

#include <dataport/type.h>

#include "../core/base.h"

/* Uninitialised room for one instance of the member's type, or NULL if its pool is full. The member
 * has a pool. Both calls take the lock. */
void *dp_pool_take(const dp_member_ *member);
void dp_pool_give(const dp_member_ *member, void *instance);

#endif
