/* Exact conversion among integers, fixed point and floats, with no decimal code. */
#ifndef DP_NUMBER_BINARY_H
#define DP_NUMBER_BINARY_H

#include "number.h"

/* value * 2^exponent */
typedef struct dp_binary {
    dp_integer value;
    int exponent;
} dp_binary;

/* From the bits of an IEEE 754 number of 2, 4 or 8 bytes. False for NaN and infinity. */
bool dp_binary_from_float(uint64_t bits, size_t size, dp_binary *number);

/* The bits of the nearest float or double, with ties to even. That may be infinity. */
uint64_t dp_binary_to_float(const dp_binary *number, size_t size);

/* Makes `value` the nearest integer, with ties to even. DP_BAD_VALUE says that it had a fraction,
 * and DP_OUT_OF_RANGE that it was past 64 bits, and is now the greatest magnitude. */
dp_status dp_binary_round(dp_binary *number);

#endif
