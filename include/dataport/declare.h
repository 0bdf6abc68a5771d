/* Describing types, one line a field. These macros are for C files, at file scope; type.h
 * includes them. A member that does not suit its description fails to compile.
 *
 *     DP_ENUM_NAMES(hulls, DP_VALUE(CORVETTE, "corvette"), DP_VALUE(CRUISER, "cruiser"));
 *     DP_STRUCT(ship,
 *         DP_FIELD(ship, speed, DP_KEY("max-speed"), DP_RANGE(0, 400), DP_DEFAULT(120)),
 *         DP_FIELD(ship, hull, DP_ENUM(hulls)),
 *         DP_FIELD(ship, position, DP_AS(vec)),
 *         DP_LIST(ship, guns, gun_count, DP_REFERENCE(weapon)));
 */
#ifndef DATAPORT_DECLARE_H
#define DATAPORT_DECLARE_H

#include <dataport/declare_shapes.h>
#include <dataport/private/build_types.h>
#include <dataport/type.h>

// clang-format off

/* Types --------------------------------------------------------------------------------------- */

/* DP_STRUCT(T, field...) */
#define DP_STRUCT(...) DP_STRUCT_(__VA_ARGS__, DP_LAST_FIELD_)

/* DP_DERIVED(T, Parent, member, field...): `member` is T's first, and a Parent. */
#define DP_DERIVED(T, Parent, ...) DP_DERIVED_(T, Parent, __VA_ARGS__, DP_LAST_FIELD_)

/* A type with an identity and a size, and nothing to read or write. */
#define DP_OPAQUE(T) DP_NAMED_(T, DP_SIZE_OF_(T), .kind = DP_KIND_OPAQUE)

/* Types that are one value and not an object: for lone variables, and for collections of
 * collections. Each takes the arguments of the field macro that it resembles, less the member
 * where T is the value itself. */
#define DP_VALUE_TYPE(...) DP_VALUE_TYPE_(__VA_ARGS__, DP_NO_OPTION_)
#define DP_ARRAY_TYPE(...) DP_ARRAY_TYPE_(__VA_ARGS__, DP_NO_OPTION_)
#define DP_LIST_TYPE(T, ...) DP_LIST_TYPE_(T, dp_INLINE_, __VA_ARGS__, DP_NO_OPTION_)
#define DP_ARENA_LIST_TYPE(T, ...) DP_LIST_TYPE_(T, dp_ARENA_, __VA_ARGS__, DP_NO_OPTION_)
#define DP_DICT_TYPE(T, ...) DP_DICT_TYPE_(T, dp_INLINE_, __VA_ARGS__, DP_NO_OPTION_)
#define DP_ARENA_DICT_TYPE(T, ...) DP_DICT_TYPE_(T, dp_ARENA_, __VA_ARGS__, DP_NO_OPTION_)

/* The names of an enum's values or of flag bits, for DP_ENUM and DP_FLAGS. */
#define DP_ENUM_NAMES(names, ...) \
    DP_DECLARE_ENUM_NAMES(names); \
    const dp_enum_value_ dp_enum_names_##names[] = {__VA_ARGS__, {NULL, 0}}
#define DP_VALUE(constant, name) {"" name, (uint64_t)(constant)}
#define DP_DECLARE_ENUM_NAMES(names) extern const dp_enum_value_ dp_enum_names_##names[]

/* A getter and a setter, for DP_THROUGH in the same file, that show a Stored as a scalar:
 *     Shown get(const Stored *stored);
 *     bool set(Stored *stored, Shown shown);
 * A setter may refuse by returning false, with *stored as it was. It touches only *stored and
 * keeps no pointer. */
#define DP_ACCESSOR(name, Stored, Shown, get, set) \
    typedef Shown dp_shown_##name; \
    DP_ACCESSOR_(name, Stored, *(dp_shown_##name *)dp_view = get(dp_stored), \
                 set(dp_stored, *(const dp_shown_##name *)dp_view))

/* The same for text of up to `size` bytes (64 at most), its NUL included:
 *     void get(const Stored *stored, char *text);
 *     bool set(Stored *stored, const char *text); */
#define DP_TEXT_ACCESSOR(name, Stored, size, get, set) \
    typedef char dp_shown_##name[size]; \
    DP_ACCESSOR_(name, Stored, get(dp_stored, (char *)dp_view), set(dp_stored, (const char *)dp_view))

/* Fields -------------------------------------------------------------------------------------- */

/* DP_FIELD(T, member, option...). A bool, integer, float, double, char[N] or `const char *` needs
 * no option. A const member is DP_NOT_EDITABLE. */
#define DP_FIELD(T, ...) DP_FIELD_(T, __VA_ARGS__, DP_NO_OPTION_)

/* DP_ARRAY(T, member, option...): an array that always has all its items. */
#define DP_ARRAY(T, ...) DP_ARRAY_(T, __VA_ARGS__, DP_NO_OPTION_)

/* DP_LIST(T, items, count, option...): an array, and an integer that says how much is in use.
 * In the arena form `items` is a pointer, and what it points to is constant to the game. */
#define DP_LIST(T, ...) DP_LIST_FIELD_(T, dp_INLINE_, __VA_ARGS__, DP_NO_OPTION_)
#define DP_ARENA_LIST(T, ...) DP_LIST_FIELD_(T, dp_ARENA_, __VA_ARGS__, DP_NO_OPTION_)

/* DP_DICT(T, entries, count, Entry, option...): a list of Entry, a struct with a string `key` and
 * a `value`, in insertion order. */
#define DP_DICT(T, ...) DP_DICT_FIELD_(T, dp_INLINE_, __VA_ARGS__, DP_NO_OPTION_)
#define DP_ARENA_DICT(T, ...) DP_DICT_FIELD_(T, dp_ARENA_, __VA_ARGS__, DP_NO_OPTION_)

/* Keys that a file may have, to be skipped with their values. */
#define DP_IGNORE(...) DP_IGNORE_(__VA_ARGS__, NULL)

/* What files call the type, when that is not its C name. It goes before the fields. */
#define DP_TYPE_NAME(name) {.key = "" name, .flags = DP_FIELD_TYPE_NAME_}

/* A check across the struct's fields, listed among them. Derived types inherit it.
 *     const char *check(const void *value);    NULL, or why the value is refused
 * Reading, mounting, the console and dp_staging_commit run it on a copy, and fail with
 * DP_BAD_VALUE. The calls that set one property do not. */
#define DP_CHECK_FIELDS(function) {.key = "", .flags = DP_FIELD_TYPE_NAME_ | DP_FIELD_CROSS_CHECK_, \
    .notes = &(const dp_cross_check_[]){{.check = function}}->notes}

/* Options that say what a value is. In a collection they describe each item. ------------------- */

/* A type that has its own description. Ranges and defaults go there. */
#define DP_AS(T) (dp_AS_, 0, T, ~)
/* An integer that holds a real number times 2 to the power `fraction_bits`. */
#define DP_FIXED(fraction_bits) (dp_KIND_, 0, DP_FIXED_, fraction_bits)
/* An integer or C enum of any width, written by name. */
#define DP_ENUM(names) (dp_KIND_, 0, DP_ENUM_, names)
#define DP_FLAGS(names) (dp_KIND_, 0, DP_FLAGS_, names)
/* A `const T *` to a definition, written as its name. */
#define DP_REFERENCE(T) (dp_KIND_, 0, DP_REFERENCE_, T)
/* A DP_VARIANT(Base) that holds any member of `family` that is a Base. */
#define DP_POLYMORPHIC(Base, family) (dp_KIND_, 0, DP_POLYMORPHIC_, (Base, family))
/* The key that names a polymorphic value's type, in place of "_type". */
#define DP_TAG(key) (dp_TAG_, 0, "" key, ~)
/* Shows the member through an accessor; the other options then describe what is shown. */
#define DP_THROUGH(accessor) (dp_THROUGH_, 0, accessor, ~)
/* Describes an accessor's storage when that is no built-in type, so that it can be baked. */
#define DP_STORED_AS(T) (dp_STORED_, 0, T, ~)
/* Both ends are allowed. They are in real units, and are rounded to the value's type. */
#define DP_RANGE(low, high) (dp_RANGE_, 0, low, high)
/* A number or a string literal. Without one a value starts as zero or empty, or at the end of its
 * range that is nearest to zero. */
#define DP_DEFAULT(value) (dp_DEFAULT_, 0, value, ~)

/* Options of the field itself ----------------------------------------------------------------- */

#define DP_KEY(key) (dp_KEY_, 0, "" key, ~)
/* Other keys that reading accepts. */
#define DP_ALIASES(...) (dp_ALIASES_, 0, (__VA_ARGS__), ~)
#define DP_DOC(text) (dp_DOC_, 0, "" text, ~)
/* What a number measures, such as "rpm", for menus and editors. Files do not have it. */
#define DP_UNIT(text) (dp_UNIT_, 0, "" text, ~)
/* A file must give it. */
#define DP_REQUIRED (dp_FLAG_, DP_FIELD_REQUIRED_, ~, ~)
/* Files may set it; properties and the console may not. */
#define DP_NOT_EDITABLE (dp_FLAG_, DP_FIELD_READ_ONLY_, ~, ~)
/* Writing leaves it out. */
#define DP_NOT_SAVED (dp_FLAG_, DP_FIELD_NOT_SAVED_, ~, ~)
/* It is set and saved, but the console and the debugger never show it. */
#define DP_SECRET (dp_FLAG_, DP_FIELD_SECRET_, ~, ~)
/* The console's `defaults` leaves it alone, as suits a calibration. */
#define DP_KEPT (dp_FLAG_, DP_FIELD_KEPT_, ~, ~)
/* In XML it takes the text beside its object's attributes. */
#define DP_XML_TEXT (dp_FLAG_, DP_FIELD_XML_TEXT_, ~, ~)
/* In XML the element that names this list always wraps its items, or is always one item. */
#define DP_XML_WRAPPED (dp_FLAG_, DP_FIELD_XML_WRAPPED_, ~, ~)
#define DP_XML_REPEATED (dp_FLAG_, DP_FIELD_XML_REPEATED_, ~, ~)

// clang-format on

#endif
