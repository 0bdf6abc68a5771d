/* Allocating and freeing, with defaults and hooks. */
#include "../type/defaults.h"
#include "slots.h"

/* Fields are walked for a pool's first instance only. Later ones copy the result. */
static void apply_defaults(const dp_family *family, const dp_member_ *member, void *instance)
{
    const dp_type *type = member->type;
    struct dp_pool *pool = member->pool;
    dp_port_lock_state before = dp_port_lock();
    const char *defaults = pool->defaults;
    dp_port_unlock(before);
    if (defaults) {
        dp_memcpy(instance, defaults, type->size);
        return;
    }
    dp_apply_defaults(type, instance);
    before = dp_port_lock();
    if (!pool->defaults) {
        pool->defaults = dp_memcpy(member->room, instance, type->size);
        pool->family = family;
        if (!member->create && !member->destroy && type->rank != &dp_no_rank)
            type->rank->pool = pool;
    }
    dp_port_unlock(before);
}

dp_status dp_pool_allocate_(const dp_family *family, const dp_type *type, void *pointer)
{
    const dp_member_ *member = dp_family_member(family, type);
    if (!member)
        return DP_NOT_FOUND;
    if (!member->pool)
        return DP_WRONG_TYPE;
    void *instance = dp_pool_take(member);
    if (!instance)
        return DP_FULL;
    apply_defaults(family, member, instance);
    if (member->create)
        member->create(instance);
    dp_memcpy(pointer, &instance, sizeof instance);
    return DP_OK;
}

dp_status dp_pool_allocate_any(const dp_family *family, const dp_type *type, void **instance)
{
    return type ? dp_pool_allocate_(family, type, instance) : DP_NOT_FOUND;
}

dp_status dp_pool_allocate_named_(const dp_family *family, const char *name, const dp_type *base,
                                  void *pointer)
{
    const dp_type *type = dp_family_find(family, name);
    if (!type)
        return DP_NOT_FOUND;
    return dp_type_is_a(type, base) ? dp_pool_allocate_(family, type, pointer) : DP_WRONG_TYPE;
}

void dp_pool_release(const dp_member_ *member, void *instance, dp_port_lock_state before)
{
    dp_tag_ *tag = dp_tag_of_(instance);
    size_t slot = tag->link;
    if (member->destroy) {
        /* Neither live nor free, so that the hook can neither free it again nor be given it. */
        tag->link = 0;
        dp_port_unlock(before);
        member->destroy(instance);
        before = dp_port_lock();
    }
    dp_pool_push_(member->pool, tag, slot);
    dp_port_unlock(before);
}

dp_status dp_pool_free_any(const dp_family *family, void *instance)
{
    dp_port_lock_state before = dp_port_lock();
    const dp_member_ *member = dp_pool_owner(family, instance);
    if (!member || !dp_pool_is_live(member, instance)) {
        dp_port_unlock(before);
        return member ? DP_STALE : DP_WRONG_OWNER;
    }
    dp_pool_release(member, instance, before);
    return DP_OK;
}
