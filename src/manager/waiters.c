/* Links that wait for their dataport. The manager reaches this code only through a pointer. */
#include "../type/type.h"
#include "slots.h"

/* Returns whether it was waiting. */
static bool unlist_waiter(dp_manager *manager, const dp_waiter *waiter)
{
    dp_port_lock_state before = dp_port_lock();
    dp_waiter **place = &manager->waiters;
    while (*place && *place != waiter)
        place = &(*place)->next;
    bool was_waiting = *place != NULL;
    if (was_waiting)
        *place = waiter->next;
    dp_port_unlock(before);
    return was_waiting;
}

/* Whether attaching would succeed. The caller holds the lock. */
static bool has_arrived(const dp_manager *manager, const dp_waiter *waiter)
{
    size_t number;
    return dp_find_slot(manager, waiter->name, waiter->type, &number) == DP_OK &&
           !(dp_slot_at(manager, number)->stamp & waiter->name.key & DP_STAMP_READ_ONLY);
}

/* The same for a definition that has no slot yet, without the lock. */
static bool can_be_supplied(dp_manager *manager, const dp_waiter *waiter)
{
    dp_dataport found;
    return manager->supplier && !(waiter->name.key & DP_KEY_WRITE_) &&
           manager->supplier->look_up(manager, waiter->name, waiter->type, DP_NOT_FOUND, &found) == DP_OK;
}

/* One search a hold of the lock. The list may change in between, so each hold counts its way back
 * to the place, and starts again once a waiter has left. */
static void bind_waiters(dp_manager *manager)
{
    for (size_t passed = 0;;) {
        dp_port_lock_state before = dp_port_lock();
        dp_waiter **place = &manager->waiters;
        for (size_t left = passed; left > 0 && *place; left--)
            place = &(*place)->next;
        dp_waiter *waiter = *place;
        bool is_ready = waiter && has_arrived(manager, waiter);
        if (is_ready)
            *place = waiter->next;
        dp_port_unlock(before);
        if (!waiter)
            return;
        passed++;
        if (!is_ready && !(can_be_supplied(manager, waiter) && unlist_waiter(manager, waiter)))
            continue;
        if (dp_attach_name_(manager, waiter->name, waiter->type, waiter->link, waiter->site) ==
            DP_OK) {
            passed = 0;
            continue;
        }
        /* It went again, or has all the links that it can. */
        before = dp_port_lock();
        waiter->next = manager->waiters;
        manager->waiters = waiter;
        dp_port_unlock(before);
    }
}

dp_status dp_attach_or_wait_(dp_manager *manager, dp_name name, const dp_type *type, dp_link_ *link,
                             dp_waiter *waiter, const char *site)
{
    size_t length = name.key & DP_KEY_LENGTH_;
    dp_dataport rival;
    dp_status status = dp_attach_name_(manager, name, type, link, site);
    /* A type of another ancestry may share the name. */
    if (status == DP_WRONG_TYPE &&
        dp_lookup_any(manager, name, dp_type_root(type), &rival) != DP_OK)
        status = DP_NOT_FOUND;
    if (status == DP_OK)
        (void)unlist_waiter(manager, waiter);
    if (status != DP_NOT_FOUND)
        return status;
    if (length > (name.key & DP_KEY_COPY_ ? DP_CONFIG_NAME_MAX : DP_NAME_LIMIT))
        return DP_BAD_NAME;
    if (link->data)
        DP_TRY(dp_detach_(manager, link));

    (void)unlist_waiter(manager, waiter);
    if (length > 0 && name.key & DP_KEY_COPY_)
        name.text = dp_memmove(waiter->text, name.text, length + 1);
    waiter->name = name;
    waiter->type = type;
    waiter->link = link;
    waiter->site = site;
    dp_port_lock_state before = dp_port_lock();
    waiter->next = manager->waiters;
    manager->waiters = waiter;
    manager->bind_waiters = bind_waiters;
    bool has_come_since = has_arrived(manager, waiter);
    dp_port_unlock(before);
    if (has_come_since || can_be_supplied(manager, waiter))
        bind_waiters(manager);
    return DP_OK;
}

dp_status dp_stop_waiting(dp_manager *manager, dp_waiter *waiter)
{
    return unlist_waiter(manager, waiter) ? DP_OK : DP_NOT_FOUND;
}
