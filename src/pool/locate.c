/* From an address to its pool and its most derived type. */
#include "slots.h"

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

const dp_member_ *dp_pool_owner(const dp_family *family, const void *address)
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
