/* Finding a property's children and targets. */
#include "access.h"
#include "path.h"

static const dp_property none;

static dp_property child_of(const dp_property *parent, const dp_child *child)
{
    bool is_marked = child->field && child->field->flags & DP_FIELD_READ_ONLY_;
    return (dp_property){child->type, child->data, parent->read_only || is_marked};
}

static bool open_children(dp_children *children, const dp_property *property)
{
    return property->type && dp_children_open(children, property->type, property->data);
}

dp_property dp_property_target(dp_property property)
{
    dp_kind kind = dp_property_kind(property);
    if (kind == DP_KIND_REFERENCE)
        return dp_property_make_(property.type->item, dp_load_pointer(property.data), true);
    if (kind != DP_KIND_POLYMORPHIC)
        return none;
    dp_variant held = dp_load_variant(property.data);
    return (dp_property){held.type, held.data, property.read_only};
}

size_t dp_property_count(dp_property property)
{
    dp_children children;
    if (!open_children(&children, &property))
        return 0;
    size_t count = children.count;
    while (children.fields.type->kind == DP_KIND_OBJECT && dp_fields_next(&children.fields))
        count++;
    return count;
}

dp_property dp_property_by_index(dp_property property, size_t index)
{
    dp_children children;
    if (!open_children(&children, &property))
        return none;
    if (index < children.count)
        children.taken = (uint32_t)index;
    else if (children.fields.type->kind != DP_KIND_OBJECT)
        return none;
    for (dp_child child; dp_children_next(&children, &child);)
        if (child.index == index)
            return child_of(&property, &child);
    return none;
}

dp_property dp_property_search_(const dp_type *parent, void *data, bool read_only, const char *key)
{
    const dp_property *property = &(dp_property){parent, data, read_only};
    dp_children children;
    if (!open_children(&children, property))
        return none;
    const dp_type *type = children.fields.type;
    if (type->kind == DP_KIND_DICT)
        return dp_property_make_(dp_dict_value_field(type)->type,
                                 dp_dict_find(type, property->data, dp_span_of(key)),
                                 property->read_only);
    size_t ordinal;
    const dp_field_ *field =
        type->kind == DP_KIND_OBJECT ? dp_find_field(type, dp_span_of(key), true, &ordinal) : NULL;
    if (!field || !field->type)
        return none;
    dp_child child = {.type = field->type, .data = children.base + field->offset, .field = field};
    return child_of(property, &child);
}

/* For texts of one length. Words from both ends overlap, so that a short key takes no loop. */
DP_INLINE bool same_key(const char *left, const char *right, size_t length)
{
#ifndef __OPTIMIZE_SIZE__
    if (length >= 4 && length <= 16) {
        size_t last = length - 4, second = length >= 8 ? 4 : 0;
        return (dp_load_four(left) ^ dp_load_four(right)) == 0 &&
               ((dp_load_four(left + second) ^ dp_load_four(right + second)) |
                (dp_load_four(left + last - second) ^ dp_load_four(right + last - second)) |
                (dp_load_four(left + last) ^ dp_load_four(right + last))) == 0;
    }
#endif
    for (size_t at = 0; at < length; at++)
        if (left[at] != right[at])
            return false;
    return true;
}

const dp_field_ *dp_field_by_key_(const dp_type *type, const char *key)
{
    size_t length = dp_strlen(key);
    /* A type's name has a key length of 0, and must not match. */
    if (length - 1 >= UINT8_MAX)
        return NULL;
    for (; type && type->kind == DP_KIND_OBJECT; type = type->parent)
        for (const dp_field_ *field = type->as.object.fields; field->key; field++)
            if (field->key_length == length && same_key(field->key, key, length))
                return field->type ? field : NULL;
    return NULL;
}

dp_status dp_property_find(dp_property property, const char *path, dp_property *found,
                           dp_error *error)
{
    if (!property.type)
        return DP_FAIL(error, DP_NOT_FOUND, "there is no such property");
    dp_path_end end;
    DP_TRY(dp_follow_path(property, dp_span_of(path), &end, error));
    *found = end.property;
    return DP_OK;
}

dp_status dp_property_enumerate(dp_property property, dp_property_visitor *visit, void *context)
{
    DP_TRY(dp_check_kind(&property, ~(DP_KINDS(POLYMORPHIC) - 1)));
    dp_children children;
    bool goes_on = open_children(&children, &property);
    for (dp_child child; goes_on && dp_children_next(&children, &child);)
        goes_on = visit(context, child.index, child.key.bytes, child_of(&property, &child));
    return DP_OK;
}
