/* The document: the two forms of a pack, or one value, and then every entry that they mention. */
#include "schema.h"

#include "schema_steps.h"

#define ANY_DEFINITION "any.item"
#define REFER_TO_ANY "{\"$ref\": \"#/definitions/" ANY_DEFINITION "\"}"

static void put_pack_forms(dp_schema *schema)
{
    dp_schema_raw(schema, "type", "[\"object\", \"array\"]");
    dp_schema_raw(schema, "properties", "{\"$schema\": {\"type\": \"string\"}}");
    dp_schema_raw(schema, "additionalProperties", REFER_TO_ANY);
    dp_schema_object(schema, "items");
    dp_schema_raw(schema, "allOf", "[" REFER_TO_ANY "]");
    dp_schema_require(schema, schema->options.name_key);
    dp_schema_end_object(schema);
}

/* With no type of its own, no parent and nothing to patch, a definition has the default type. */
static void put_default_type(dp_schema *schema)
{
    const dp_mount_options *options = &schema->options;
    const char *const keys[] = {options->type_key, options->extends_key, options->patch_key};
    dp_schema_object(schema, "if");
    dp_schema_list(schema, "anyOf");
    for (size_t i = 0; i < sizeof keys / sizeof *keys; i++) {
        dp_schema_object(schema, NULL);
        dp_schema_require(schema, keys[i]);
        dp_schema_end_object(schema);
    }
    dp_schema_end_list(schema);
    dp_schema_end_object(schema);
    dp_schema_object(schema, "else");
    if (options->default_type)
        dp_schema_refer(schema,
                        (dp_schema_entry){.type = options->default_type, .is_definition = true});
    else
        dp_schema_require(schema, options->type_key);
    dp_schema_end_object(schema);
}

static void put_any_definition(dp_schema *schema, const dp_family *family)
{
    dp_schema_object(schema, ANY_DEFINITION);
    dp_schema_string(schema, "type", "object");
    if (family)
        dp_schema_choose(schema, (dp_schema_choice){family, NULL, schema->options.type_key});
    put_default_type(schema);
    dp_schema_end_object(schema);
}

static void put_document(dp_schema *schema, const dp_family *family, const dp_type *root)
{
    dp_schema_object(schema, NULL);
    dp_schema_string(schema, "$schema", "http://json-schema.org/draft-07/schema#");
    if (root) {
        /* Draft 7 ignores whatever stands beside a $ref. */
        dp_schema_list(schema, "allOf");
        dp_schema_object(schema, NULL);
        dp_schema_value(schema, root);
        dp_schema_end_object(schema);
        dp_schema_end_list(schema);
    } else {
        put_pack_forms(schema);
    }
    dp_schema_object(schema, "definitions");
    if (!root)
        put_any_definition(schema, family);
    for (const dp_schema_entry *entry = schema->entries; entry; entry = entry->next) {
        dp_schema_open_entry(schema, entry);
        dp_schema_string(schema, "title", dp_type_name(entry->type));
        dp_schema_entry_body(schema, entry);
        dp_schema_end_object(schema);
    }
    dp_schema_end_object(schema);
    dp_schema_end_object(schema);
    dp_emit_char(&schema->out, '\n');
}

static void fill_key(const char **key, const char *usual)
{
    if (!*key)
        *key = usual;
}

dp_status dp_tool_schema(const dp_family *family, const dp_type *root,
                         const dp_mount_options *options, dp_arena *scratch, dp_sink out,
                         dp_error *error)
{
    dp_schema schema = {.is_pack = !root, .scratch = scratch, .out = {.sink = out, .error = error}};
    schema.out.cursor = schema.out.buffer;
    if (options)
        schema.options = *options;
    fill_key(&schema.options.type_key, "_type");
    fill_key(&schema.options.name_key, "_name");
    fill_key(&schema.options.extends_key, "_extends");
    fill_key(&schema.options.abstract_key, "_abstract");
    fill_key(&schema.options.patch_key, "_patch");

    size_t kept = scratch->kept;
    put_document(&schema, family, root);
    scratch->kept = kept;
    dp_emit_flush(&schema.out);
    return schema.out.status;
}
