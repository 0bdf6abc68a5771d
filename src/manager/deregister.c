#include "table.h"

static dp_status check_removable(const dp_slot_ *slot, bool forced)
{
    if (slot->stamp & DP_STAMP_PINNED)
        return DP_WRONG_OWNER;
    return dp_slot_links(slot) > 0 && !forced ? DP_REFERENCED : DP_OK;
}

dp_status dp_deregister_(dp_manager *manager, dp_name name, const dp_type *type, bool forced)
{
    dp_port_lock_state before = dp_port_lock();
    ptrdiff_t found = dp_search(manager, name.text, name.key, type);
    dp_status status = (dp_status)-found;
    if (found >= 0) {
        status = check_removable(dp_slot_at(manager, (size_t)found), forced);
        if (status == DP_OK)
            dp_remove_slot(manager, (size_t)found);
    }
    dp_port_unlock(before);
    return status;
}

static dp_status deregister_object(dp_manager *manager, const void *object, bool forced)
{
    dp_port_lock_state before = dp_port_lock();
    const uint16_t *chain = dp_object_chain(manager, object);
    size_t number = dp_next_of_object(manager, *chain, object);
    dp_status status = number > 0 ? DP_OK : DP_NOT_FOUND;
    while (status == DP_OK && number > 0) {
        const dp_slot_ *slot = dp_slot_at(manager, number);
        status = check_removable(slot, forced);
        number = dp_next_of_object(manager, slot->next_by_object, object);
    }
    while (status == DP_OK && (number = dp_next_of_object(manager, *chain, object)) > 0)
        dp_remove_slot(manager, number);
    dp_port_unlock(before);
    return status;
}

dp_status dp_object_deregister(dp_manager *manager, const void *object)
{
    return deregister_object(manager, object, false);
}

dp_status dp_object_deregister_forced(dp_manager *manager, const void *object)
{
    return deregister_object(manager, object, true);
}
