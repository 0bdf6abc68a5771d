#include "wide.h"

#if DP_NUMBER_WIDE
const uint64_t dp_powers_of_five[DP_FIVES_MAX + 1] = {1u,
                                                      5u,
                                                      25u,
                                                      125u,
                                                      625u,
                                                      3125u,
                                                      15625u,
                                                      78125u,
                                                      390625u,
                                                      1953125u,
                                                      9765625u,
                                                      48828125u,
                                                      244140625u,
                                                      1220703125u,
                                                      6103515625u,
                                                      30517578125u,
                                                      152587890625u,
                                                      762939453125u,
                                                      3814697265625u,
                                                      19073486328125u,
                                                      95367431640625u,
                                                      476837158203125u,
                                                      2384185791015625u,
                                                      11920928955078125u,
                                                      59604644775390625u,
                                                      298023223876953125u,
                                                      1490116119384765625u,
                                                      7450580596923828125u};
#else
uint64_t dp_multiply_high(uint64_t left, uint64_t right)
{
    uint64_t low = (left & UINT32_MAX) * (right & UINT32_MAX);
    uint64_t middle = (left >> 32) * (right & UINT32_MAX) + (low >> 32);
    uint64_t other = (left & UINT32_MAX) * (right >> 32) + (middle & UINT32_MAX);
    return (left >> 32) * (right >> 32) + (middle >> 32) + (other >> 32);
}
#endif
