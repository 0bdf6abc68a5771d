#include "type.h"

const char *dp_type_name(const dp_type *type)
{
    if (type->kind == DP_KIND_OBJECT && type->as.object.fields[0].flags & DP_FIELD_TYPE_NAME_)
        return type->as.object.fields[0].key;
    return type->name ? type->name : "";
}

const dp_type *dp_type_parent(const dp_type *type)
{
    return type->parent;
}

size_t dp_type_size(const dp_type *type)
{
    return type->size;
}

const dp_type *dp_type_root(const dp_type *type)
{
    while (type->parent)
        type = type->parent;
    return type;
}

bool dp_type_is_a(const dp_type *type, const dp_type *base)
{
    if (type && type->rank && type->rank->place)
        return base->rank && dp_rank_holds_(base->rank, type->rank->place);
    while (type && type != base)
        type = type->parent;
    return type != NULL;
}
