#include "fields.h"

#include "../core/error.h"

/* A parent may be opaque, and then it and its ancestors have no fields. */
static const dp_type *parent_of(const dp_type *type)
{
    return type->parent && type->parent->kind == DP_KIND_OBJECT ? type->parent : NULL;
}

static bool matches(dp_span key, const char *name, bool folded)
{
    return folded ? dp_span_is_folded(key, name) : dp_span_is(key, name);
}

static bool has_key(const dp_field_ *field, dp_span key, bool folded)
{
    if (field->flags & DP_FIELD_TYPE_NAME_)
        return false;
    if (field->key_length == key.length && matches(key, field->key, folded))
        return true;
    const char *const *alias = field->notes ? field->notes->aliases : NULL;
    for (; alias && *alias; alias++)
        if (matches(key, *alias, folded))
            return true;
    return false;
}

const dp_field_ *dp_find_field(const dp_type *type, dp_span key, bool strict, size_t *ordinal)
{
    for (int folded = 0; folded <= !strict; folded++)
        for (const dp_type *owner = type; owner; owner = parent_of(owner))
            for (size_t at = 0; at < owner->as.object.field_count; at++)
                if (has_key(&owner->as.object.fields[at], key, folded)) {
                    *ordinal = dp_count_fields(owner->parent) + at;
                    return &owner->as.object.fields[at];
                }
    return NULL;
}

size_t dp_count_fields(const dp_type *type)
{
    size_t count = 0;
    for (; type && type->kind == DP_KIND_OBJECT; type = type->parent)
        count += type->as.object.field_count;
    return count;
}

bool dp_fields_advance(dp_fields *fields)
{
    const dp_field_ *field = fields->field ? fields->field + 1 : NULL;
    const dp_type *owner = fields->owner;
    for (;;) {
        for (; field && field->key; field++)
            if (field->type) {
                fields->owner = owner;
                fields->field = field;
                return true;
            }
        if (owner == fields->type)
            return false;
        const dp_type *heir = fields->type;
        while (parent_of(heir) != owner)
            heir = heir->parent;
        owner = heir;
        field = owner->as.object.fields;
    }
}

static void suggest_key(const dp_type *type, dp_span key, dp_error *error)
{
    dp_nearest nearest = dp_nearest_to(key);
    for (dp_fields fields = dp_fields_of(type); dp_fields_advance(&fields);) {
        dp_nearest_offer(&nearest, dp_field_key(fields.field));
        const char *const *alias = fields.field->notes ? fields.field->notes->aliases : NULL;
        for (; alias && *alias; alias++)
            dp_nearest_offer(&nearest, dp_span_of(*alias));
    }
    dp_nearest_suggest(&nearest, error);
}

dp_status dp_fail_unknown_key(const dp_type *type, dp_span key, dp_error *error)
{
    (void)DP_FAIL(error, DP_UNKNOWN_KEY, "unknown key \"%.*s\"", DP_SPAN_ARGS(key));
    DP_MESSAGE(suggest_key(type, key, error));
    return DP_UNKNOWN_KEY;
}
