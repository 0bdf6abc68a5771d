/* Raw room in a pool, for the library's definitions. */
#ifndef DP_POOL_POOL_H
#define DP_POOL_POOL_H

#include <dataport/pool.h>

#include "../type/type.h"

/* Uninitialised room for one instance of the member's type, or NULL. */
void *dp_pool_take(const dp_member_ *member);
void dp_pool_give(const dp_member_ *member, void *instance);

#endif
