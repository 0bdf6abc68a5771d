#include "wide.h"

#if DP_NUMBER_WIDE
#define FOUR_FROM(power) (power), (power)*5, (power)*25, (power)*125
const uint64_t dp_powers_of_five[DP_FIVES_MAX + 1] = {FOUR_FROM(1u),
                                                      FOUR_FROM(625u),
                                                      FOUR_FROM(390625u),
                                                      FOUR_FROM(UINT64_C(244140625)),
                                                      FOUR_FROM(UINT64_C(152587890625)),
                                                      FOUR_FROM(UINT64_C(95367431640625)),
                                                      FOUR_FROM(UINT64_C(59604644775390625))};
#else
uint64_t dp_multiply_high(uint64_t left, uint64_t right)
{
    uint64_t low = (left & UINT32_MAX) * (right & UINT32_MAX);
    uint64_t middle = (left >> 32) * (right & UINT32_MAX) + (low >> 32);
    uint64_t other = (left & UINT32_MAX) * (right >> 32) + (middle & UINT32_MAX);
    return (left >> 32) * (right >> 32) + (middle >> 32) + (other >> 32);
}
#endif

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
