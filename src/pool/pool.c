#include "pool.h"

#include <dataport/pool.h>

#include "../type/defaults.h"
#include "../type/type.h"

/* Whether a live instance starts at an address in the member's pool. The lock is held. */
DP_INLINE bool dp_pool_is_live(const dp_member_ *member, const void *address)
{
    return (uintptr_t)address % _Alignof(dp_tag_) == 0 &&
           dp_pool_instance(member, dp_tag_of_(dp_unconst(address))->link) == address;
}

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

/* From an address to its pool and its most derived type ---------------------------------------- */

#ifdef __GNUC__
#define MAY_READ_A_NEIGHBOUR __attribute__((no_sanitize_address))
#else
#define MAY_READ_A_NEIGHBOUR
#endif

/* The address is among the family's pools, but the linker may have put other data there too. So
 * what this returns is only a guess at which pool to try first. */
static MAY_READ_A_NEIGHBOUR size_t guess_member(const void *instance)
{
    return dp_tag_of_(dp_unconst(instance))->member - (size_t)1;
}

DP_INLINE bool is_inside(const dp_member_ *member, uintptr_t address)
{
    return address - (uintptr_t)member->room - 1 < (uintptr_t)member->capacity * member->stride;
}

static inline const dp_member_ *find_owner(const dp_family *family, const void *instance)
{
    uintptr_t address = (uintptr_t)instance;
    const dp_extent_ *extent = family->extent;
    if (DP_LIKELY(address - extent->start < extent->size && address % _Alignof(dp_tag_) == 0)) {
        size_t guess = guess_member(instance);
        if (DP_LIKELY(guess < extent->member_count && is_inside(&family->members[guess], address)))
            return &family->members[guess];
    }
    for (const dp_member_ *member = family->members; member < family->end; member++)
        if (is_inside(member, address))
            return member;
    return NULL;
}

/* The member whose pool the address lies in, or NULL. The lock is held. */
static const dp_member_ *pool_owner(const dp_family *family, const void *address)
{
    return find_owner(family, address);
}

DP_INLINE const dp_type *type_of(const dp_family *family, const void *instance)
{
    dp_port_lock_state before = dp_port_lock();
    const dp_member_ *member = find_owner(family, instance);
    bool is_live = member && dp_pool_is_live(member, instance);
    dp_port_unlock(before);
    return is_live ? member->type : NULL;
}

const dp_type *dp_pool_type_of(const dp_family *family, const void *instance)
{
    return type_of(family, instance);
}

void *dp_pool_cast_(const dp_family *family, const dp_type *type, const void *instance)
{
    const dp_type *derived = type_of(family, instance);
    return derived && dp_type_is_(derived, type) ? dp_unconst(instance) : NULL;
}

dp_property dp_pool_property(const dp_family *family, void *instance)
{
    const dp_type *type = dp_pool_type_of(family, instance);
    return (dp_property){.type = type, .data = type ? instance : NULL};
}

/* Allocating and freeing, with defaults and hooks ---------------------------------------------- */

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
    /* The first to come fills slot 0, with the lock free since the type may be large. */
    before = dp_port_lock();
    bool is_first = !pool->family;
    pool->family = family;
    dp_port_unlock(before);
    if (!is_first)
        return;
    dp_memcpy(member->room, instance, type->size);
    before = dp_port_lock();
    pool->defaults = member->room;
    if (!member->create && !member->destroy && type->rank != &dp_no_rank)
        type->rank->pool = pool;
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

/* Frees a live instance, and releases the lock, which is held. */
static void pool_release(const dp_member_ *member, void *instance, dp_port_lock_state before)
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
    const dp_member_ *member = pool_owner(family, instance);
    if (!member || !dp_pool_is_live(member, instance)) {
        dp_port_unlock(before);
        return member ? DP_STALE : DP_WRONG_OWNER;
    }
    pool_release(member, instance, before);
    return DP_OK;
}

/* Handles, and iteration, whose cursor is one -------------------------------------------------- */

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
    const dp_member_ *member = pool_owner(family, instance);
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
    pool_release(&family->members[handle.member_ - 1], instance, before);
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
