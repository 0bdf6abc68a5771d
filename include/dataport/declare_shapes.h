/* Describing the rest of a game's ordinary C, and other tools' ways of writing values. declare.h
 * includes these macros. A program links the code of only those shapes that it names.
 *
 *     DP_TUPLE(point, DP_FIELD(point, x), DP_FIELD(point, y));
 *     DP_STRUCT(item,
 *         DP_OPTIONAL(item, durability, has_durability),
 *         DP_BITS(item, tier, unsigned, 3),
 *         DP_ARRAY(item, resist, DP_INDEXED_BY(elements)),
 *         DP_ARENA_LIST(item, tiles, tile_count, DP_BASE64));
 */
#ifndef DATAPORT_DECLARE_SHAPES_H
#define DATAPORT_DECLARE_SHAPES_H

#include <dataport/private/build_shapes.h>

// clang-format off

/* Structs ------------------------------------------------------------------------------------- */

/* DP_STRUCT and DP_DERIVED, with a list in parentheses of the four options below:
 *     DP_STRUCT_WITH(T, (option...), field...)
 *     DP_DERIVED_WITH(T, Parent, member, (option...), field...) */
#define DP_STRUCT_WITH(T, options, ...) \
    DP_STRUCT_WITH_(T, (DP_UNPACK_ options, DP_NO_OPTION_), __VA_ARGS__, DP_LAST_FIELD_)
#define DP_DERIVED_WITH(T, Parent, member, options, ...) \
    DP_DERIVED_WITH_(T, Parent, member, (DP_UNPACK_ options, DP_NO_OPTION_), __VA_ARGS__, DP_LAST_FIELD_)

/* It is written by position, as [4, -2]. */
#define DP_AS_TUPLE (dp_FORM_, 0, TUPLE_, ~)
/* One of its fields is a DP_UNION_TAG. */
#define DP_AS_UNION (dp_FORM_, 0, UNION_, ~)
/* A scalar stands for an object that gives only the field with this key. */
#define DP_SHORTHAND(key) (dp_SHORTHAND_, 0, "" key, ~)
/* It starts as a copy of a constant. This is also an option of DP_ARRAY, and of a DP_FIELD that
 * is DP_AS a struct. */
#define DP_DEFAULT_FROM(constant) (dp_FROM_, 0, constant, ~)

#define DP_TUPLE(T, ...) DP_STRUCT_WITH(T, (DP_AS_TUPLE), __VA_ARGS__)
#define DP_UNION(T, ...) DP_STRUCT_WITH(T, (DP_AS_UNION), __VA_ARGS__)

/* Tagged unions -------------------------------------------------------------------------------
 *
 *     DP_CASES(effect,
 *         DP_CASE(effect, HEAL, DP_FIELD_IN(effect, as.heal, amount)),
 *         DP_CASE(effect, SAY, DP_FIELD_IN(effect, as, line)));
 *     DP_UNION(effect, DP_UNION_TAG(effect, kind, effect_kinds), DP_FIELD(effect, chance));
 */

/* It goes before the union. A value of the tag that has no fields needs no case. */
#define DP_CASES(T, ...) \
    DP_DECLARE(T); \
    static const dp_case_ dp_cases_##T[] = {__VA_ARGS__, {NULL, 0}}

/* DP_CASE(T, constant, field...): the fields that T has while its tag is `constant`. */
#define DP_CASE DP_CASE_

/* DP_UNION_TAG(T, member, names, option...): a closed enum. Changing it starts the new case. */
#define DP_UNION_TAG(T, member, ...) DP_UNION_TAG_(T, member, __VA_ARGS__, DP_NO_OPTION_)

/* Fields -------------------------------------------------------------------------------------- */

/* DP_FIELD_IN(T, outer, member, option...): the DP_FIELD `outer.member`, with the key "member". */
#define DP_FIELD_IN(T, outer, ...) DP_FIELD_IN_(T, outer, __VA_ARGS__, DP_KEY(DP_NAME_OF_(__VA_ARGS__)))

/* DP_BITS(T, member, Declared, width, option...): the bit-field `Declared member : width`. */
#define DP_BITS(T, member, Declared, ...) DP_BITS_(T, member, Declared, __VA_ARGS__, DP_NO_OPTION_)

/* A member that may be absent. The options describe its value. What says that it is present is:
 *     DP_OPTIONAL(T, member, has, option...)              a bool, or an integer that is not zero
 *     DP_OPTIONAL_FLAG(T, member, flags, mask, option...) a bit of an integer
 *     DP_OPTIONAL_BIT(T, member, has, option...)          a bit-field of one bit */
#define DP_OPTIONAL(T, member, ...) DP_OPTIONAL_(T, member, __VA_ARGS__, DP_NO_OPTION_)
#define DP_OPTIONAL_FLAG(T, member, flags, ...) \
    DP_OPTIONAL_FLAG_(T, member, flags, __VA_ARGS__, DP_NO_OPTION_)
#define DP_OPTIONAL_BIT(T, member, ...) DP_OPTIONAL_BIT_(T, member, __VA_ARGS__, DP_NO_OPTION_)

/* Options of an array or a list itself -------------------------------------------------------- */

/* A DP_ARRAY whose items are written under the names of their indexes. */
#define DP_INDEXED_BY(names) (dp_FORM_, 0, INDEXED_, dp_enum_names_##names)
/* Numbers that are written as the base64 of their little-endian bytes. */
#define DP_BASE64 (dp_FORM_, 0, BASE64_, NULL)

/* Options that say what a value is ------------------------------------------------------------ */

/* A DP_ENUM that refuses an integer with no name. */
#define DP_CLOSED_ENUM(names) (dp_KIND_, 0, DP_CLOSED_ENUM_, names)
/* A string that holds any value, as compact JSON. Null is the empty string. */
#define DP_RAW (dp_KIND_, 0, DP_RAW_, ~)
/* Beside DP_POLYMORPHIC: the type of a new value that has no tag. */
#define DP_DEFAULT_TYPE(T) (dp_UNTAGGED_, 0, DP_TYPE(T), ~)
/* Beside DP_POLYMORPHIC: a value whose tag is unknown is skipped, and dropped from its list. */
#define DP_SKIP_UNKNOWN_TYPES (dp_SKIPS_, 0, &dp_skipping_adapter_, ~)

// clang-format on

#endif
