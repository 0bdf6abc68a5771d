/* The layout of descriptors. It is visible only so that macros can build them as constants. */
#ifndef DATAPORT_PRIVATE_DESCRIPTOR_H
#define DATAPORT_PRIVATE_DESCRIPTOR_H

DP_BEGIN_C_

/* dp_field_.flags */
#define DP_FIELD_REQUIRED_ 0x01
#define DP_FIELD_READ_ONLY_ 0x02
#define DP_FIELD_NOT_SAVED_ 0x04
#define DP_FIELD_XML_TEXT_ 0x08
#define DP_FIELD_XML_WRAPPED_ 0x10
#define DP_FIELD_XML_REPEATED_ 0x20
#define DP_FIELD_TYPE_NAME_ 0x40 /* no field: its key is what files call the type */

/* dp_type.traits */
#define DP_TRAIT_SIGNED_ 0x01
#define DP_TRAIT_IN_ARENA_ 0x02

/* What few fields have, kept apart so that the rest stay small. */
typedef struct dp_field_notes_ {
    const char *const *aliases; /* NULL, or a list that ends with NULL */
    const char *doc;            /* this and `member` are NULL without DP_CONFIG_DOCS */
    const char *member;
} dp_field_notes_;

typedef struct dp_field_ {
    const char *key;     /* NULL ends a type's fields */
    const dp_type *type; /* NULL for a key to ignore and for a type name */
    const dp_field_notes_ *notes;
    uint32_t offset; /* 0 for a list or dictionary, whose type holds its two offsets */
    uint8_t key_length;
    uint8_t flags;
} dp_field_;

typedef struct dp_enum_value_ {
    const char *name; /* NULL ends a list */
    uint64_t bits;    /* sign-extended */
} dp_enum_value_;

/* A type's place in its family's ancestry order: the one part of a descriptor that is in RAM. */
typedef struct dp_rank_ {
    const dp_family *family;
    uint16_t first;
    uint16_t descendants;
} dp_rank_;

/* `range` (low, high) and `initial` point at uint64_t, sign-extended and scaled, unless the type
 * is a float or a double. A string's `initial` is its text. */
typedef struct dp_scalar_info_ {
    const void *range;
    const void *initial;
    const dp_enum_value_ *values;
} dp_scalar_info_;

typedef struct dp_object_info_ {
    const dp_field_ *fields; /* without the inherited ones */
    uint32_t field_count;
} dp_object_info_;

/* Offsets are from the struct that holds the items and their count. */
typedef struct dp_list_info_ {
    uint32_t capacity; /* in an arena, the most that the count can hold */
    uint32_t items_offset;
    uint32_t count_offset;
} dp_list_info_;

typedef struct dp_accessor_info_ {
    void (*get)(const void *stored, void *shown);
    bool (*set)(void *stored, const void *shown);
    const dp_type *stored; /* NULL when the storage is not described */
} dp_accessor_info_;

typedef struct dp_variant_info_ {
    const dp_family *family;
    const char *tag;
} dp_variant_info_;

/* The most bytes that an accessor may show. */
#define DP_SHOWN_MAX_ 64

struct dp_type {
    const char *name; /* as C spells it; NULL when it has none */
    const dp_type *parent;
    dp_rank_ *rank; /* NULL for built-in and unnamed types */
    /* An array's or list's item, a dictionary's entry (an object of `key` and `value`), what an
     * accessor shows, or the base type of a reference or a polymorphic value. */
    const dp_type *item;
    /* C member names under DP_CONFIG_DOCS: {parent}, or a list's {items, count}. */
    const char *const *members;
    union {
        dp_scalar_info_ scalar;
        dp_object_info_ object;
        dp_list_info_ list;
        dp_accessor_info_ accessor;
        dp_variant_info_ variant;
    } as;
    uint32_t size;
    uint8_t align_log2;
    uint8_t kind;
    uint8_t traits;
    uint8_t detail; /* a fixed-point number's fraction bits, or the size of a list's count */
};

typedef struct dp_member_ {
    const dp_type *type;
    struct dp_pool *pool;
    bool is_abstract;
} dp_member_;

struct dp_family {
    const char *name;
    const dp_member_ *members;
    size_t count;
};

DP_END_C_

#endif
