/* Whole numbers long enough to settle any rounding exactly. */
#ifndef DP_NUMBER_BIG_H
#define DP_NUMBER_BIG_H

#include "wide.h"

/* The largest is a halfway point between tiny doubles: 65 bits times 5^343, or 862 bits. */
#define DP_BIG_LIMBS 28

typedef struct dp_big {
    size_t length;                /* the top limb is not 0 */
    uint32_t limbs[DP_BIG_LIMBS]; /* least significant first */
} dp_big;

void dp_big_set(dp_big *big, uint64_t value);

void dp_big_multiply_add(dp_big *big, uint32_t factor, uint32_t addend);

/* Multiplies by 5^fives * 2^twos. A negative count is taken as 0. */
void dp_big_scale(dp_big *big, int fives, int twos);

DP_INLINE void dp_big_trim(dp_big *big)
{
    while (big->length > 0 && big->limbs[big->length - 1] == 0)
        big->length--;
}

#endif
