#include "big.h"

void dp_big_set(dp_big *big, uint64_t value)
{
    for (big->length = 0; value != 0; value >>= 32)
        big->limbs[big->length++] = (uint32_t)value;
}

void dp_big_multiply_add(dp_big *big, uint32_t factor, uint32_t addend)
{
    for (size_t i = 0; i < big->length; i++) {
        uint64_t product = (uint64_t)big->limbs[i] * factor + addend;
        big->limbs[i] = (uint32_t)product;
        addend = (uint32_t)(product >> 32);
    }
    if (addend != 0) {
        DP_ASSERT(big->length < DP_BIG_LIMBS, "DP_BIG_LIMBS is too small");
        big->limbs[big->length++] = addend;
    }
}

void dp_big_scale(dp_big *big, int fives, int twos)
{
    while (fives > 0 || twos > 0) {
        uint32_t factor = 1;
        for (; fives > 0 && factor >> 29 == 0; fives--)
            factor *= 5;
        for (; twos > 0 && factor >> 31 == 0; twos--)
            factor *= 2;
        dp_big_multiply_add(big, factor, 0);
    }
}
