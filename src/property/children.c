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

DP_NOINLINE static dp_property search_by_key(const dp_property *property, const char *key)
{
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

DP_INLINE bool is_key(const dp_field_ *field, const char *key)
{
    for (size_t at = 0; field->key[at] == key[at]; at++)
        if (key[at] == '\0')
            return field->type != NULL;
    return false;
}

dp_property dp_property_by_key(dp_property property, const char *key)
{
    /* The usual case, a field's own key, is found without measuring the key or making a call. */
    for (const dp_type *type = property.type; type && type->kind == DP_KIND_OBJECT;
         type = type->parent)
        for (const dp_field_ *field = type->as.object.fields; field->key; field++)
            if (is_key(field, key))
                return (dp_property){field->type, (char *)property.data + field->offset,
                                     property.read_only || field->flags & DP_FIELD_READ_ONLY_};
    return search_by_key(&property, key);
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
