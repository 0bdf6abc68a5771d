/* Objects, collections and choices of type. Recursion stops at each named container, which gets an
 * entry of its own, so it is never more than a few calls deep. */
#include "../core/format.h"
#include "schema_steps.h"

static void put_value_at(dp_schema *schema, const char *key, const dp_type *type)
{
    dp_schema_object(schema, key);
    dp_schema_value(schema, type);
    dp_schema_end_object(schema);
}

static void put_array(dp_schema *schema, const dp_type *type)
{
    dp_schema_kind(schema, "array");
    if (type->kind == DP_KIND_ARRAY)
        dp_schema_count(schema, "minItems", type->as.list.capacity);
    dp_schema_count(schema, "maxItems", type->as.list.capacity);
    put_value_at(schema, "items", type->item);
}

/* One value may stand for a list of one. */
static void put_list(dp_schema *schema, const dp_type *type)
{
    if (schema->options.strict || (type->kind == DP_KIND_ARRAY && type->as.list.capacity != 1)) {
        put_array(schema, type);
        return;
    }
    dp_schema_raw(schema, "if", "{\"type\": [\"array\", \"null\"]}");
    dp_schema_object(schema, "then");
    put_array(schema, type);
    dp_schema_end_object(schema);
    put_value_at(schema, "else", type->item);
}

static void put_dictionary(dp_schema *schema, const dp_type *type)
{
    dp_schema_kind(schema, "object");
    dp_schema_count(schema, "maxProperties", type->as.list.capacity);
    put_value_at(schema, "propertyNames", dp_dict_key_field(type)->type);
    put_value_at(schema, "additionalProperties", dp_dict_value_field(type)->type);
}

/* Key 0 is the field's own, and its aliases follow until NULL. */
static const char *key_of(const dp_field_ *field, size_t index)
{
    if (index == 0)
        return field->key;
    return field->notes && field->notes->aliases ? field->notes->aliases[index - 1] : NULL;
}

static const dp_field_ *field_for(const dp_type *type, const char *key)
{
    size_t ordinal;
    return dp_find_field(type, dp_span_of(key), true, &ordinal);
}

static void put_field(dp_schema *schema, const dp_field_ *field, const char *key)
{
    const unsigned computed = DP_FIELD_NOT_SAVED_ | DP_FIELD_READ_ONLY_;
    dp_schema_object(schema, key);
    if (field->notes && field->notes->doc)
        dp_schema_string(schema, "description", field->notes->doc);
    if (!field->type || (field->flags & computed) == computed)
        dp_schema_raw(schema, "doNotSuggest", "true");
    if (field->type)
        dp_schema_value(schema, field->type);
    dp_schema_end_object(schema);
}

/* The root ancestor's come first. Keys to ignore are here too, and take any value. */
static void put_fields(dp_schema *schema, const dp_type *type)
{
    for (const dp_type *done = NULL; done != type;) {
        const dp_type *owner = type;
        while (owner->parent != done)
            owner = owner->parent;
        for (size_t i = 0; i < owner->as.object.field_count; i++) {
            const dp_field_ *field = &owner->as.object.fields[i];
            const char *key;
            for (size_t alias = 0; (key = key_of(field, alias)) != NULL; alias++)
                if (field_for(type, key) == field)
                    put_field(schema, field, key);
        }
        done = owner;
    }
}

static void put_reserved(dp_schema *schema, const dp_type *type, const char *key,
                         const char *json_type, const char *description)
{
    if (field_for(type, key))
        return;
    dp_schema_object(schema, key);
    dp_schema_string(schema, "description", description);
    dp_schema_string(schema, "type", json_type);
    dp_schema_end_object(schema);
}

static void put_reserved_keys(dp_schema *schema, const dp_schema_entry *entry)
{
    const dp_mount_options *keys = &schema->options;
    const dp_type *type = entry->type;
    if (entry->tag || entry->is_definition)
        put_reserved(schema, type, entry->tag ? entry->tag : keys->type_key, "string", "The type.");
    if (!entry->is_definition)
        return;
    put_reserved(schema, type, keys->name_key, "string", "The definition's name.");
    put_reserved(schema, type, keys->extends_key, "string", "The definition to start from.");
    put_reserved(schema, type, keys->abstract_key, "boolean", "Only for others to extend.");
    put_reserved(schema, type, keys->patch_key, "boolean",
                 "Changes the definition of this name from an earlier file.");
}

static void put_required_item(dp_schema *schema, const char *key)
{
    dp_schema_object(schema, NULL);
    dp_schema_require(schema, key);
    dp_schema_end_object(schema);
}

/* A definition may leave a required field to its parent, its children or the one that it patches,
 * and so may any object inside it. */
static void put_required(dp_schema *schema, const dp_schema_entry *entry)
{
    bool is_open = false;
    for (dp_fields fields = dp_fields_of(entry->type); dp_fields_next(&fields);) {
        if (!(fields.field->flags & DP_FIELD_REQUIRED_) ||
            (schema->is_pack && !entry->is_definition))
            continue;
        if (!is_open)
            dp_schema_list(schema, "allOf");
        is_open = true;
        dp_schema_object(schema, NULL);
        dp_schema_list(schema, "anyOf");
        for (size_t alias = 0; key_of(fields.field, alias); alias++)
            put_required_item(schema, key_of(fields.field, alias));
        if (entry->is_definition) {
            put_required_item(schema, schema->options.extends_key);
            put_required_item(schema, schema->options.abstract_key);
            put_required_item(schema, schema->options.patch_key);
        }
        dp_schema_end_list(schema);
        dp_schema_end_object(schema);
    }
    if (is_open)
        dp_schema_end_list(schema);
}

static void put_object(dp_schema *schema, const dp_schema_entry *entry)
{
    dp_schema_kind(schema, "object");
    dp_schema_object(schema, "properties");
    put_reserved_keys(schema, entry);
    put_fields(schema, entry->type);
    dp_schema_end_object(schema);
    dp_schema_raw(schema, "additionalProperties", schema->options.skip_unknown ? "true" : "false");
    put_required(schema, entry);
}

void dp_schema_entry_body(dp_schema *schema, const dp_schema_entry *entry)
{
    if (entry->type->kind == DP_KIND_OBJECT)
        put_object(schema, entry);
    else if (entry->type->kind == DP_KIND_DICT)
        put_dictionary(schema, entry->type);
    else
        put_list(schema, entry->type);
}

static bool is_choice(dp_schema_choice choice, const dp_member_ *member)
{
    return member->type->kind == DP_KIND_OBJECT &&
           (!choice.base || (!member->is_abstract && dp_type_is_a(member->type, choice.base)));
}

static void put_entry_at(dp_schema *schema, const char *key, dp_schema_choice choice,
                         const dp_type *type)
{
    dp_schema_object(schema, key);
    dp_schema_refer(schema, choice.base ? (dp_schema_entry){.type = type, .tag = choice.tag}
                                        : (dp_schema_entry){.type = type, .is_definition = true});
    dp_schema_end_object(schema);
}

/* `"properties": {tag: {"enum": [...]}}`, of one member's name or of all. */
static void put_tag_values(dp_schema *schema, dp_schema_choice choice, const dp_member_ *only)
{
    dp_schema_object(schema, "properties");
    dp_schema_object(schema, choice.tag);
    dp_schema_row(schema, "enum");
    const dp_member_ *end = only ? only + 1 : choice.family->end;
    for (const dp_member_ *member = only ? only : choice.family->members; member < end; member++)
        if (is_choice(choice, member))
            dp_schema_string(schema, NULL, dp_type_name(member->type));
    dp_schema_end_list(schema);
    dp_schema_end_object(schema);
    dp_schema_end_object(schema);
}

static void put_case(dp_schema *schema, dp_schema_choice choice, const dp_member_ *member)
{
    dp_schema_object(schema, NULL);
    dp_schema_object(schema, "if");
    dp_schema_require(schema, choice.tag);
    put_tag_values(schema, choice, member);
    dp_schema_end_object(schema);
    put_entry_at(schema, "then", choice, member->type);
    dp_schema_end_object(schema);
}

/* The type comes from a parent or from what is patched, which a schema cannot see. */
static void put_untagged_case(dp_schema *schema, dp_schema_choice choice)
{
    dp_schema_object(schema, NULL);
    dp_schema_list(schema, "anyOf");
    put_required_item(schema, choice.tag);
    for (const dp_member_ *member = choice.family->members; member < choice.family->end; member++)
        if (is_choice(choice, member))
            put_entry_at(schema, NULL, choice, member->type);
    dp_schema_end_list(schema);
    dp_schema_end_object(schema);
}

void dp_schema_choose(dp_schema *schema, dp_schema_choice choice)
{
    put_tag_values(schema, choice, NULL);
    dp_schema_list(schema, "allOf");
    for (const dp_member_ *member = choice.family->members; member < choice.family->end; member++)
        if (is_choice(choice, member))
            put_case(schema, choice, member);
    put_untagged_case(schema, choice);
    dp_schema_end_list(schema);
}

static void put_reference(dp_schema *schema, const dp_type *base)
{
    char title[128];
    dp_format(title, sizeof title, "The name of a definition of type %s", dp_type_name(base));
    dp_schema_string(schema, "title", title);
    dp_schema_raw(schema, "type", "[\"string\", \"null\"]");
}

void dp_schema_value(dp_schema *schema, const dp_type *type)
{
    type = dp_shown_type(type);
    if (type->kind == DP_KIND_OPAQUE) {
        dp_schema_raw(schema, "not", "{}");
    } else if (type->kind == DP_KIND_REFERENCE) {
        put_reference(schema, type->item);
    } else if (type->kind == DP_KIND_POLYMORPHIC) {
        dp_schema_raw(schema, "type", "[\"object\", \"null\"]");
        dp_schema_choose(
            schema, (dp_schema_choice){type->as.variant.family, type->item, type->as.variant.tag});
    } else if (type->kind < DP_KIND_OBJECT) {
        dp_schema_scalar(schema, type);
    } else if (type->name) {
        dp_schema_refer(schema, (dp_schema_entry){.type = type});
    } else {
        dp_schema_entry_body(schema, &(dp_schema_entry){.type = type});
    }
}
