/* Dataports that a library owns. They are read-only, and the game cannot deregister them. */
#ifndef DP_MANAGER_PINNED_H
#define DP_MANAGER_PINNED_H

#include "table.h"

/* Fails as dp_register does. The name is borrowed. */
dp_status dp_pin(dp_manager *manager, const char *name, const dp_type *type, const void *object);

/* Removes a pinned dataport, and makes any links to it stale. */
void dp_unpin(dp_manager *manager, const char *name, const dp_type *type);

#endif
