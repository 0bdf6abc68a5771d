#include "schema_text.h"

#include "../json/json_writer.h"
#include "../property/store.h"

#define ENTRIES_PATH "#/definitions/"
#define ENTRY_PATH_SIZE 320

static dp_label label_for(const char *key)
{
    return key ? (dp_label){key, dp_strlen(key), DP_ROLE_FIELD} : (dp_label){"", 0, DP_ROLE_ITEM};
}

static void open_json_container(dp_schema *schema, const char *key, dp_container container)
{
    dp_label label = label_for(key);
    dp_json_emitter.open(&schema->out, &label, container);
}

void dp_schema_object(dp_schema *schema, const char *key)
{
    open_json_container(schema, key, DP_CONTAINER_OBJECT);
}

void dp_schema_list(dp_schema *schema, const char *key)
{
    open_json_container(schema, key, DP_CONTAINER_LIST);
}

void dp_schema_row(dp_schema *schema, const char *key)
{
    open_json_container(schema, key, DP_CONTAINER_FLAG_ROW);
}

void dp_schema_end_object(dp_schema *schema)
{
    dp_json_emitter.close(&schema->out, "", DP_ROLE_ITEM, DP_CONTAINER_OBJECT);
}

void dp_schema_end_list(dp_schema *schema)
{
    dp_json_emitter.close(&schema->out, "", DP_ROLE_ITEM, DP_CONTAINER_LIST);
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
        dp_print_text(path, ENTRY_PATH_SIZE, ENTRIES_PATH "%s.tagged%zu", entry->type->name,
                      entry->number);
    else
        dp_print_text(path, ENTRY_PATH_SIZE, ENTRIES_PATH "%s%s", entry->type->name,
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

/* Numbers, names and strings, with their ranges and defaults ----------------------------------- */

#define FLOAT_MAX_BITS 0x7f7fffff
#define DOUBLE_MAX_BITS UINT64_C(0x7fefffffffffffff)

static void put_number(dp_schema *schema, const char *key, const dp_type *type, uint64_t bits)
{
    char text[DP_SCALAR_TEXT_SIZE];
    if (dp_print_bits(type, bits, text) != 0)
        dp_schema_raw(schema, key, text);
}

/* As dp_load_bits gives them. */
static uint64_t bound_of(const dp_type *type, bool is_high)
{
    if (type->as.scalar.range)
        return dp_range_end(type, is_high);
    uint64_t sign = (uint64_t)1 << (8 * type->size - 1);
    if (type->kind == DP_KIND_FLOAT)
        return (type->size == 4 ? FLOAT_MAX_BITS : DOUBLE_MAX_BITS) | (is_high ? 0 : sign);
    if (dp_type_is_signed(type))
        return is_high ? sign - 1 : 0 - sign;
    return is_high ? 2 * sign - 1 : 0;
}

/* A fixed-point bound's shortest text may lie inside the range (0.75 in quarters is 0.8). Then the
 * bound is written in full, so that the schema allows both. */
static void put_bound(dp_schema *schema, const dp_type *type, bool is_high)
{
    const char *key = is_high ? "maximum" : "minimum";
    uint64_t bits = bound_of(type, is_high);
    if (type->kind != DP_KIND_FIXED) {
        put_number(schema, key, type, bits);
        return;
    }
    char text[DP_NUMBER_TEXT_MAX];
    dp_integer bound = dp_integer_of(type, bits);
    size_t length = dp_print_fixed(bound, type->detail, text);
    unsigned fine_bits = type->detail;
    for (; fine_bits < 64 && bound.magnitude >> 62 == 0; fine_bits++)
        bound.magnitude *= 2;
    dp_integer shown = bound;
    dp_parse_fixed((dp_span){text, length}, fine_bits, &shown);
    if ((shown.magnitude < bound.magnitude) == (is_high != bound.negative))
        length = dp_print_fixed(bound, fine_bits, text);
    text[length] = '\0';
    dp_schema_raw(schema, key, text);
}

static void put_bounds(dp_schema *schema, const dp_type *type)
{
    put_bound(schema, type, false);
    put_bound(schema, type, true);
}

/* One of the names, or an integer. Flags in text may be joined, which only the reader checks. */
static void put_named(dp_schema *schema, const dp_type *type)
{
    dp_schema_object(schema, NULL);
    dp_schema_row(schema, "enum");
    for (const dp_enum_value_ *value = type->as.scalar.values; value->name; value++)
        if (type->kind == DP_KIND_FLAGS || !type->as.scalar.range ||
            dp_is_in_range(type, value->bits))
            dp_schema_string(schema, NULL, value->name);
    dp_schema_end_list(schema);
    dp_schema_end_object(schema);
    dp_schema_object(schema, NULL);
    dp_schema_kind(schema, "integer");
    put_bounds(schema, type);
    dp_schema_end_object(schema);
    if (type->kind == DP_KIND_FLAGS)
        dp_schema_raw(schema, NULL, "{\"type\": \"string\", \"pattern\": \"^$|[|,]\"}");
}

static void put_choices(dp_schema *schema, const dp_type *type)
{
    dp_schema_list(schema, "anyOf");
    if (type->kind == DP_KIND_FLAGS) {
        dp_schema_object(schema, NULL);
        dp_schema_string(schema, "type", "array");
        dp_schema_object(schema, "items");
        dp_schema_list(schema, "anyOf");
        put_named(schema, type);
        dp_schema_end_list(schema);
        dp_schema_end_object(schema);
        dp_schema_end_object(schema);
    }
    put_named(schema, type);
    dp_schema_end_list(schema);
}

void dp_schema_spellings(dp_schema *schema, const dp_type *type, uint64_t bits)
{
    for (const dp_enum_value_ *value = type->as.scalar.values; value->name; value++)
        if (value->bits == bits)
            dp_schema_string(schema, NULL, value->name);
    put_number(schema, NULL, type, bits);
}

static void put_closed_choices(dp_schema *schema, const dp_type *type)
{
    dp_schema_row(schema, "enum");
    for (const dp_enum_value_ *value = type->as.scalar.values; value->name; value++)
        if (dp_enum_name(type, value->bits) == value->name &&
            (!type->as.scalar.range || dp_is_in_range(type, value->bits)))
            dp_schema_spellings(schema, type, value->bits);
    if (!schema->options.strict)
        dp_schema_raw(schema, NULL, "null");
    dp_schema_end_list(schema);
}

void dp_schema_constant(dp_schema *schema, const char *key, const dp_type *type, const void *data)
{
    uint64_t bits = dp_load_bits(type, data);
    if (type->kind == DP_KIND_FLAGS) {
        dp_schema_row(schema, key);
        for (const char *flag; (flag = dp_take_flag(type, &bits)) != NULL;)
            dp_schema_string(schema, NULL, flag);
        if (bits != 0)
            put_number(schema, NULL, type, bits);
        dp_schema_end_list(schema);
    } else if (type->kind == DP_KIND_ENUM && dp_enum_name(type, bits)) {
        dp_schema_string(schema, key, dp_enum_name(type, bits));
    } else {
        put_number(schema, key, type, bits);
    }
}

static void put_default(dp_schema *schema, const dp_type *type)
{
    uint64_t room;
    dp_apply_defaults(type, &room);
    if (!schema->has_no_default)
        dp_schema_constant(schema, "default", type,
                           schema->constant ? (const void *)schema->constant : &room);
}

static void put_string_schema(dp_schema *schema, const dp_type *type)
{
    dp_schema_kind(schema, "string");
    if (!dp_type_is_in_arena(type))
        dp_schema_count(schema, "maxLength", type->size - 1);
    if (type->as.scalar.initial && !schema->constant && !schema->has_no_default)
        dp_schema_string(schema, "default", type->as.scalar.initial);
}

void dp_schema_scalar(dp_schema *schema, const dp_type *type)
{
    if (dp_type_is_raw(type)) {
        dp_schema_string(schema, "title", "Any value");
        return;
    }
    if (type->kind == DP_KIND_STRING) {
        put_string_schema(schema, type);
        return;
    }
    if (dp_type_is_closed(type)) {
        put_closed_choices(schema, type);
    } else if (type->kind == DP_KIND_ENUM || type->kind == DP_KIND_FLAGS) {
        put_choices(schema, type);
    } else if (type->kind != DP_KIND_BOOL) {
        dp_schema_kind(schema, type->kind == DP_KIND_INTEGER ? "integer" : "number");
        put_bounds(schema, type);
    } else if (schema->options.strict) {
        dp_schema_kind(schema, "boolean");
    } else {
        dp_schema_raw(schema, "enum", "[true, false, 0, 1, null]");
    }
    put_default(schema, type);
}
