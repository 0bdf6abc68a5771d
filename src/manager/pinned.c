#include "pinned.h"

dp_status dp_pin(dp_manager *manager, const char *name, const dp_type *type, const void *object)
{
    dp_name pinned = dp_name_borrowed(name);
    pinned.key |= DP_STAMP_PINNED;
    return dp_register_(manager, pinned, type, object);
}

void dp_unpin(dp_manager *manager, const char *name, const dp_type *type)
{
    size_t number = 0;
    dp_name pinned = dp_name_borrowed(name);
    dp_port_lock_state before = dp_port_lock();
    if (dp_find_slot(manager, pinned, type, &number) == DP_OK)
        dp_remove_slot(manager, number);
    dp_port_unlock(before);
}
