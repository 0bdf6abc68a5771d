/* Numbers of a few digits, spelled as JSON asks, from text straight into a field. Each call returns
 * the byte after what it took, which is no digit, or NULL for anything else. */
#ifndef DP_SERIAL_READ_SHORT_NUMBER_H
#define DP_SERIAL_READ_SHORT_NUMBER_H

#include <float.h>

#include "../core/scan.h"
#include "../property/value.h"

#if DP_SHORT_CUTS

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
    if (DP_UNLIKELY(!at))
        return NULL;
    int32_t value = is_negative ? -(int32_t)number.digits : (int32_t)number.digits;
    size_t size = type->size;
    const uint64_t *range = type->as.scalar.range;
    if (dp_type_is_signed(type)) {
        if ((size < 4 && (number.digits - is_negative) >> (size * 8 - 1) != 0) ||
            (range && (value < (int64_t)range[0] || value > (int64_t)range[1])))
            return NULL;
    } else if (is_negative || (size < 4 && number.digits >> size * 8 != 0) ||
               (range && (number.digits < range[0] || number.digits > range[1]))) {
        return NULL;
    }
    dp_put_bits_inline(data, size, (uint64_t)(int64_t)value);
    return at;
}

/* The bits of the nearest float, if they are quickly found. */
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

#endif
#endif
