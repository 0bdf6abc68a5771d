#include "value.h"

static bool has_key(const dp_field_ *field, dp_span key, bool (*is)(dp_span, const char *))
{
    if (field->flags & DP_FIELD_TYPE_NAME_)
        return false;
    const char *const *alias = field->notes ? field->notes->aliases : NULL;
    for (; alias && *alias; alias++)
        if (is(key, *alias))
            return true;
    return is(key, field->key);
}

static const dp_field_ *search(const dp_type *type, dp_span key, bool (*is)(dp_span, const char *),
                               size_t *ordinal)
{
    for (*ordinal = 0; type; type = type->parent)
        for (const dp_field_ *field = type->as.object.fields; field->key; field++, ++*ordinal)
            if (has_key(field, key, is))
                return field;
    return NULL;
}

const dp_field_ *dp_find_field(const dp_type *type, dp_span key, bool strict, size_t *ordinal)
{
    const dp_field_ *field = search(type, key, dp_span_is, ordinal);
    return field || strict ? field : search(type, key, dp_span_is_folded, ordinal);
}

size_t dp_count_fields(const dp_type *type)
{
    size_t count = 0;
    for (; type; type = type->parent)
        count += type->as.object.field_count;
    return count;
}
