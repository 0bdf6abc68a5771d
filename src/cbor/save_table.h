/* A save's table, and binding its keys and names to those that the types have now. */
#ifndef DP_CBOR_SAVE_TABLE_H
#define DP_CBOR_SAVE_TABLE_H

#include <dataport/save.h>

#include "save_format.h"

/* What a form says, under as many collections as it has units of DP_FORM_LEVEL. */
typedef uint32_t dp_form;
#define DP_FORM_PLAIN 0u
#define DP_FORM_FIXED 1u /* plus its fraction bits */
#define DP_FORM_VARIANT 66u
#define DP_FORM_ENTRY 67u /* plus its number */
#define DP_FORM_LEVEL 0x400000u

typedef struct dp_bound_key {
    const dp_field_ *field; /* NULL if the type has lost it */
    size_t form;            /* or then where its key lies, and 0 for one to ignore */
} dp_bound_key;

typedef struct dp_bound_name {
    uint64_t bits;               /* as saved */
    const dp_enum_value_ *value; /* NULL if the type has lost it */
    size_t offset;               /* of the name */
} dp_bound_name;

/* One entry, as it is read into one type. */
typedef struct dp_bound_entry {
    struct dp_bound_entry *next;
    const void *reader;  /* the type that asked for it, or an enum's names */
    const dp_type *type; /* of a struct: for a polymorphic value, the one that the entry names */
    size_t count;
    dp_bound_key *keys;
    bool *is_given; /* for each field, or needs no default; NULL if all are */
    bool has_checks;
    dp_bound_name *names; /* NULL if all mean what they did */
} dp_bound_entry;

typedef struct dp_table_entry {
    size_t offset; /* of its first item */
    dp_bound_entry *bindings;
    uint8_t kind;
} dp_table_entry;

typedef struct dp_loader {
    dp_cbor_input input; /* its `error` is never NULL while there is a `report` hook */
    dp_load_options options;
    struct dp_load_frame *top;
    struct dp_load_frame *frames; /* the outermost, kept for the next value */
    dp_arena *arena;
    dp_table_entry *entries;
    size_t entry_count;
    uint32_t version; /* the game's */
    dp_span part;     /* the caller may set this, to go in front of the paths of reports */
    const dp_type *starts_as_zeros; /* the last type of item that was found to */
    size_t content_end;
    size_t kept_before;
    size_t staged_before;
} dp_loader;

/* Zeroed room for `count` things, aligned for anything. On NULL, DP_FULL is recorded. */
void *dp_loader_stage(dp_loader *loader, size_t count, size_t size);

/* Takes a text item. *name has a NUL after it, and lies in the scratch's free space, so it lasts
 * until something is kept or staged there. */
dp_status dp_loader_name(dp_loader *loader, dp_span *name);

/* The same when the head has been taken. */
dp_status dp_loader_rest_of_name(dp_loader *loader, dp_span *name);

/* Takes a form. */
dp_status dp_loader_form(dp_loader *loader, dp_form *form);

/* Takes the table, and notes where its entries lie. */
dp_status dp_table_scan(dp_loader *loader);

/* Sets *binding for an object, a polymorphic value, an enum or flags. The entry is of a kind that
 * suits the type. It keeps the input's place, but not its last head. */
dp_status dp_table_bind(dp_loader *loader, dp_table_entry *entry, const dp_type *type,
                        const dp_bound_entry **binding);

/* Records a failure about the name that lies at `offset`, and keeps the input's place. */
dp_status dp_table_fail_lost(dp_loader *loader, size_t offset, bool is_key);

#endif
