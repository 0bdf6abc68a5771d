#include "number.h"

/* A number's digits, with the position of its point after the exponent is applied. */
typedef struct decimal {
    dp_span whole;
    dp_span fraction;
    ptrdiff_t point;
    bool negative;
} decimal;

static dp_span take_digits(const char **at, const char *end)
{
    const char *start = *at;
    while (*at < end && **at >= '0' && **at <= '9')
        ++*at;
    return (dp_span){start, (size_t)(*at - start)};
}

static bool take_sign(const char **at, const char *end)
{
    return *at < end && (**at == '-' || **at == '+') && *(*at)++ == '-';
}

static bool scan(dp_span text, decimal *number)
{
    const char *at = text.bytes;
    const char *end = at + text.length;
    *number = (decimal){.negative = take_sign(&at, end)};
    number->whole = take_digits(&at, end);
    if (at < end && *at == '.') {
        at++;
        number->fraction = take_digits(&at, end);
    }
    ptrdiff_t exponent = 0;
    if (at < end && (*at == 'e' || *at == 'E')) {
        at++;
        bool is_negative = take_sign(&at, end);
        dp_span digits = take_digits(&at, end);
        if (digits.length == 0)
            return false;
        /* Past this the number is zero or too large, wherever its first digit is. */
        for (size_t i = 0; i < digits.length && exponent < (ptrdiff_t)text.length + 32; i++)
            exponent = exponent * 10 + (digits.bytes[i] - '0');
        exponent = is_negative ? -exponent : exponent;
    }
    number->point = (ptrdiff_t)number->whole.length + exponent;
    return at == end && number->whole.length + number->fraction.length > 0;
}

static uint32_t digit_at(const decimal *number, ptrdiff_t place)
{
    size_t at = (size_t)place;
    if (at < number->whole.length)
        return (uint32_t)(number->whole.bytes[at] - '0');
    at -= number->whole.length;
    return place >= 0 && at < number->fraction.length ? (uint32_t)(number->fraction.bytes[at] - '0')
                                                      : 0;
}

/* Splits the number into a whole part and 80 bits of fraction, most significant limb first. The
 * last bit is also set when anything lies beyond it, which is all that rounding needs. */
static dp_status split(dp_span text, dp_integer *whole, uint16_t fraction[5])
{
    decimal number;
    if (!scan(text, &number))
        return DP_BAD_SYNTAX;
    *whole = (dp_integer){0, number.negative};
    for (ptrdiff_t place = 0; place < number.point; place++) {
        uint32_t digit = digit_at(&number, place);
        if (whole->magnitude > UINT64_MAX / 10 || whole->magnitude * 10 > UINT64_MAX - digit)
            return DP_OUT_OF_RANGE;
        whole->magnitude = whole->magnitude * 10 + digit;
    }
    bool is_inexact = false;
    ptrdiff_t digits = (ptrdiff_t)(number.whole.length + number.fraction.length);
    for (ptrdiff_t place = digits - 1; place >= number.point; place--) {
        uint32_t carry = digit_at(&number, place);
        for (size_t limb = 0; limb < 5; limb++) {
            carry = carry << 16 | fraction[limb];
            fraction[limb] = (uint16_t)(carry / 10);
            carry %= 10;
        }
        is_inexact |= carry != 0;
    }
    fraction[4] |= is_inexact;
    return DP_OK;
}

dp_status dp_parse_integer(dp_span text, dp_integer *value)
{
    uint16_t fraction[5] = {0};
    DP_TRY(split(text, value, fraction));
    return fraction[0] | fraction[1] | fraction[2] | fraction[3] | fraction[4] ? DP_BAD_VALUE
                                                                               : DP_OK;
}

dp_status dp_parse_fixed(dp_span text, unsigned fraction_bits, dp_integer *value)
{
    uint16_t fraction[5] = {0};
    DP_TRY(split(text, value, fraction));
    bool is_half = false;
    bool is_past_half = false;
    for (unsigned place = 0; place < 80; place++) {
        unsigned bit = (unsigned)fraction[place / 16] >> (15 - place % 16) & 1u;
        if (place < fraction_bits && value->magnitude >> 63)
            return DP_OUT_OF_RANGE;
        if (place < fraction_bits)
            value->magnitude = value->magnitude << 1 | bit;
        else if (place == fraction_bits)
            is_half = bit;
        else
            is_past_half |= bit;
    }
    if (is_half && (is_past_half || value->magnitude & 1) && ++value->magnitude == 0)
        return DP_OUT_OF_RANGE;
    return DP_OK;
}
