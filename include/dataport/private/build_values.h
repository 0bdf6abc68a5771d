/* Building the descriptor of one value. `v` is an lvalue of its C type, never evaluated, and `o`
 * its options. A macro named for a kind gives the inside of a dp_type initialiser. */
#ifndef DATAPORT_PRIVATE_BUILD_VALUES_H
#define DATAPORT_PRIVATE_BUILD_VALUES_H

#include <dataport/config.h>
#include <dataport/private/options.h>

#if defined(__GNUC__) && !defined(__clang__) && __INCLUDE_LEVEL__ > 0
#pragma GCC system_header
#endif

// clang-format off

#define DP_UNNAMED_(...) (&(const dp_type){__VA_ARGS__})
#define DP_SHAPING_(...) .shaping = &(const dp_shaping_){__VA_ARGS__}
#define DP_NO_SHAPING_(...) .shaping = NULL
#define DP_LOG2_(n) (((n) > 1) + ((n) > 2) + ((n) > 4) + ((n) > 8) + ((n) > 16) + ((n) > 32) + \
                     ((n) > 64) + ((n) > 128) + ((n) > 256) + ((n) > 512) + ((n) > 1024) + ((n) > 2048))
#define DP_SIZE_OF_(T) .size = sizeof(T), .align_log2 = DP_LOG2_(_Alignof(T))

/* What C can tell about a member ---------------------------------------------------------------*/

#define DP_DEDUCE_(v) _Generic((v), \
    _Bool: DP_KIND_BOOL, float: DP_KIND_FLOAT, double: DP_KIND_FLOAT, \
    char *: DP_KIND_STRING, const char *: DP_KIND_STRING, char: DP_KIND_INTEGER, \
    signed char: DP_KIND_INTEGER, unsigned char: DP_KIND_INTEGER, \
    short: DP_KIND_INTEGER, unsigned short: DP_KIND_INTEGER, \
    int: DP_KIND_INTEGER, unsigned: DP_KIND_INTEGER, \
    long: DP_KIND_INTEGER, unsigned long: DP_KIND_INTEGER, \
    long long: DP_KIND_INTEGER, unsigned long long: DP_KIND_INTEGER, default: DP_KIND_OPAQUE)
#define DP_IS_SIGNED_(v) _Generic((v), char: (char)-1 < 1, \
    signed char: 1, short: 1, int: 1, long: 1, long long: 1, default: 0)
#define DP_IS_(v, T) _Generic(&(v), T *: 1, T const *: 1, T volatile *: 1, T const volatile *: 1, default: 0)
#define DP_IS_TEXT_POINTER_(v) (DP_IS_(v, const char *) || DP_IS_(v, char *))

/* Beside a `void *`, ?: gives a void with the qualifiers of what the other pointer points at. An
 * array of const char has none of its own, so its first character stands for it. */
#define DP_IS_CONST_(v) _Generic(1 ? (void *)"" : _Generic((v), default: &(v), \
        const char *: _Generic(&(v), const char **: (char *)0, default: (const char *)0)), \
    const void *: 1, const volatile void *: 1, default: 0)
#define DP_BY_SIZE_(size, prefix) (size == 4 ? DP_TYPE(prefix##32_t) : DP_TYPE(prefix##64_t))

/* The shared descriptor of a built-in type, or NULL. */
#define DP_BUILT_IN_(v) _Generic((v), \
    _Bool: DP_TYPE(bool), float: DP_TYPE(float), double: DP_TYPE(double), \
    char *: DP_CHARS_OR_TEXT_(v), const char *: DP_CHARS_OR_TEXT_(v), \
    char: (char)-1 < 1 ? DP_TYPE(int8_t) : DP_TYPE(uint8_t), \
    signed char: DP_TYPE(int8_t), unsigned char: DP_TYPE(uint8_t), \
    short: DP_TYPE(int16_t), unsigned short: DP_TYPE(uint16_t), \
    int: DP_TYPE(int32_t), unsigned: DP_TYPE(uint32_t), \
    long: DP_BY_SIZE_(sizeof(long), int), unsigned long: DP_BY_SIZE_(sizeof(long), uint), \
    long long: DP_TYPE(int64_t), unsigned long long: DP_TYPE(uint64_t), default: NULL)
#define DP_CHARS_OR_TEXT_(v) \
    (DP_IS_TEXT_POINTER_(v) ? DP_TYPE(dp_text) : DP_UNNAMED_(.size = sizeof(v), .kind = DP_KIND_STRING))

/* Bounds and defaults ------------------------------------------------------------------------- */

#define DP_NUMBER_(x) _Generic((x), char *: 0, const char *: 0, default: (x))
#define DP_STRING_(x) _Generic((x), char *: (x), const char *: (x), default: NULL)
#define DP_IS_STRING_(x) _Generic((x), char *: 1, const char *: 1, default: 0)
#define DP_IS_REAL_(x) _Generic((x), float: 1, double: 1, long double: 1, default: 0)
#define DP_POWER_(bits) ((double)(1ull << (bits) / 2) * (double)(1ull << ((bits) + 1) / 2))

/* An integer constant never passes through a double. A real one rounds to nearest, ties to even.
 * Every branch must be a valid constant, so each is fed zero unless it is the one taken. */
#define DP_SCALED_(v, x, bits) (DP_IS_REAL_(x) \
    ? DP_ROUND_((DP_IS_REAL_(v) ? 0.0 : (double)(x)) * DP_POWER_(bits)) \
    : (uint64_t)_Generic((x), float: 0, double: 0, long double: 0, default: (x)) \
          << (bits) / 2 << ((bits) + 1) / 2)
#define DP_ROUND_(y) ((y) < 0 ? 0 - DP_ROUND_UNSIGNED_(-(y)) : DP_ROUND_UNSIGNED_(y))
#define DP_ROUND_UNSIGNED_(y) ((y) >= 0x1p64 ? UINT64_MAX : (y) >= 0x1p52 ? (uint64_t)(y) \
                               : (uint64_t)(double)((double)((y) + 0x1p52) - 0x1p52))

/* C has no static assertion on reals, so a constant that must not compile is divided by zero.
 * GNU C can assert on those that it works out early, and so give the reason. */
#ifdef __GNUC__
#define DP_REFUSE_UNLESS_(condition, message) (__extension__(__builtin_constant_p(condition) \
    ? DP_CHECK_(__builtin_constant_p(condition) ? (condition) : 1, message) : DP_DIVIDE_BY_(condition)))
#else
#define DP_REFUSE_UNLESS_(condition, message) DP_DIVIDE_BY_(condition)
#endif
#define DP_DIVIDE_BY_(condition) (1u / (unsigned)(condition) - 1u)
#define DP_FITS_(v, x, bits) (DP_IS_REAL_(v) || \
    ((double)(x) * DP_POWER_(bits) + 0.5 >= -DP_IS_SIGNED_(v) * DP_TOP_(v) && \
     (double)(x) * DP_POWER_(bits) <= DP_TOP_(v) - 0.5))
#define DP_TOP_(v) DP_POWER_(_Generic((v), _Bool: 1, \
    default: (sizeof(v) < 8 ? sizeof(v) : 8) * 8 - DP_IS_SIGNED_(v)))

#define DP_BOUNDS_(v, bits, low, high) _Generic((v), \
    float: (const float[]){(float)(low), (float)(high)}, \
    double: (const double[]){(double)(low), (double)(high)}, \
    default: (const uint64_t[]){DP_SCALED_(v, low, bits), DP_SCALED_(v, high, bits) + \
        DP_REFUSE_UNLESS_(DP_FITS_(v, low, bits) && DP_FITS_(v, high, bits) && \
                          (double)(low) <= (double)(high), \
                          "the range is backwards, or the member cannot hold it")})
#define DP_INITIAL_(v, bits, x, o) _Generic((v), char *: DP_STRING_(x), const char *: DP_STRING_(x), \
    float: &(const float){(float)DP_NUMBER_(x)}, double: &(const double){(double)DP_NUMBER_(x)}, \
    default: &(const uint64_t){DP_SCALED_(v, DP_NUMBER_(x), bits) + DP_REFUSE_UNLESS_( \
        DP_FITS_(v, DP_NUMBER_(x), bits) && \
        (double)DP_NUMBER_(x) >= (double)DP_GET_(dp_RANGE_, o, DP_NUMBER_(x)) && \
        (double)DP_NUMBER_(x) <= (double)DP_GET2_(dp_RANGE_, o, DP_NUMBER_(x)), \
        "the default is outside the range, or the member cannot hold it")})

#define DP_NO_RULE_(...) NULL
#define DP_SCALAR_(v, o, bits, value_kind, names, check) \
    .as.scalar = { \
        DP_IF_(DP_HAS_(dp_RANGE_, o))(DP_BOUNDS_, DP_NO_RULE_)( \
            v, bits, DP_GET_(dp_RANGE_, o, 0), DP_GET2_(dp_RANGE_, o, 0)), \
        DP_IF_(DP_HAS_(dp_DEFAULT_, o))(DP_INITIAL_, DP_NO_RULE_)(v, bits, DP_GET_(dp_DEFAULT_, o, 0), o), \
        names}, \
    .size = sizeof(v) + check + DP_CHECK_RULES_(v, o, DP_GET_(dp_DEFAULT_, o, 0)), \
    .align_log2 = DP_DEDUCE_(v) == DP_KIND_STRING && !DP_IS_TEXT_POINTER_(v) ? 0 : DP_LOG2_(sizeof(v)), \
    .kind = value_kind, .detail = bits, \
    .traits = DP_IS_SIGNED_(v) * DP_TRAIT_SIGNED_ + DP_IS_TEXT_POINTER_(v) * DP_TRAIT_IN_ARENA_
#define DP_CHECK_RULES_(v, o, x) \
    DP_CHECK_(DP_TALLY_(dp_KIND_, o) <= 1, "a member has one kind") + \
    DP_CHECK_(!DP_HAS_(dp_RANGE_, o) || DP_DEDUCE_(v) != DP_KIND_STRING, "a string has no range") + \
    DP_CHECK_(!DP_HAS_(dp_DEFAULT_, o) || DP_IS_STRING_(x) == (DP_DEDUCE_(v) == DP_KIND_STRING), \
              "the default does not suit the member") + \
    DP_CHECK_(!DP_IS_STRING_(x) || DP_IS_TEXT_POINTER_(v) || sizeof(x) <= sizeof(v), \
              "the default is longer than the member")

/* The kinds ----------------------------------------------------------------------------------- */

#define DP_CHECK_DEDUCED_(v) DP_CHECK_(DP_DEDUCE_(v) != DP_KIND_OPAQUE, \
    "say what this member is: DP_AS, DP_REFERENCE, DP_ARRAY or the like")
#define DP_CHECK_INTEGER_(v) DP_CHECK_(DP_DEDUCE_(v) == DP_KIND_INTEGER, "the member must be an integer")
#define DP_CHECK_NO_RULES_(o) DP_CHECK_(!DP_HAS_(dp_RANGE_, o) && !DP_HAS_(dp_DEFAULT_, o), \
    "a range or default belongs on a number or string, or on the type that DP_AS names")

#define DP_DEDUCED_(v, o, unused) DP_SCALAR_(v, o, 0, DP_DEDUCE_(v), NULL, DP_CHECK_DEDUCED_(v))
#define DP_FIXED_(v, o, bits) DP_SCALAR_(v, o, (bits), DP_KIND_FIXED, NULL, DP_CHECK_INTEGER_(v) + \
    DP_CHECK_((bits) <= sizeof(v) * 8, "more fraction bits than the member has"))
#define DP_ENUM_(v, o, names) \
    DP_SCALAR_(v, o, 0, DP_KIND_ENUM, dp_enum_names_##names, DP_CHECK_INTEGER_(v))
#define DP_FLAGS_(v, o, names) \
    DP_SCALAR_(v, o, 0, DP_KIND_FLAGS, dp_enum_names_##names, DP_CHECK_INTEGER_(v) + \
        DP_CHECK_(!DP_HAS_(dp_RANGE_, o), "flags have no range"))

#define DP_REFERENCE_(v, o, T) \
    .item = DP_TYPE(T), .kind = DP_KIND_REFERENCE, .align_log2 = DP_LOG2_(sizeof(void *)), \
    .size = sizeof(v) + DP_CHECK_NO_RULES_(o) + \
        DP_CHECK_(DP_IS_(v, const T *), "a reference is a pointer to const")

#define DP_POLYMORPHIC_(v, o, choice) \
    DP_POLYMORPHIC_OF_(v, o, DP_FIRST_ choice, DP_SECOND_ choice)
#define DP_POLYMORPHIC_OF_(v, o, Base, family) \
    .item = DP_TYPE(Base), .as.variant = {&family, DP_GET_(dp_TAG_, o, "_type")}, \
    DP_IF_(DP_HAS_(dp_UNTAGGED_, o))(DP_SHAPING_, DP_IF_(DP_HAS_(dp_SKIPS_, o))(DP_SHAPING_, DP_NO_SHAPING_))( \
        .adapter = DP_GET_(dp_SKIPS_, o, NULL), .with.untagged = DP_GET_(dp_UNTAGGED_, o, NULL)), \
    .kind = DP_KIND_POLYMORPHIC, .align_log2 = DP_LOG2_(sizeof(void *)), \
    .size = sizeof(v) + DP_CHECK_NO_RULES_(o) + \
        DP_CHECK_(_Generic((v).data, const Base *: 1, default: 0) && DP_IS_SECOND_POINTER_(v), \
                  "a polymorphic member is a DP_VARIANT of its base")
#define DP_IS_SECOND_POINTER_(v) \
    (_Generic((v).type, const dp_type *: 1, default: 0) && sizeof(v) == 2 * sizeof(void *))

#define DP_DIRECT_(v, o) DP_DIRECT_AS_(DP_GET_(dp_KIND_, o, DP_DEDUCED_), v, o, DP_GET2_(dp_KIND_, o, ~))
#define DP_DIRECT_AS_(build, v, o, argument) build(v, o, argument)

#define DP_INDIRECT_(v, o) DP_INDIRECT_BY_(v, o, DP_GET_(dp_THROUGH_, o, ~))
#define DP_INDIRECT_BY_(v, o, name) \
    .item = DP_UNNAMED_(DP_DIRECT_(*(DP_JOIN_(dp_shown_, name) *)0, o)), \
    .as.accessor = {DP_JOIN_(dp_getter_, name), DP_JOIN_(dp_setter_, name), \
        DP_IF_(DP_HAS_(dp_STORED_, o))(DP_STORED_DECLARED_, DP_STORED_BUILT_IN_)(v, DP_GET_(dp_STORED_, o, ~))}, \
    .kind = DP_KIND_ACCESSOR, .align_log2 = DP_LOG2_(_Alignof(DP_JOIN_(dp_stored_, name))), \
    .size = sizeof(v) + \
        DP_CHECK_(DP_IS_(v, DP_JOIN_(dp_stored_, name)), "the accessor is for another type") + \
        DP_CHECK_(DP_DEDUCE_(*(DP_JOIN_(dp_shown_, name) *)0) != DP_KIND_OPAQUE, \
                  "an accessor shows a scalar or a string") + \
        DP_CHECK_(sizeof(DP_JOIN_(dp_shown_, name)) <= DP_SHOWN_MAX_, "an accessor shows at most 64 bytes")
#define DP_STORED_DECLARED_(v, T) (DP_TYPE(T) + DP_CHECK_(DP_IS_(v, T), "the member has another type"))
#define DP_STORED_BUILT_IN_(v, unused) DP_BUILT_IN_(v)

#define DP_ACCESSOR_(name, Stored, getting, setting) \
    typedef Stored dp_stored_##name; \
    static void dp_getter_##name(const void *dp_object, void *dp_view) \
    { \
        const dp_stored_##name *dp_stored = (const dp_stored_##name *)dp_object; \
        getting; \
    } \
    static bool dp_setter_##name(void *dp_object, const void *dp_view) \
    { \
        dp_stored_##name *dp_stored = dp_object; \
        return setting; \
    } \
    struct dp_type

/* The inside of the initialiser, for any value. */
#define DP_VALUE_(v, o) DP_IF_(DP_HAS_(dp_THROUGH_, o))(DP_INDIRECT_, DP_DIRECT_)(v, o)

/* A pointer to the descriptor: a declared one, a shared built-in one, or else one of its own. */
#define DP_TYPE_FOR_(v, o) \
    DP_IF_(DP_HAS_(dp_AS_, o))(DP_TYPE_DECLARED_, DP_IF_(DP_HAS_(dp_KIND_, o))(DP_TYPE_OWN_, \
    DP_IF_(DP_HAS_(dp_THROUGH_, o))(DP_TYPE_OWN_, DP_IF_(DP_HAS_(dp_RANGE_, o))(DP_TYPE_OWN_, \
    DP_IF_(DP_HAS_(dp_DEFAULT_, o))(DP_TYPE_OWN_, DP_TYPE_SHARED_)))))(v, o)
#define DP_TYPE_DECLARED_(v, o) (DP_STORED_DECLARED_(v, DP_GET_(dp_AS_, o, ~)) + DP_CHECK_NO_RULES_(o) + \
    DP_CHECK_(!DP_HAS_(dp_KIND_, o) && !DP_HAS_(dp_THROUGH_, o), "DP_AS already says what the member is"))
#define DP_TYPE_OWN_(v, o) DP_UNNAMED_(DP_VALUE_(v, o))
#define DP_TYPE_SHARED_(v, o) ((const dp_type *)DP_BUILT_IN_(v) + DP_CHECK_DEDUCED_(v))

// clang-format on

#endif
