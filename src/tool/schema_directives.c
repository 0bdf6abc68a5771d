#include "schema_directives.h"

#include "../library/member_walk.h"
#include "../property/scalar.h"

/* The JSON types of what a directive may hold for a field, or NULL if it cannot name that one. What
 * lies deeper is left to the loader. */
static const char *operand_types(dp_reserved_key key, const dp_type *type)
{
    type = dp_shown_type(type->kind == DP_KIND_OPTIONAL ? type->item : type);
    if (dp_has_named_members(type))
        return key == DP_RESERVED_REMOVE && type->kind == DP_KIND_DICT
                   ? "[\"object\", \"array\", \"string\", \"null\"]"
                   : "[\"object\", \"array\", \"null\"]";
    if (key == DP_RESERVED_MULTIPLY || key == DP_RESERVED_ADD)
        return dp_type_is_among(type, DP_KINDS(INTEGER) | DP_KINDS(FIXED) | DP_KINDS(FLOAT))
                   ? "[\"number\", \"null\"]"
                   : NULL;
    return dp_type_is_counted(type) ? "" : NULL;
}

static void put_operand(dp_schema *schema, dp_reserved_key key, const char *name,
                        const dp_type *type, void (*put_value)(dp_schema *, const dp_type *))
{
    const char *types = key == DP_RESERVED_REPLACE ? "" : operand_types(key, type);
    if (!types)
        return;
    dp_schema_object(schema, name);
    if (*types)
        dp_schema_raw(schema, "type", types);
    else if (key != DP_RESERVED_REMOVE)
        put_value(schema, type);
    dp_schema_end_object(schema);
}

void dp_schema_directives(dp_schema *schema, const dp_type *type,
                          void (*put_value)(dp_schema *, const dp_type *))
{
    const dp_mount_options *options = &schema->options;
    const char *const directives[][2] = {
        {options->replace_key, "Values for fields that start again from their defaults."},
        {options->remove_key, "Items to drop from lists, and keys from dictionaries."},
        {options->append_key, "Items to add at the end of lists."},
        {options->multiply_key, "Numbers to multiply by."},
        {options->add_key, "Numbers to add."},
    };
    for (unsigned key = DP_RESERVED_REPLACE; key <= DP_RESERVED_ADD; key++) {
        const char *const *directive = directives[key - DP_RESERVED_REPLACE];
        size_t ordinal;
        if (dp_find_field(type, dp_span_of(directive[0]), true, &ordinal))
            continue;
        dp_schema_object(schema, directive[0]);
        dp_schema_string(schema, "description", directive[1]);
        dp_schema_string(schema, "type", "object");
        dp_schema_object(schema, "properties");
        for (dp_fields fields = dp_fields_of(type); dp_fields_next(&fields);) {
            const dp_field_ *field = fields.field;
            const char *const *aliases = field->notes ? field->notes->aliases : NULL;
            for (const char *name = field->key; name; name = aliases ? *aliases++ : NULL)
                if (dp_find_field(type, dp_span_of(name), true, &ordinal) == field)
                    put_operand(schema, (dp_reserved_key)key, name, field->type, put_value);
        }
        dp_schema_end_object(schema);
        dp_schema_raw(schema, "additionalProperties", options->skip_unknown ? "true" : "false");
        dp_schema_end_object(schema);
    }
}
