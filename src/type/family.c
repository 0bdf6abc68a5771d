#include "type.h"

const dp_member_ *dp_family_member_named(const dp_family *family, dp_span name)
{
    for (size_t at = 0; at < family->count; at++)
        if (dp_span_is(name, dp_type_name(family->members[at].type)))
            return &family->members[at];
    return NULL;
}

const dp_type *dp_family_find(const dp_family *family, const char *name)
{
    const dp_member_ *member = dp_family_member_named(family, dp_span_of(name));
    return member ? member->type : NULL;
}
