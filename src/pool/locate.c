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
    return address - (uintptr_t)member->slots - member->stride <
           (uintptr_t)member->capacity * member->stride;
}

dp_status dp_pool_locate(const dp_family *family, const void *instance, const dp_member_ **found)
{
    uintptr_t address = (uintptr_t)instance;
    bool is_aligned = address % _Alignof(dp_tag_) == 0;
    size_t guess = SIZE_MAX;
    if (is_aligned && address - family->extent->start < family->extent->size)
        guess = guess_member(instance);
    const dp_member_ *member = family->members;
    if (DP_LIKELY(guess < dp_family_count(family) && is_inside(member + guess, address))) {
        member += guess;
    } else {
        while (!is_inside(member, address))
            if (++member == family->end)
                return DP_WRONG_OWNER;
    }
    *found = member;
    if (!is_aligned || dp_pool_instance(member, dp_tag_of_(dp_unconst(instance))->link) != instance)
        return DP_STALE;
    return DP_OK;
}

const dp_type *dp_pool_type_of(const dp_family *family, const void *instance)
{
    const dp_member_ *member = NULL;
    dp_port_lock_state before = dp_port_lock();
    dp_status status = dp_pool_locate(family, instance, &member);
    dp_port_unlock(before);
    return status == DP_OK ? member->type : NULL;
}

void *dp_pool_cast_(const dp_family *family, const dp_type *type, const void *instance)
{
    const dp_type *derived = dp_pool_type_of(family, instance);
    return derived && dp_type_is_(derived, type) ? dp_unconst(instance) : NULL;
}

dp_property dp_pool_property(const dp_family *family, void *instance)
{
    const dp_type *type = dp_pool_type_of(family, instance);
    return (dp_property){.type = type, .data = type ? instance : NULL};
}
