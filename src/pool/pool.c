#include "slots.h"

void *dp_pool_take(const dp_member_ *member)
{
    struct dp_pool *pool = member->pool;
    void *instance = NULL;
    dp_port_lock_state before = dp_port_lock();
    size_t slot = pool->first_free;
    if (slot == 0 && pool->peak < member->capacity)
        slot = ++pool->peak;
    if (slot > 0) {
        instance = dp_pool_instance(member, slot);
        dp_tag_of_(instance)->member = member->type->rank->member;
        dp_pool_pop_(pool, dp_tag_of_(instance), slot);
    }
    dp_port_unlock(before);
    return instance;
}

void dp_pool_give(const dp_member_ *member, void *instance)
{
    dp_tag_ *tag = dp_tag_of_(instance);
    dp_port_lock_state before = dp_port_lock();
    dp_pool_push_(member->pool, tag, tag->link);
    dp_port_unlock(before);
}

dp_usage dp_pool_usage(const dp_family *family, const dp_type *type)
{
    const dp_member_ *member = dp_family_member(family, type);
    if (!member || !member->pool)
        return (dp_usage){0};
    dp_port_lock_state before = dp_port_lock();
    dp_usage usage = {member->pool->used, member->pool->peak, member->capacity};
    dp_port_unlock(before);
    return usage;
}
