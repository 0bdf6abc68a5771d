/* What each kind of value is. Code asks here, or switches on a shape, a storage or a kind with no
 * default, so that the compiler finds what a new one has left out. Their order means nothing. */
#ifndef DP_TYPE_KINDS_H
#define DP_TYPE_KINDS_H

#include <dataport/type.h>

#include "../core/base.h"

/* How a value looks in files and paths. */
typedef enum dp_shape {
    DP_SHAPE_SCALAR,   /* it has no children */
    DP_SHAPE_OBJECT,   /* fields, by key */
    DP_SHAPE_SEQUENCE, /* items, by index */
    DP_SHAPE_MAP,      /* values, by keys that the data gives */
    DP_SHAPE_MAYBE     /* null, or one value that has no key of its own */
} dp_shape;

/* How it lies in memory. */
typedef enum dp_storage {
    DP_STORAGE_BYTES,    /* that nothing describes */
    DP_STORAGE_NUMBER,   /* of 1, 2, 4 or 8 bytes */
    DP_STORAGE_TEXT,     /* a char[N], or a pointer into an arena */
    DP_STORAGE_POINTER,  /* to what it does not own */
    DP_STORAGE_ACCESSOR, /* behind a getter and a setter */
    DP_STORAGE_VARIANT,  /* a pointer to an object that it owns, and that one's type */
    DP_STORAGE_MEMBERS,  /* of a struct */
    DP_STORAGE_ITEMS,    /* all of an array's */
    DP_STORAGE_FLAGGED,  /* a value, and a flag beside it */
    DP_STORAGE_COUNTED   /* a count, and items in place or in an arena */
} dp_storage;

/* The kind, its shape, its storage, what a message calls it, and what `types` does. */
#define DP_KIND_TABLE(X, with) \
    X(with, OPAQUE, SCALAR, BYTES, "an opaque value", "opaque") \
    X(with, BOOL, SCALAR, NUMBER, "true or false", "bool") \
    X(with, INTEGER, SCALAR, NUMBER, "a whole number", "integer") \
    X(with, FIXED, SCALAR, NUMBER, "a number", "fixed") \
    X(with, ENUM, SCALAR, NUMBER, "a name", "enum") \
    X(with, FLAGS, SCALAR, NUMBER, "a list of flags", "flags") \
    X(with, FLOAT, SCALAR, NUMBER, "a number", "float") \
    X(with, STRING, SCALAR, TEXT, "a string", "string") \
    X(with, REFERENCE, SCALAR, POINTER, "the name of a definition", "reference to ") \
    X(with, ACCESSOR, SCALAR, ACCESSOR, NULL, "") \
    X(with, POLYMORPHIC, OBJECT, VARIANT, "an object", "any ") \
    X(with, OBJECT, OBJECT, MEMBERS, "an object", "object") \
    X(with, ARRAY, SEQUENCE, ITEMS, "a list", "array of ") \
    X(with, LIST, SEQUENCE, COUNTED, "a list", "list of ") \
    X(with, OPTIONAL, MAYBE, FLAGGED, "an optional value", "optional ") \
    X(with, DICT, MAP, COUNTED, "a dictionary", "dictionary of ")

/* Sets of kinds, with a bit for each. They are constants, so a test reads no table. */
#define DP_KINDS(kind) (1u << DP_KIND_##kind)
#define DP_KINDS_SHAPED(shape) (0u DP_KIND_TABLE(DP_IF_SHAPED, DP_SHAPE_##shape))
#define DP_KINDS_STORED(storage) (0u DP_KIND_TABLE(DP_IF_STORED, DP_STORAGE_##storage))
#define DP_IF_SHAPED(wanted, kind, shape, ...) | (DP_SHAPE_##shape - (wanted) ? 0 : DP_KINDS(kind))
#define DP_IF_STORED(wanted, kind, shape, storage, ...) \
    | (DP_STORAGE_##storage - (wanted) ? 0 : DP_KINDS(kind))

DP_INLINE bool dp_type_is_among(const dp_type *type, unsigned kinds)
{
    return kinds >> type->kind & 1;
}

DP_INLINE dp_kind dp_kind_of(const dp_type *type)
{
    return (dp_kind)type->kind;
}

#define DP_SHAPE_CASE(with, kind, shape, ...) \
    case DP_KIND_##kind: \
        return DP_SHAPE_##shape;
#define DP_STORAGE_CASE(with, kind, shape, storage, ...) \
    case DP_KIND_##kind: \
        return DP_STORAGE_##storage;

// NOLINTBEGIN(bugprone-branch-clone): kinds share shapes
DP_INLINE dp_shape dp_shape_of(const dp_type *type)
{
    switch (dp_kind_of(type)) {
        DP_KIND_TABLE(DP_SHAPE_CASE, ~)
    }
    return DP_SHAPE_SCALAR;
}

DP_INLINE dp_storage dp_storage_of(const dp_type *type)
{
    switch (dp_kind_of(type)) {
        DP_KIND_TABLE(DP_STORAGE_CASE, ~)
    }
    return DP_STORAGE_BYTES;
}
// NOLINTEND(bugprone-branch-clone)

#define dp_type_is_scalar(type) dp_type_is_among(type, DP_KINDS_SHAPED(SCALAR))
#define dp_type_is_sequence(type) dp_type_is_among(type, DP_KINDS_SHAPED(SEQUENCE))
#define dp_type_is_collection(type) \
    dp_type_is_among(type, DP_KINDS_SHAPED(SEQUENCE) | DP_KINDS_SHAPED(MAP))
#define dp_type_is_number(type) dp_type_is_among(type, DP_KINDS_STORED(NUMBER))
#define dp_type_is_counted(type) dp_type_is_among(type, DP_KINDS_STORED(COUNTED))
/* Whether its parts lie at fixed places in its own bytes. */
#define dp_type_is_divisible(type) \
    dp_type_is_among(type, DP_KINDS_STORED(MEMBERS) | DP_KINDS_STORED(ITEMS))

#define DP_NUMBERS_AND_TEXT (DP_KINDS_STORED(NUMBER) | DP_KINDS_STORED(TEXT))
#define dp_type_is_number_or_text(type) dp_type_is_among(type, DP_NUMBERS_AND_TEXT)

#endif
