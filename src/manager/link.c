#include "search.h"

/* The link's slot, or NULL if it is stale. A generation repeats after 2^20 forced removals; the
 * object is compared too, so that even then a link never passes for one to other data. */
DP_INLINE dp_slot_ *slot_of(const dp_manager *manager, const dp_link_ *link)
{
    dp_slot_ *slot = dp_slot_at(manager, link->slot);
    return slot->stamp == link->stamp && slot->object == link->data ? slot : NULL;
}

DP_INLINE void release(dp_manager *manager, const dp_link_ *link)
{
    dp_slot_ *slot = slot_of(manager, link);
    if (DP_LIKELY(slot && slot->links > 0))
        slot->links--;
    if (DP_UNLIKELY(link->holder > 0))
        manager->holders->forget(manager->holders, link->holder);
}

/* A version is odd once a link has seen it, and only then does a change advance it. So any number
 * of changes between two polls cannot wrap round to what the link saw. */
DP_INLINE void see_version(dp_slot_ *slot, dp_link_ *link)
{
    slot->version |= 1;
    link->version = slot->version;
}

DP_INLINE dp_status bind(dp_manager *manager, dp_slot_ *slot, size_t number, uint32_t key,
                         dp_link_ *link)
{
    if (DP_UNLIKELY(slot->stamp & key & DP_STAMP_READ_ONLY))
        return DP_READ_ONLY;
    if (DP_UNLIKELY(slot->links == UINT16_MAX))
        return DP_FULL;
    if (link->data) {
        if (DP_UNLIKELY(link->manager != manager))
            return DP_WRONG_OWNER;
        release(manager, link);
    }
    slot->links++;
    link->data = slot->object;
    link->manager = manager;
    link->stamp = slot->stamp;
    link->slot = (uint16_t)number;
    link->holder = 0;
    see_version(slot, link);
    return DP_OK;
}

/* Everything but a named dataport of exactly the type asked for, in a manager with no holders. */
static DP_NOINLINE dp_status attach_slowly(dp_manager *manager, dp_name name, const dp_type *type,
                                           dp_link_ *link, const char *site)
{
    size_t number = 0;
    dp_status status = dp_find_slot(manager, name, type, &number);
    if (status == DP_OK)
        status = bind(manager, dp_slot_at(manager, number), number, name.key, link);
    if (status == DP_OK && manager->holders)
        manager->holders->record(manager->holders, link, site);
    return status;
}

DP_INLINE dp_status attach(dp_manager *manager, dp_name name, const dp_type *type, dp_link_ *link,
                           const char *site)
{
    size_t number = manager->by_name[dp_bucket_of(name.key, manager->name_buckets)];
    while (DP_LIKELY(number > 0)) {
        dp_slot_ *slot = dp_slot_at(manager, number);
        if (DP_LIKELY(dp_slot_is_named(slot, name))) {
            if (DP_LIKELY(slot->type == type && !manager->holders))
                return bind(manager, slot, number, name.key, link);
            return attach_slowly(manager, name, type, link, site);
        }
        number = slot->next_by_name;
    }
    return name.key & DP_KEY_LENGTH_ ? DP_NOT_FOUND : attach_slowly(manager, name, type, link, site);
}

dp_status dp_attach_(dp_manager *manager, dp_name name, const dp_type *type, dp_link_ *link,
                     const char *site)
{
    dp_port_lock_state before = dp_port_lock();
    dp_status status = attach(manager, name, type, link, site);
    dp_port_unlock(before);
    return status;
}

dp_status dp_detach_(dp_manager *manager, dp_link_ *link)
{
    if (DP_UNLIKELY(!link->data))
        return DP_NOT_ATTACHED;
    if (DP_UNLIKELY(link->manager != manager))
        return DP_WRONG_OWNER;
    dp_port_lock_state before = dp_port_lock();
    release(manager, link);
    dp_port_unlock(before);
    link->data = NULL;
    return DP_OK;
}

static dp_status check_live(const dp_manager *manager, const dp_link_ *link)
{
    if (!link->data)
        return DP_NOT_ATTACHED;
    if (link->manager != manager)
        return DP_WRONG_OWNER;
    return slot_of(manager, link) ? DP_OK : DP_STALE;
}

dp_status dp_link_poll_(dp_manager *manager, const dp_link_ *link)
{
    dp_port_lock_state before = dp_port_lock();
    dp_status status = check_live(manager, link);
    dp_port_unlock(before);
    return status;
}

bool dp_link_changed_(dp_manager *manager, dp_link_ *link)
{
    bool changed = false;
    dp_port_lock_state before = dp_port_lock();
    if (check_live(manager, link) == DP_OK) {
        dp_slot_ *slot = dp_slot_at(manager, link->slot);
        changed = link->version != slot->version;
        see_version(slot, link);
    }
    dp_port_unlock(before);
    return changed;
}

dp_property dp_link_property_(dp_manager *manager, const dp_link_ *link, bool writable)
{
    dp_property property = {0};
    dp_port_lock_state before = dp_port_lock();
    if (check_live(manager, link) == DP_OK) {
        property.type = dp_slot_at(manager, link->slot)->type;
        property.data = dp_unconst(link->data);
        property.read_only = !writable;
    }
    dp_port_unlock(before);
    return property;
}
