/* Float and double. A multiple's hidden bit is added into the exponent field, which also takes care
 * of subnormals and of rounding up to a power of two. */
#include "ieee.h"
#include "round.h"

#if DP_CONFIG_FLOATS
/* Whatever can be guessed is a normal number, even as a float. */
DP_INLINE bool guess_real(const dp_decimal *number, int precision, int least_scale, dp_word *bits)
{
    dp_guess guess;
    if (precision >= DP_WORD_BITS || !dp_guess_from(number, &guess))
        return false;
    int dropped = DP_WORD_BITS - precision;
    if (!dp_guess_round(guess, dropped, bits))
        return false;
    *bits += (dp_word)((uint64_t)(least_scale - guess.scale + dropped) << (precision - 1));
    return true;
}

/* The bits of the magnitude; those of infinity or more if it is too large. */
static DP_NOINLINE uint64_t round_real(const dp_decimal *number, int precision, int least_scale)
{
    dp_rounding rounding;
    rounding.scale = least_scale;
    rounding.precision = precision;
    if (!dp_decimal_round(number, &rounding))
        return UINT64_MAX;
    return rounding.multiple + ((uint64_t)(least_scale - rounding.scale) << (precision - 1));
}

/* Kept apart so that a successful guess needs no stack frame. */
static DP_NOINLINE dp_status round_float(const dp_decimal *number, uint32_t *bits)
{
    uint64_t magnitude = round_real(number, DP_FLOAT_PRECISION, DP_FLOAT_SCALE);
    if (magnitude >= DP_FLOAT_INFINITY)
        return DP_OUT_OF_RANGE;
    *bits = (uint32_t)magnitude | (uint32_t)number->negative << 31;
    return DP_OK;
}

dp_status dp_decimal_to_float(const dp_decimal *number, uint32_t *bits)
{
    dp_word magnitude = 0;
    if (number->digits != 0 && !guess_real(number, DP_FLOAT_PRECISION, DP_FLOAT_SCALE, &magnitude))
        return round_float(number, bits);
    *bits = (uint32_t)magnitude | (uint32_t)number->negative << 31;
    return DP_OK;
}

dp_status dp_decimal_to_double(const dp_decimal *number, uint64_t *bits)
{
    dp_word guessed;
    uint64_t magnitude = guess_real(number, DP_DOUBLE_PRECISION, DP_DOUBLE_SCALE, &guessed)
                             ? guessed
                             : round_real(number, DP_DOUBLE_PRECISION, DP_DOUBLE_SCALE);
    if (magnitude >= DP_DOUBLE_INFINITY)
        return DP_OUT_OF_RANGE;
    *bits = magnitude | (uint64_t)number->negative << 63;
    return DP_OK;
}
#else
dp_status dp_decimal_to_float(const dp_decimal *number, uint32_t *bits)
{
    (void)number, (void)bits;
    return DP_UNSUPPORTED;
}

dp_status dp_decimal_to_double(const dp_decimal *number, uint64_t *bits)
{
    (void)number, (void)bits;
    return DP_UNSUPPORTED;
}
#endif

dp_status dp_parse_float(dp_span text, uint32_t *bits)
{
    dp_decimal number;
    DP_TRY(dp_parse_decimal(text, &number));
    return dp_decimal_to_float(&number, bits);
}

dp_status dp_parse_double(dp_span text, uint64_t *bits)
{
    dp_decimal number;
    DP_TRY(dp_parse_decimal(text, &number));
    return dp_decimal_to_double(&number, bits);
}
