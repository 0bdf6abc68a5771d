/* Integers and fixed point. */
#include "round.h"

dp_status dp_decimal_to_integer(const dp_decimal *number, dp_integer *value)
{
    uint64_t magnitude = number->digits;
    int32_t exponent = magnitude != 0 ? number->exponent : 0;
    for (size_t i = 0; i < number->rest.length || exponent > 0; i++) {
        unsigned digit = i < number->rest.length ? (unsigned)number->rest.bytes[i] - '0' : 0;
        if (digit > 9)
            continue; /* the point */
        if (exponent > 0) {
            if (magnitude > UINT64_MAX / 10)
                return DP_OUT_OF_RANGE;
            magnitude = magnitude * 10 + digit;
            if (magnitude < digit)
                return DP_OUT_OF_RANGE;
            exponent--;
        } else if (digit != 0) {
            return DP_BAD_VALUE;
        }
    }
    for (; exponent < 0; exponent++) {
        uint64_t tenth = dp_divide_by_ten(magnitude);
        if ((uint32_t)tenth * 10 != (uint32_t)magnitude)
            return DP_BAD_VALUE;
        magnitude = tenth;
    }
    value->magnitude = magnitude;
    value->negative = number->negative;
    return DP_OK;
}

DP_INLINE bool guess_fixed(const dp_decimal *number, int fraction_bits, dp_word *rounded)
{
    dp_guess guess;
    if (!dp_guess_from(number, &guess))
        return false;
    int dropped = guess.scale - fraction_bits;
    return dropped >= 3 && dropped < DP_WORD_BITS && dp_guess_round(guess, dropped, rounded);
}

dp_status dp_decimal_to_fixed(const dp_decimal *number, unsigned fraction_bits, dp_integer *value)
{
    dp_word rounded;
    if (guess_fixed(number, (int)fraction_bits, &rounded)) {
        value->magnitude = rounded;
    } else {
        dp_rounding rounding;
        rounding.scale = (int)fraction_bits;
        rounding.precision = 64;
        if (!dp_decimal_round(number, &rounding) || rounding.scale != (int)fraction_bits)
            return DP_OUT_OF_RANGE;
        value->magnitude = rounding.multiple;
    }
    value->negative = number->negative;
    return DP_OK;
}

dp_status dp_parse_integer(dp_span text, dp_integer *value)
{
    dp_decimal number;
    DP_TRY(dp_parse_decimal(text, &number));
    return dp_decimal_to_integer(&number, value);
}

dp_status dp_parse_fixed(dp_span text, unsigned fraction_bits, dp_integer *value)
{
    dp_decimal number;
    DP_TRY(dp_parse_decimal(text, &number));
    return dp_decimal_to_fixed(&number, fraction_bits, value);
}
