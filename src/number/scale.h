/* Moving a binary number to a decimal scale, for printing. */
#ifndef DP_NUMBER_SCALE_H
#define DP_NUMBER_SCALE_H

#include "wide.h"

/* value * 5^fives * 2^twos, rounded down and then made odd unless it was exact, so that it compares
 * with any even number as the true product does. `value` is from 1 to 2^56, and the result is from
 * 1 to 2^60. */
uint64_t dp_scale_to_odd(uint64_t value, int fives, int twos);

#if DP_NUMBER_WIDE
/* The same for `fives` from 0 to DP_FIVES_MAX and `twos` from -63 to 0. */
DP_INLINE uint64_t dp_scale_near_to_odd(uint64_t value, int fives, int twos)
{
    dp_uint128 product = (dp_uint128)value * dp_powers_of_five[fives];
    unsigned shift = (unsigned)-twos & 63;
    return (uint64_t)(product >> shift) | (((uint64_t)product & (((uint64_t)1 << shift) - 1)) != 0);
}
#endif

#endif
