/* Handles, and iteration, whose cursor is one. */
#include "slots.h"

/* NULL unless the handle is good. The lock is held. */
static void *instance_of(const dp_family *family, dp_handle handle)
{
    if (handle.member_ - (size_t)1 >= dp_family_count(family))
        return NULL;
    const dp_member_ *member = &family->members[handle.member_ - 1];
    if (handle.slot_ - (size_t)1 >= member->capacity)
        return NULL;
    void *instance = dp_pool_instance(member, handle.slot_);
    const dp_tag_ *tag = dp_tag_of_(instance);
    return tag->link == handle.slot_ && tag->generation == handle.generation_ ? instance : NULL;
}

dp_handle dp_pool_handle(const dp_family *family, const void *instance)
{
    dp_handle handle = {0};
    dp_port_lock_state before = dp_port_lock();
    const dp_member_ *member = dp_pool_owner(family, instance);
    if (member && dp_pool_is_live(member, instance)) {
        const dp_tag_ *tag = dp_tag_of_(dp_unconst(instance));
        handle = (dp_handle){tag->generation, (uint16_t)(member - family->members + 1), tag->link};
    }
    dp_port_unlock(before);
    return handle;
}

void *dp_pool_resolve_(const dp_family *family, const dp_type *type, dp_handle handle)
{
    dp_port_lock_state before = dp_port_lock();
    void *instance = instance_of(family, handle);
    dp_port_unlock(before);
    return instance && dp_type_is_(family->members[handle.member_ - 1].type, type) ? instance
                                                                                   : NULL;
}

dp_status dp_pool_free_handle(const dp_family *family, dp_handle handle)
{
    dp_port_lock_state before = dp_port_lock();
    void *instance = instance_of(family, handle);
    if (!instance) {
        dp_port_unlock(before);
        return DP_STALE;
    }
    dp_pool_release(&family->members[handle.member_ - 1], instance, before);
    return DP_OK;
}

/* The lock is taken for one slot at a time, so that a sparse pool does not hold off interrupts. */
static void *next_in_pool(const dp_member_ *member, dp_handle *cursor)
{
    void *found = NULL;
    for (bool is_more = true; is_more && !found;) {
        dp_port_lock_state before = dp_port_lock();
        is_more = cursor->slot_ < member->pool->peak;
        if (is_more) {
            void *instance = dp_pool_instance(member, ++cursor->slot_);
            cursor->generation_ = dp_tag_of_(instance)->generation;
            found = dp_tag_of_(instance)->link == cursor->slot_ ? instance : NULL;
        }
        dp_port_unlock(before);
    }
    return found;
}

void *dp_pool_next_any(const dp_family *family, const dp_type *type, dp_handle *cursor)
{
    size_t at = cursor->member_ > 0 ? cursor->member_ - 1u : 0;
    for (; at < dp_family_count(family) && at < DP_FAMILY_LIMIT; at++) {
        const dp_member_ *member = &family->members[at];
        if (cursor->member_ != at + 1)
            *cursor = (dp_handle){.member_ = (uint16_t)(at + 1)};
        if (member->pool && (!type || dp_type_is_a(member->type, type))) {
            void *instance = next_in_pool(member, cursor);
            if (instance)
                return instance;
        }
    }
    return NULL;
}
