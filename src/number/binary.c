#include "binary.h"

static int ieee_width(size_t size)
{
    return size == 8 ? 52 : size == 4 ? 23 : 10;
}

static int ieee_bias(size_t size)
{
    return size == 8 ? 1023 : size == 4 ? 127 : 15;
}

bool dp_binary_from_float(uint64_t bits, size_t size, dp_binary *number)
{
    int width = ieee_width(size), bias = ieee_bias(size);
    int top = (int)(bits >> width);
    int biased = top & (2 * bias + 1);
    number->value.negative = top != biased;
    number->value.magnitude = bits - ((uint64_t)(top - (biased != 0)) << width);
    number->exponent = biased + (biased == 0) - bias - width;
    return biased != 2 * bias + 1;
}

dp_status dp_binary_round(dp_binary *number)
{
    uint64_t *magnitude = &number->value.magnitude;
    bool half = false, more = false;
    for (; number->exponent > 0 && *magnitude != 0; number->exponent--) {
        if (*magnitude >> 63) {
            *magnitude = UINT64_MAX;
            return DP_OUT_OF_RANGE;
        }
        *magnitude <<= 1;
    }
    for (; number->exponent < 0 && (*magnitude != 0 || half); number->exponent++) {
        more |= half;
        half = *magnitude & 1;
        *magnitude >>= 1;
    }
    *magnitude += half && (more || *magnitude & 1);
    return half || more ? DP_BAD_VALUE : DP_OK;
}

uint64_t dp_binary_to_float(const dp_binary *number, size_t size)
{
    int width = ieee_width(size), bias = ieee_bias(size);
    int biased = number->exponent + bias - 1;
    for (uint64_t rest = number->value.magnitude; rest != 0; rest >>= 1)
        biased++;
    if (biased < 1 || number->value.magnitude == 0)
        biased = 1;
    dp_binary significand = *number;
    significand.exponent -= biased - bias - width;
    (void)dp_binary_round(&significand);
    /* The significand's leading bit, and a carry out of it, add to the exponent. */
    if (biased > 2 * bias) {
        biased = 2 * bias + 2;
        significand.value.magnitude = 0;
    }
    int top = biased - 1 + (number->value.negative ? 2 * bias + 2 : 0);
    return ((uint64_t)top << width) + significand.value.magnitude;
}
