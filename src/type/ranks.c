/* Numbering a family's types, in time proportional to their count and with no stack.
 *
 * A type gets a place only if all its ancestors are numbered with it. A test of that place against
 * any other type's range is then the whole answer. Numbers count up from the address of the
 * family's members, so those of two families never overlap. */
#include "type.h"

/* The range of a type that could not be numbered. It holds no address. */
#define NOWHERE 1u

/* Hangs the type and its new ancestors under their parents, and returns the list of trees. The
 * last sibling points at itself. Only a rank that an earlier call finished has a count. */
static const dp_type *plant(const dp_type *type, const dp_type *trees)
{
    for (; !type->rank->first; type = type->parent) {
        dp_rank_ *above = type->parent ? type->parent->rank : NULL;
        if (!above || above->count > 0 || above == &dp_no_rank) {
            type->rank->sibling = trees ? trees : type;
            return type;
        }
        type->rank->sibling = above->child ? above->child : type;
        above->child = type;
    }
    return trees;
}

/* Replaces the scaffold with numbers, and returns the next sibling or NULL. Until now `count` has
 * held how many types came before this one. */
static const dp_type *leave(const dp_type *type, uintptr_t origin, size_t numbered)
{
    dp_rank_ *rank = type->rank;
    const dp_type *sibling = rank->sibling;
    rank->first = origin ? origin + rank->count : NOWHERE;
    rank->count = (dp_count_)(origin ? numbered - rank->count : 1);
    rank->place = origin && rank->member > 0 ? rank->first : 0;
    return sibling == type ? NULL : sibling;
}

/* Returns the next tree. An origin of 0 marks the types as ones to walk. */
static const dp_type *number_tree(const dp_type *top, uintptr_t origin, size_t *numbered)
{
    for (const dp_type *type = top;;) {
        type->rank->count = (dp_count_)*numbered;
        *numbered += type->rank->member > 0;
        const dp_type *next = type->rank->child;
        for (; !next; type = type->parent) {
            next = leave(type, origin, *numbered);
            if (type == top)
                return next;
        }
        type = next;
    }
}

static void measure_pools(const dp_family *family)
{
    uintptr_t start = UINTPTR_MAX;
    uintptr_t end = 0;
    for (const dp_member_ *member = family->members; member < family->end; member++) {
        if (!member->pool)
            continue;
        uintptr_t first = (uintptr_t)member->room + 1;
        uintptr_t past = first + (uintptr_t)member->capacity * member->stride;
        start = first < start ? first : start;
        end = past > end ? past : end;
    }
    *family->extent = (dp_extent_){start, end > 0 ? end - start : 0, dp_family_count(family)};
}

dp_status dp_family_init(const dp_family *family)
{
    size_t count = dp_family_count(family);
    if (count > DP_FAMILY_LIMIT)
        return DP_FULL;
    const dp_type *trees = NULL;
    for (size_t at = 0; at < count; at++) {
        const dp_type *type = family->members[at].type;
        if (type->rank == &dp_no_rank)
            continue;
        if (type->rank->member == 0)
            type->rank->member = (uint16_t)(at + 1);
        trees = plant(type, trees);
    }
    size_t numbered = 0;
    while (trees)
        trees = number_tree(trees, trees->parent ? 0 : (uintptr_t)family->members, &numbered);
    measure_pools(family);
    return DP_OK;
}
