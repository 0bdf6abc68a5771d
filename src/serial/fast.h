/* Fast paths that text formats take for the usual key and the usual value, straight from the
 * window. Each one declines whatever is unusual or wrong, having changed nothing that matters, and
 * the general path then reads the same text: so every rule and every message lives only there. */
#ifndef DP_SERIAL_FAST_H
#define DP_SERIAL_FAST_H

#include <float.h>

#include "../core/scan.h"
#include "../property/store.h"
#include "frames.h"

/* Numbers of a few digits, spelled as JSON asks, from text straight into a field. Each call returns
 * the byte after what it took, which is no digit, or NULL for anything else. */
#if DP_FAST_READING

/* How many bytes a call may look at. */
#define DP_SHORT_NUMBER_SPAN 16

/* Seven digits are exact in a float. */
#define DP_SHORT_DIGITS 7

typedef struct dp_short_number {
    uint32_t digits;
    size_t places;
} dp_short_number;

#if SIZE_MAX > UINT32_MAX
/* Eight bytes at once, with no branch on the number's length, which is hard to predict. */
#define DP_EIGHT(byte) (UINT64_C(0x0101010101010101) * (byte))

DP_INLINE uint64_t dp_load_digits(const char *at)
{
    return dp_load_eight(at) ^ DP_EIGHT('0');
}

/* The top bit of each byte that is no digit. A carry only spoils those after the first. */
DP_INLINE uint64_t dp_other_than_digits(uint64_t values)
{
    return ((values + DP_EIGHT(0x76)) | values) & DP_EIGHT(0x80);
}

/* Of the first `count` digits, from 1 to 8. */
DP_INLINE uint32_t dp_join_digits(uint64_t values, unsigned count)
{
    values <<= 64 - 8 * count;
    values = (values * 2561 >> 8) & UINT64_C(0x00ff00ff00ff00ff);
    values = (values * 6553601 >> 16) & UINT64_C(0x0000ffff0000ffff);
    return (uint32_t)(values * UINT64_C(42949672960001) >> 32);
}

DP_INLINE const char *dp_scan_short(const char *at, bool takes_fraction, dp_short_number *number)
{
    uint64_t values = dp_load_digits(at);
    uint64_t others = dp_other_than_digits(values);
    if (DP_UNLIKELY(others == 0))
        return NULL;
    unsigned count = (unsigned)__builtin_ctzll(others) / 8;
    if (DP_UNLIKELY(count - 1 >= (*at == '0' ? 1 : DP_SHORT_DIGITS)))
        return NULL;
    number->places = 0;
    if (takes_fraction && at[count] == '.') {
        uint64_t whole = (others ^ (others - 1)) >> 8;
        values = (values & whole) | (dp_load_digits(++at) & ~whole);
        others = dp_other_than_digits(values);
        if (DP_UNLIKELY(others == 0))
            return NULL;
        number->places = (unsigned)__builtin_ctzll(others) / 8 - count;
        if (DP_UNLIKELY(number->places == 0))
            return NULL;
        count += (unsigned)number->places;
    }
    number->digits = dp_join_digits(values, count);
    return at + count;
}
#else
/* Stops after `most`. */
DP_INLINE const char *dp_add_digits(const char *at, const char *most, uint32_t *digits)
{
    uint32_t digit = (uint8_t)*at - (uint32_t)'0';
    if (digit <= 9) {
        do {
            *digits = *digits * 10 + digit;
            digit = (uint8_t) * ++at - (uint32_t)'0';
        } while (digit <= 9 && at <= most);
    }
    return at;
}

DP_INLINE const char *dp_scan_short(const char *at, bool takes_fraction, dp_short_number *number)
{
    const char *most = at + DP_SHORT_DIGITS;
    number->digits = 0;
    number->places = 0;
    const char *end = dp_add_digits(at, most, &number->digits);
    if (DP_UNLIKELY(end == at || (*at == '0' && end != at + 1)))
        return NULL;
    if (takes_fraction && *end == '.') {
        at = end + 1;
        end = dp_add_digits(at, most, &number->digits);
        number->places = (size_t)(end - at);
        if (DP_UNLIKELY(end == at))
            return NULL;
    }
    return DP_LIKELY(end <= most) ? end : NULL;
}
#endif

DP_INLINE const char *dp_short_integer(const dp_type *type, void *data, const char *at)
{
    bool is_negative = *at == '-';
    dp_short_number number;
    at = dp_scan_short(at + is_negative, false, &number);
    return at && dp_try_integer(type, data, (dp_integer){number.digits & INT32_MAX, is_negative})
               ? at
               : NULL;
}

/* The bits of the nearest float, if they are found fast. */
DP_INLINE bool dp_round_short(dp_short_number number, uint32_t *bits)
{
#if DP_CONFIG_FLOATS && FLT_EVAL_METHOD == 0 && !defined(__FAST_MATH__) && \
    (defined(__SSE2_MATH__) || defined(__aarch64__))
    /* Both numbers are exact, so the processor's one rounding is the right one. */
    static const float tens[DP_SHORT_DIGITS] = {1, 1e1f, 1e2f, 1e3f, 1e4f, 1e5f, 1e6f};
    float real = (float)(int32_t)number.digits / tens[number.places];
    dp_memcpy(bits, &real, sizeof real);
    return true;
#else
    dp_decimal decimal;
    decimal.digits = number.digits;
    decimal.exponent = -(int32_t)number.places;
    decimal.negative = false;
    decimal.rest.length = 0;
    return dp_decimal_to_float(&decimal, bits) == DP_OK;
#endif
}

DP_INLINE const char *dp_short_float(const dp_type *type, void *data, const char *at)
{
    bool is_negative = *at == '-';
    dp_short_number number;
    uint32_t bits;
    at = dp_scan_short(at + is_negative, true, &number);
    if (DP_UNLIKELY(!at || !dp_round_short(number, &bits)))
        return NULL;
    bits |= (uint32_t)is_negative << 31;
    if (type->as.scalar.range && !dp_is_in_range(type, bits))
        return NULL;
    dp_memcpy(data, &bits, sizeof bits);
    return at;
}

DP_INLINE bool dp_fast_has_key(const dp_field_ *field, const char *key, size_t length)
{
    return field->key_length == length && field->type && dp_same_bytes(field->key, key, length);
}

/* Looks through all the fields, from the one expected. */
const dp_field_ *dp_fast_search(const dp_frame *frame, const char *key, size_t length,
                                size_t *ordinal);

/* Whether the field is not yet given, and need not be reported. */
DP_INLINE bool dp_fast_may_give(const dp_frame *frame, const dp_field_ *field, size_t ordinal)
{
    return DP_LIKELY(!dp_object_has(frame, ordinal)) &&
           (DP_LIKELY(!(field->flags & DP_FIELD_REQUIRED_)) || !(frame->traits & DP_FRAME_REPORTS));
}

/* Stores the plain number at `at`, which is before `end`, and returns the byte after it; or NULL.
 * The caller checks that byte. Any type may be given. */
const char *dp_fast_any_number(const dp_reader *reader, const dp_type *type, void *data,
                               const char *at, const char *end);

/* The same, where DP_SHORT_NUMBER_SPAN bytes can be read whatever `end` is. */
DP_INLINE const char *dp_fast_number_with_room(const dp_reader *reader, const dp_type *type,
                                               void *data, const char *at, const char *end)
{
    const char *after = NULL;
    if (type->kind == DP_KIND_INTEGER)
        after = dp_short_integer(type, data, at);
    else if (type->kind == DP_KIND_FLOAT && DP_LIKELY(type->size == 4))
        after = dp_short_float(type, data, at);
    /* It stops at an exponent or a fraction that it does not take. */
    if (DP_LIKELY(after && ((uint8_t)*after <= ',' || (*after != '.' && (*after | 0x20) != 'e'))))
        return after;
    return dp_fast_any_number(reader, type, data, at, end);
}

/* Stores the `true` or `false` at `at`, where five bytes can be read, and returns the byte after
 * it; or NULL. The caller checks that byte. */
DP_INLINE const char *dp_fast_bool(const dp_type *type, void *data, const char *at)
{
    bool is_true = *at == 't';
    if (type->kind != DP_KIND_BOOL || type->as.scalar.range ||
        !dp_same_bytes(at + !is_true, is_true ? "true" : "alse", 4) || (!is_true && *at != 'f'))
        return NULL;
    dp_put_bits_inline(data, type->size, is_true);
    return at + 5 - is_true;
}

/* Stores a string, or an enum by its exact name. The text has no NUL and is UTF-8, and DP_STRIDE
 * bytes after it can be read. Any type may be given. */
bool dp_fast_text(dp_reader *reader, const dp_type *type, void *data, const char *text,
                  size_t length);

/* Where the next item of a list's frame goes, if it is a number or a string and there is room; or
 * NULL. Once it is stored there, dp_fast_add counts it. */
DP_INLINE char *dp_fast_place(const dp_reader *reader, const dp_frame *frame)
{
    const dp_type *type = frame->type;
    size_t size = type->item->size;
    if (frame->count == type->as.list.capacity)
        return NULL;
    if (!dp_type_is_in_arena(type))
        return frame->data + type->as.list.items_offset + frame->count * size;
    /* A string would be kept in the room that its item is about to take. */
    const dp_arena *scratch = reader->lexer.input.scratch;
    if (frame->as.items.run.count == 0 || size > dp_arena_room(scratch) ||
        (type->item->kind == DP_KIND_STRING && dp_type_is_in_arena(type->item)))
        return NULL;
    return scratch->bytes + scratch->size - dp_arena_staged(scratch) - size;
}

DP_INLINE void dp_fast_add(dp_reader *reader, dp_frame *frame)
{
    frame->count++;
    if (dp_type_is_in_arena(frame->type)) {
        frame->as.items.run.count++;
        dp_arena_stage_next(reader->lexer.input.scratch, frame->type->item->size);
    }
}

#endif

#endif
