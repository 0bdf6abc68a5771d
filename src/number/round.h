/* Rounding a decimal to binary, in up to three steps of rising cost: one multiplication of
 * registers, an estimate of 64 bits, and an exact comparison with the nearest halfway point. */
#ifndef DP_NUMBER_ROUND_H
#define DP_NUMBER_ROUND_H

#include "number.h"
#include "wide.h"

/* 10^-n, shifted left until its top bit is set, and cut. */
#define DP_TENTHS_MAX 19
extern const uint64_t dp_tenths[DP_TENTHS_MAX + 1];

/* log2(10^n), rounded up. */
DP_INLINE int dp_bits_of_ten_to(unsigned n)
{
    return (int)((n * UINT32_C(217706) + 65535) >> 16);
}

/* The number times 2^scale is at least `bits` and less than `bits` + DP_GUESS_ERROR. The top bit
 * is set. */
#define DP_GUESS_ERROR 4
typedef struct dp_guess {
    dp_word bits;
    int scale;
} dp_guess;

/* False for zero, and for numbers that are long or far from 1. */
DP_INLINE bool dp_guess_from(const dp_decimal *number, dp_guess *guess)
{
    dp_word digits = (dp_word)number->digits;
    uint32_t places = 0 - (uint32_t)number->exponent;
    if (DP_UNLIKELY(places > DP_TENTHS_MAX || digits != number->digits || digits == 0 ||
                    number->rest.length != 0))
        return false;
    int zeros = dp_leading_zeros(digits);
#if DP_NUMBER_WIDE
    guess->bits = dp_multiply_high(digits << zeros, dp_tenths[places]);
#else
    guess->bits = (dp_word)((dp_word)(digits << zeros) * (dp_tenths[places] >> 32) >> 32);
#endif
    int is_short = (int)(~guess->bits >> (DP_WORD_BITS - 1));
    guess->bits <<= is_short;
    guess->scale = zeros + dp_bits_of_ten_to(places) - 1 + is_short;
    return true;
}

/* Rounds away the low `dropped` bits (3 or more). False if they are too near a half to tell. */
DP_INLINE bool dp_guess_round(dp_guess guess, int dropped, dp_word *rounded)
{
    dp_word half = (dp_word)1 << (dropped - 1);
    *rounded = ((guess.bits >> (dropped - 1)) + 1) >> 1;
    return DP_LIKELY(half - (guess.bits & (2 * half - 1)) >= DP_GUESS_ERROR);
}

/* The binary numbers to choose from: multiples of 2^-scale with at most `precision` bits. */
typedef struct dp_rounding {
    uint64_t multiple; /* the result; may be 2^precision */
    int scale;         /* lowered as far as the precision requires */
    int precision;
} dp_rounding;

/* Rounds the magnitude to nearest with ties to even. False if it is 2^1024 or more before rounding,
 * or if the multiple would be 2^64. */
bool dp_decimal_round(const dp_decimal *number, dp_rounding *rounding);

#endif
