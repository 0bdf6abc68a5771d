/* A short way to write a schema's JSON, and the names of its entries. */
#include "../core/format.h"
#include "../json/emitter.h"
#include "schema_steps.h"

#define ENTRIES_PATH "#/definitions/"
#define ENTRY_PATH_SIZE 320

static dp_label label_for(const char *key)
{
    return key ? (dp_label){key, dp_strlen(key), DP_ROLE_FIELD} : (dp_label){"", 0, DP_ROLE_ITEM};
}

static void open_shape(dp_schema *schema, const char *key, dp_shape shape)
{
    dp_label label = label_for(key);
    dp_json_emitter.open(&schema->out, &label, shape);
}

void dp_schema_object(dp_schema *schema, const char *key)
{
    open_shape(schema, key, DP_SHAPE_OBJECT);
}

void dp_schema_list(dp_schema *schema, const char *key)
{
    open_shape(schema, key, DP_SHAPE_LIST);
}

void dp_schema_row(dp_schema *schema, const char *key)
{
    open_shape(schema, key, DP_SHAPE_FLAG_ROW);
}

void dp_schema_end_object(dp_schema *schema)
{
    dp_json_emitter.close(&schema->out, "", DP_ROLE_ITEM, DP_SHAPE_OBJECT);
}

void dp_schema_end_list(dp_schema *schema)
{
    dp_json_emitter.close(&schema->out, "", DP_ROLE_ITEM, DP_SHAPE_LIST);
}

void dp_schema_string(dp_schema *schema, const char *key, const char *text)
{
    dp_label label = label_for(key);
    dp_json_emitter.scalar(&schema->out, &label, dp_span_of(text), DP_SPELLING_STRING);
}

void dp_schema_raw(dp_schema *schema, const char *key, const char *json)
{
    static const char nothing[DP_EMIT_BARE_MAX];
    dp_label label = label_for(key);
    dp_json_emitter.scalar(&schema->out, &label, (dp_span){nothing, 0}, DP_SPELLING_BARE);
    dp_emit_text(&schema->out, json);
}

void dp_schema_count(dp_schema *schema, const char *key, uint64_t count)
{
    char text[DP_NUMBER_TEXT_MAX];
    text[dp_print_unsigned(count, text)] = '\0';
    dp_schema_raw(schema, key, text);
}

void dp_schema_require(dp_schema *schema, const char *key)
{
    dp_schema_row(schema, "required");
    dp_schema_string(schema, NULL, key);
    dp_schema_end_list(schema);
}

void dp_schema_kind(dp_schema *schema, const char *json_type)
{
    if (schema->options.strict) {
        dp_schema_string(schema, "type", json_type);
        return;
    }
    dp_schema_row(schema, "type");
    dp_schema_string(schema, NULL, json_type);
    dp_schema_string(schema, NULL, "null");
    dp_schema_end_list(schema);
}

/* The type's C name is unique, and needs no escapes in a path. */
static void path_of(const dp_schema_entry *entry, char path[ENTRY_PATH_SIZE])
{
    if (entry->tag)
        dp_format(path, ENTRY_PATH_SIZE, ENTRIES_PATH "%s.tagged%zu", entry->type->name,
                  entry->number);
    else
        dp_format(path, ENTRY_PATH_SIZE, ENTRIES_PATH "%s%s", entry->type->name,
                  entry->is_definition ? ".definition" : "");
}

static const dp_schema_entry *find_or_add(dp_schema *schema, dp_schema_entry wanted)
{
    dp_schema_entry **link = &schema->entries;
    for (; *link; link = &(*link)->next) {
        const dp_schema_entry *entry = *link;
        if (entry->type != wanted.type || entry->is_definition != wanted.is_definition ||
            !entry->tag != !wanted.tag)
            continue;
        if (!entry->tag || dp_span_is(dp_span_of(entry->tag), wanted.tag))
            return entry;
        wanted.number++;
    }
    *link = dp_keep_or_fail(schema->scratch, sizeof wanted, _Alignof(dp_schema_entry),
                            schema->out.error);
    if (*link)
        **link = wanted;
    else
        schema->out.status = DP_FULL;
    return *link;
}

void dp_schema_refer(dp_schema *schema, dp_schema_entry wanted)
{
    const dp_schema_entry *entry = schema->out.status == DP_OK ? find_or_add(schema, wanted) : NULL;
    if (!entry)
        return;
    char path[ENTRY_PATH_SIZE];
    path_of(entry, path);
    dp_schema_string(schema, "$ref", path);
}

void dp_schema_open_entry(dp_schema *schema, const dp_schema_entry *entry)
{
    char path[ENTRY_PATH_SIZE];
    path_of(entry, path);
    dp_schema_object(schema, path + sizeof ENTRIES_PATH - 1);
}
