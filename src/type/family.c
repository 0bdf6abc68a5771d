#include "type.h"

const dp_member_ *dp_family_member_named(const dp_family *family, dp_span name)
{
    for (const dp_member_ *member = family->members; member < family->end; member++)
        if (dp_span_is(name, dp_type_name(member->type)))
            return member;
    return NULL;
}

const dp_member_ *dp_family_member_spelt(const dp_family *family, dp_span name, bool strict)
{
    const dp_member_ *exact = dp_family_member_named(family, name);
    if (exact || strict)
        return exact;
    for (const dp_member_ *member = family->members; member < family->end; member++)
        if (dp_span_is_folded(name, dp_type_name(member->type)))
            return member;
    return NULL;
}

const dp_member_ *dp_family_member(const dp_family *family, const dp_type *type)
{
    size_t hint = type->rank ? type->rank->member - (size_t)1 : 0;
    if (hint < dp_family_count(family) && family->members[hint].type == type)
        return &family->members[hint];
    for (const dp_member_ *member = family->members; member < family->end; member++)
        if (member->type == type)
            return member;
    return NULL;
}

const dp_type *dp_family_type(const dp_family *family, size_t index)
{
    return index < dp_family_count(family) ? family->members[index].type : NULL;
}

const dp_type *dp_family_find(const dp_family *family, const char *name)
{
    const dp_member_ *member = name ? dp_family_member_named(family, dp_span_of(name)) : NULL;
    return member ? member->type : NULL;
}
