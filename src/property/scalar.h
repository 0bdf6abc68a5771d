/* Loading, checking and storing one number, name or string. A store that fails writes nothing
 * and records a cause; the caller adds the path. Addresses need not be aligned. */
#ifndef DP_PROPERTY_SCALAR_H
#define DP_PROPERTY_SCALAR_H

#include "../core/arena.h"
#include "../number/number.h"
#include "../type/defaults.h"

/* Bool, integer, fixed point, enum, flags or float. */
DP_INLINE bool dp_type_is_number(const dp_type *type)
{
    return type->kind >= DP_KIND_BOOL && type->kind <= DP_KIND_FLOAT;
}

/* What an accessor shows, or else the type itself. */
DP_INLINE const dp_type *dp_shown_type(const dp_type *type)
{
    return type->kind == DP_KIND_ACCESSOR ? type->item : type;
}

/* For messages: "a whole number", "a list" and so on. */
const char *dp_describe_type(const dp_type *type);

/* Loading ------------------------------------------------------------------------------------- */

/* An unsigned integer of 1, 2, 4 or 8 bytes. */
uint64_t dp_get_bits(const void *data, size_t size);

DP_INLINE uint64_t dp_get_bits_inline(const void *data, size_t size)
{
#ifdef __OPTIMIZE_SIZE__
    return dp_get_bits(data, size);
#else
    union {
        uint16_t u16;
        uint32_t u32;
        uint64_t u64;
    } value;
    if (size == 4)
        return dp_memcpy(&value, data, 4), value.u32;
    if (size == 2)
        return dp_memcpy(&value, data, 2), value.u16;
    if (size == 1)
        return *(const uint8_t *)data;
    return dp_memcpy(&value, data, 8), value.u64;
#endif
}

/* Any number, sign-extended if the type is signed. A float or double gives its bit pattern. */
uint64_t dp_load_bits(const dp_type *type, const void *data);

DP_INLINE dp_integer dp_integer_of(const dp_type *type, uint64_t bits)
{
    bool negative = dp_type_is_signed(type) && bits >> 63;
    return (dp_integer){.magnitude = negative ? 0 - bits : bits, .negative = negative};
}

/* NULL is "". A char[N] that the game filled to the brim has N bytes and no NUL. */
dp_span dp_load_string(const dp_type *type, const void *data);

/* For references, arena strings and the items of arena lists. */
DP_INLINE void *dp_load_pointer(const void *data)
{
    void *pointer;
    dp_memcpy(&pointer, data, sizeof pointer);
    return pointer;
}

DP_INLINE void dp_put_pointer(void *data, const void *pointer)
{
    dp_memcpy(data, &pointer, sizeof pointer);
}

/* Where to load a dp_shown_type from: `shown`, once an accessor has filled it, or else `data`. */
const void *dp_show(const dp_type *type, const void *data, dp_shown *shown);

/* Storing numbers ----------------------------------------------------------------------------- */

/* Writes the low `size` bytes of `bits` (1, 2, 4 or 8) as an integer of that size, unchecked. */
void dp_put_bits(void *data, size_t size, uint64_t bits);

DP_INLINE void dp_put_bits_inline(void *data, size_t size, uint64_t bits)
{
#if defined(__OPTIMIZE_SIZE__) && !defined(__ARM_FEATURE_UNALIGNED)
    /* Here each memcpy below would be a call of its own. */
    dp_put_bits(data, size, bits);
#else
    if (size == 4)
        dp_memcpy(data, &(uint32_t){(uint32_t)bits}, 4);
    else if (size == 2)
        dp_memcpy(data, &(uint16_t){(uint16_t)bits}, 2);
    else if (size == 1)
        *(uint8_t *)data = (uint8_t)bits;
    else
        dp_memcpy(data, &bits, 8);
#endif
}

/* Whether `bits`, as dp_load_bits gives them, lie within the type's DP_RANGE, which it has. */
bool dp_is_in_range(const dp_type *type, uint64_t bits);

/* The checks of dp_store_integer and dp_store_float with no message, for hot loops. */
DP_INLINE bool dp_try_integer(const dp_type *type, void *data, dp_integer value)
{
    bool is_signed = dp_type_is_signed(type);
    uint64_t bits = value.negative ? 0 - value.magnitude : value.magnitude;
    uint64_t excess = value.magnitude;
    if (value.negative && excess-- == 0)
        excess = 0;
    else if (value.negative && !is_signed)
        return false;
    unsigned width = type->kind == DP_KIND_BOOL ? 1 : type->size * 8 - is_signed;
    if (excess >> (width - 1) > 1 || (type->as.scalar.range && !dp_is_in_range(type, bits)))
        return false;
    dp_put_bits_inline(data, type->size, bits);
    return true;
}

DP_INLINE bool dp_float_is_finite(size_t size, uint64_t bits)
{
    return size == 4 ? (bits >> 23 & 0xff) != 0xff : (bits >> 52 & 0x7ff) != 0x7ff;
}

DP_INLINE bool dp_try_float(const dp_type *type, void *data, uint64_t bits)
{
    if (!dp_float_is_finite(type->size, bits) ||
        (type->as.scalar.range && !dp_is_in_range(type, bits)))
        return false;
    dp_put_bits_inline(data, type->size, bits);
    return true;
}

/* Any number but a float. Fixed point takes its scaled integer. */
dp_status dp_store_integer(const dp_type *type, void *data, dp_integer value, dp_error *error);

/* The bit pattern of a float or a double, whichever the type is. */
dp_status dp_store_float(const dp_type *type, void *data, uint64_t bits, dp_error *error);

/* Any number from decimal text, such as a JSON number. Names are not tried. */
dp_status dp_store_number(const dp_type *type, void *data, dp_span text, dp_error *error);

/* The same once the text, which is only for the message, has been scanned. */
dp_status dp_store_decimal(const dp_type *type, void *data, const dp_decimal *number, dp_span text,
                           dp_error *error);

/* The same, and also true, false, an enum's name, or flags split on '|' or ',' (empty text is
 * none). Only flags are trimmed. Unless `strict`, letter case is forgiven, and so are 12.0 for an
 * integer and 1 for a bool. */
dp_status dp_store_text(const dp_type *type, void *data, dp_span text, bool strict,
                        dp_error *error);

/* The same for one name or number, never split. */
dp_status dp_store_word(const dp_type *type, void *data, dp_span text, bool strict,
                        dp_error *error);

/* Adds the flags that the text names to those already there. */
dp_status dp_add_flags(const dp_type *type, void *data, dp_span text, bool strict, dp_error *error);

/* Storing strings, and through accessors ------------------------------------------------------ */

/* Whether the text is UTF-8, has no NUL, and fits. */
dp_status dp_check_string(const dp_type *type, dp_span text, dp_error *error);

/* A char[N] has its tail zeroed. An arena string is kept at the bottom of `arena`, unless it is
 * empty; a NULL arena is DP_FULL. The text may overlap where it is going. */
dp_status dp_store_string(const dp_type *type, void *data, dp_span text, dp_arena *arena,
                          dp_error *error);

/* The same for text that is known to be UTF-8 with no NUL. */
dp_status dp_store_clean_string(const dp_type *type, void *data, dp_span text, dp_arena *arena,
                                dp_error *error);

/* Hands an accessor's setter a value that was stored, as its dp_shown_type, in `shown`. */
dp_status dp_store_shown(const dp_type *type, void *data, const dp_shown *shown, dp_error *error);

/* Any number, string or accessor from text: dp_store_text or dp_store_string, as suits. */
dp_status dp_store_scalar(const dp_type *type, void *data, dp_span text, bool strict,
                          dp_arena *arena, dp_error *error);

/* To text ------------------------------------------------------------------------------------- */

#define DP_SCALAR_TEXT_SIZE (DP_NUMBER_TEXT_MAX + 1)

/* Writes a number as its shortest decimal text, or a bool as true or false, with a NUL, and returns
 * the length. That is 0 for NaN and infinity, and for floats without DP_CONFIG_FLOATS. */
size_t dp_format_bits(const dp_type *type, uint64_t bits, char text[DP_SCALAR_TEXT_SIZE]);

/* NULL for a value that has no name. */
const char *dp_enum_name(const dp_type *type, uint64_t bits);

/* Takes the next named flag out of *bits. After NULL, what is left has no name. */
const char *dp_take_flag(const dp_type *type, uint64_t *bits);

#endif
