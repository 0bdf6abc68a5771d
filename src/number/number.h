/* Exact conversion between decimal text and numbers. */
#ifndef DP_NUMBER_NUMBER_H
#define DP_NUMBER_NUMBER_H

#include "../core/text.h"

/* Holds every int64_t and every uint64_t. */
typedef struct dp_integer {
    uint64_t magnitude;
    bool negative;
} dp_integer;

/* Text is [+-]digits[.digits][e[+-]digits] and nothing else, or the status is DP_BAD_SYNTAX. A
 * magnitude past 64 bits is DP_OUT_OF_RANGE. */

/* DP_BAD_VALUE if the number has a fraction. */
dp_status dp_parse_integer(dp_span text, dp_integer *value);

/* The number times 2^fraction_bits (0 to 64), rounded to nearest with ties to even. */
dp_status dp_parse_fixed(dp_span text, unsigned fraction_bits, dp_integer *value);

#endif
