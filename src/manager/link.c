/* Attaching and detaching, and what a link can ask of its dataport. */
#include "slots.h"

/* A version is odd once a link has seen it, and only then does a change advance it. So any number
 * of changes between two polls cannot wrap round to what the link saw. */
#define VERSION_SEEN 1u

DP_INLINE uint16_t holder_of(const dp_link_ *link)
{
    return DP_CONFIG_HOLDERS ? (uint16_t)(link->marks >> 16) : 0;
}

#if DP_CONFIG_FAST
#define LINK_HELPER DP_INLINE
#else
#define LINK_HELPER static DP_NOINLINE
#endif

/* The count is tested so that a link that was wrongly copied cannot take it below zero. */
LINK_HELPER void release(const dp_link_ *link)
{
    dp_slot_ *slot = link->slot;
    uint32_t counts;
    if (DP_LIKELY(slot->stamp == link->stamp &&
                  (counts = slot->counts - DP_ONE_LINK) < slot->counts))
        slot->counts = counts;
    else if (link->manager->supplier)
        link->manager->supplier->release(link);
}

DP_INLINE dp_status bind(dp_manager *manager, dp_slot_ *slot, uint32_t key, dp_link_ *link)
{
    if (DP_UNLIKELY(dp_is_write_to_constant(slot, key)))
        return DP_READ_ONLY;
    if (DP_UNLIKELY(slot->counts >= 0 - DP_ONE_LINK))
        return DP_FULL;
    if (DP_UNLIKELY(link->data && link->manager != manager))
        return DP_WRONG_OWNER;
    /* The count rises first, as the link may be the only one that a lent slot has. */
    uint32_t counts = (slot->counts | VERSION_SEEN) + DP_ONE_LINK;
    slot->counts = counts;
    if (link->data)
        release(link);
    *link = (dp_link_){slot->object, slot->stamp, manager, slot, (uint16_t)counts};
    return DP_OK;
}

DP_INLINE dp_status bind_and_record(dp_manager *manager, dp_slot_ *slot, uint32_t key,
                                    dp_link_ *link, const char *site)
{
    uint16_t old_holder = link->data ? holder_of(link) : 0;
    if (DP_UNLIKELY(manager->batch))
        manager->batch->keep(manager->batch, slot);
    dp_status status = bind(manager, slot, key, link);
    if (DP_CONFIG_HOLDERS && status == DP_OK && manager->holders)
        manager->holders->update(manager->holders, old_holder, link, site);
    return status;
}

dp_status dp_bind_slot(dp_manager *manager, dp_slot_ *slot, uint32_t key, dp_link_ *link,
                       const char *site)
{
    return bind_and_record(manager, slot, key, link, site);
}

bool dp_attach_waiter(dp_manager *manager, const dp_waiter *waiter)
{
    dp_name name = waiter->name;
    ptrdiff_t found = dp_search(manager, name.text, name.key, waiter->type);
    return found >= 0 && bind_and_record(manager, dp_slot_at(manager, (size_t)found), name.key,
                                         waiter->link, waiter->site) == DP_OK;
}

/* Any attach at all. */
DP_INLINE dp_status attach(dp_manager *manager, const char *text, uint32_t key, dp_link_ *link,
                           const dp_type *type, const char *site)
{
    dp_port_lock_state before = dp_port_lock();
    ptrdiff_t found = dp_search(manager, text, key, type);
    if (DP_LIKELY(found >= 0)) {
        dp_status status =
            bind_and_record(manager, dp_slot_at(manager, (size_t)found), key, link, site);
        dp_port_unlock(before);
        return status;
    }
    dp_port_unlock(before);
    if (!manager->supplier)
        return (dp_status)-found;
    return manager->supplier->attach(manager, (dp_name){text, key}, type, (dp_status)-found, link,
                                     site);
}

#if !DP_CONFIG_FAST

dp_status dp_attach_(dp_manager *manager, const char *text, uint32_t key, dp_link_ *link,
                     const dp_type *type, const char *site)
{
    return attach(manager, text, key, link, type, site);
}

#else

static DP_NOINLINE dp_status attach_slowly(dp_manager *manager, const char *text, uint32_t key,
                                           dp_link_ *link, const dp_type *type, const char *site)
{
    return attach(manager, text, key, link, type, site);
}

/* A fast path for a named dataport of exactly the type asked for, when holders are not recorded. */
dp_status dp_attach_(dp_manager *manager, const char *text, uint32_t key, dp_link_ *link,
                     const dp_type *type, const char *site)
{
    dp_port_lock_state before = dp_port_lock();
    size_t number = manager->by_name[dp_bucket_of(key, manager->name_buckets)];
    size_t length = key & DP_KEY_LENGTH_;
    while (DP_LIKELY(number > 0)) {
        dp_slot_ *slot = dp_slot_at(manager, number);
        if (DP_LIKELY(dp_slot_is_named(slot, text, length))) {
            if (DP_UNLIKELY(slot->type != type || (DP_CONFIG_HOLDERS && manager->holders)))
                break;
            dp_status status = bind(manager, slot, key, link);
            dp_port_unlock(before);
            return status;
        }
        /* A sparse index seldom has chains, and without the loop fewer registers are saved. */
        if (DP_ROOMY_)
            break;
        number = slot->next_by_name;
    }
    bool is_absent = number == 0 && length > 0 && !manager->batch && !manager->supplier;
    dp_port_unlock(before);
    if (is_absent)
        return DP_NOT_FOUND;
    return attach_slowly(manager, text, key, link, type, site);
}

#endif

dp_status dp_detach_(dp_manager *manager, dp_link_ *link)
{
    if (DP_UNLIKELY(!link->data))
        return DP_NOT_ATTACHED;
    if (DP_UNLIKELY(link->manager != manager))
        return DP_WRONG_OWNER;
    link->data = NULL;
    dp_port_lock_state before = dp_port_lock();
    release(link);
    if (DP_UNLIKELY(holder_of(link) > 0))
        manager->holders->update(manager->holders, holder_of(link), NULL, NULL);
    dp_port_unlock(before);
    return DP_OK;
}

/* A generation repeats after 2^20 forced removals. The object is compared too, so that even then
 * a link to memory that is gone never polls as live. */
static dp_status check_live(const dp_manager *manager, const dp_link_ *link)
{
    if (!link->data)
        return DP_NOT_ATTACHED;
    if (link->manager != manager)
        return DP_WRONG_OWNER;
    return link->slot->stamp == link->stamp && link->slot->object == link->data ? DP_OK : DP_STALE;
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
        changed = (uint16_t)link->marks != (uint16_t)link->slot->counts;
        link->slot->counts |= VERSION_SEEN;
        link->marks = (link->marks & ~0xffffu) | (uint16_t)link->slot->counts;
    }
    dp_port_unlock(before);
    return changed;
}

dp_property dp_link_property_(dp_manager *manager, const dp_link_ *link, bool writable)
{
    dp_property property = {0};
    dp_port_lock_state before = dp_port_lock();
    if (check_live(manager, link) == DP_OK) {
        property.type = link->slot->type;
        property.data = dp_unconst(link->data);
        property.read_only = !writable;
    }
    dp_port_unlock(before);
    return property;
}
