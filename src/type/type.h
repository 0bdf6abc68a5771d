/* Reading descriptors from inside the library. */
#ifndef DP_TYPE_TYPE_H
#define DP_TYPE_TYPE_H

#include "../core/text.h"
#include "shapes.h"

const dp_type *dp_type_root(const dp_type *type);

/* The same, but unless `strict`, letter case is forgiven once no name matches exactly. */
const dp_member_ *dp_family_member_spelt(const dp_family *family, dp_span name, bool strict);

/* The family's member of exactly that type, or NULL. */
const dp_member_ *dp_family_member(const dp_family *family, const dp_type *type);

/* The rank of every built-in type. It is never written, so the library has no RAM of its own. */
extern const dp_rank_ dp_no_rank;

DP_INLINE size_t dp_type_align(const dp_type *type)
{
    return (size_t)1 << type->align_log2;
}

DP_INLINE bool dp_type_is_signed(const dp_type *type)
{
    return type->traits & DP_TRAIT_SIGNED_;
}

DP_INLINE bool dp_type_is_in_arena(const dp_type *type)
{
    return type->traits & DP_TRAIT_IN_ARENA_;
}

#endif
