/* Links that wait for their dataport. The manager reaches this code only through a pointer. */
#include "../type/type.h"
#include "slots.h"

/* The list is in order of address, so a place in it is found again however it has changed. */
static dp_waiter **place_after(dp_manager *manager, uintptr_t address)
{
    dp_waiter **place = &manager->waiters;
    while (*place && (uintptr_t)*place <= address)
        place = &(*place)->next;
    return place;
}

/* Returns whether it was waiting. */
static bool unlist_waiter(dp_manager *manager, const dp_waiter *waiter)
{
    dp_port_lock_state before = dp_port_lock();
    dp_waiter **place = place_after(manager, (uintptr_t)waiter - 1);
    bool was_waiting = *place && *place == waiter;
    if (was_waiting)
        *place = waiter->next;
    dp_port_unlock(before);
    return was_waiting;
}

/* The last look and the listing share a hold of the lock, so no producer comes between them. */
static void list_waiter(dp_manager *manager, dp_waiter *waiter)
{
    dp_port_lock_state before = dp_port_lock();
    if (!dp_attach_waiter(manager, waiter)) {
        dp_waiter **place = place_after(manager, (uintptr_t)waiter);
        waiter->next = *place;
        *place = waiter;
    }
    dp_port_unlock(before);
}

/* Whether it waits for a definition that has no slot yet. It is asked without the lock. */
static bool can_be_supplied(dp_manager *manager, const dp_waiter *waiter)
{
    dp_dataport found;
    return manager->supplier && !(waiter->name.key & DP_KEY_WRITE_) &&
           manager->supplier->look_up(manager, waiter->name, waiter->type, DP_NOT_FOUND, &found) ==
               DP_OK;
}

/* One search a hold of the lock. */
static void bind_waiters(dp_manager *manager)
{
    for (uintptr_t passed = 0;;) {
        dp_port_lock_state before = dp_port_lock();
        dp_waiter **place = place_after(manager, passed);
        dp_waiter *waiter = *place;
        bool is_bound = waiter && dp_attach_waiter(manager, waiter);
        if (is_bound)
            *place = waiter->next;
        dp_port_unlock(before);
        if (!waiter)
            return;
        passed = (uintptr_t)waiter;
        if (!is_bound && can_be_supplied(manager, waiter) && unlist_waiter(manager, waiter) &&
            dp_attach_name_(manager, waiter->name, waiter->type, waiter->link, waiter->site) !=
                DP_OK)
            list_waiter(manager, waiter);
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
    manager->bind_waiters = bind_waiters;
    list_waiter(manager, waiter);
    return DP_OK;
}

dp_status dp_stop_waiting(dp_manager *manager, dp_waiter *waiter)
{
    return unlist_waiter(manager, waiter) ? DP_OK : DP_NOT_FOUND;
}
