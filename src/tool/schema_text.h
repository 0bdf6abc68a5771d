/* A schema's JSON, entries and scalars. After a failure these write nothing. */
#ifndef DP_TOOL_SCHEMA_TEXT_H
#define DP_TOOL_SCHEMA_TEXT_H

#include <dataport/library.h>

#include "../serial/emit.h"

/* An entry of "definitions". Types that may hold themselves are written once, there. */
typedef struct dp_schema_entry {
    struct dp_schema_entry *next;
    const dp_type *type;
    const char *tag;    /* the key that names the type, when it is a polymorphic value */
    bool is_definition; /* it has a pack's reserved keys */
    size_t number;      /* tells apart entries that differ only in their tag */
} dp_schema_entry;

typedef struct dp_schema {
    dp_mount_options options; /* with every key filled in */
    bool is_pack;
    const char *constant; /* what the value being described starts as, if its owner says */
    bool has_no_default;  /* its owner gives each item its own */
    dp_arena *scratch;
    dp_schema_entry *entries; /* in order of first mention */
    dp_emitter out;
} dp_schema;

/* Each `key` is NULL for an item of a list. */

void dp_schema_object(dp_schema *schema, const char *key);
void dp_schema_list(dp_schema *schema, const char *key);
void dp_schema_end_object(dp_schema *schema);
void dp_schema_end_list(dp_schema *schema);

/* A list of scalars on one line. */
void dp_schema_row(dp_schema *schema, const char *key);

void dp_schema_string(dp_schema *schema, const char *key, const char *text);

/* `json` is written as it is. */
void dp_schema_raw(dp_schema *schema, const char *key, const char *json);
void dp_schema_count(dp_schema *schema, const char *key, uint64_t count);

/* `"required": [key]` */
void dp_schema_require(dp_schema *schema, const char *key);

/* `"type": json_type`, with null as well unless the options are strict. */
void dp_schema_kind(dp_schema *schema, const char *json_type);

/* Writes "$ref", and adds the entry if it is new. */
void dp_schema_refer(dp_schema *schema, dp_schema_entry wanted);

/* Opens an entry's object under its name. */
void dp_schema_open_entry(dp_schema *schema, const dp_schema_entry *entry);

/* The names and the integers that stand for `bits` in an enum, as items. */
void dp_schema_spellings(dp_schema *schema, const dp_type *type, uint64_t bits);

/* A number, by its name if it has one. */
void dp_schema_constant(dp_schema *schema, const char *key, const dp_type *type, const void *data);

/* Writes a number or a string. */
void dp_schema_scalar(dp_schema *schema, const dp_type *type);

#endif
