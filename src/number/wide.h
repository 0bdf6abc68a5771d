/* Arithmetic on 64 bits that needs no division from the compiler's library. */
#ifndef DP_NUMBER_WIDE_H
#define DP_NUMBER_WIDE_H

#include "../core/base.h"

/* Processors with a 128-bit product also get larger tables and longer fast paths. Define this as 0
 * to run the code for small processors on a large one. */
#ifndef DP_NUMBER_WIDE
#ifdef __SIZEOF_INT128__
#define DP_NUMBER_WIDE 1
#else
#define DP_NUMBER_WIDE 0
#endif
#endif

#if DP_NUMBER_WIDE
__extension__ typedef unsigned __int128 dp_uint128;
typedef uint64_t dp_word;

/* 5^0 to 5^27: all that fit. */
#define DP_FIVES_MAX 27
extern const uint64_t dp_powers_of_five[DP_FIVES_MAX + 1];

DP_INLINE uint64_t dp_multiply_high(uint64_t left, uint64_t right)
{
    return (uint64_t)((dp_uint128)left * right >> 64);
}
#else
typedef uint32_t dp_word;

/* The upper half of the 128-bit product. */
uint64_t dp_multiply_high(uint64_t left, uint64_t right);
#endif

#define DP_WORD_BITS ((int)sizeof(dp_word) * 8)

DP_INLINE uint64_t dp_divide_by_ten(uint64_t value)
{
    return dp_multiply_high(value, 0xcccccccccccccccd) >> 3;
}

/* `value` is not 0. */
DP_INLINE int dp_leading_zeros(dp_word value)
{
#if DP_NUMBER_WIDE
    return __builtin_clzll(value);
#elif defined(__GNUC__) && (defined(__ARM_FEATURE_CLZ) || defined(__i386__))
    return __builtin_clz(value);
#else
    /* The compiler's helper would bring a table of up to 256 bytes. */
    int zeros = 0;
    for (; value >> 28 == 0; value <<= 4)
        zeros += 4;
    for (; value >> 31 == 0; value <<= 1)
        zeros++;
    return zeros;
#endif
}

#endif
