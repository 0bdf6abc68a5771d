/* Multiplying by, and adding, a number as it was written. Results are rounded to nearest, with ties
 * to even, and no floating-point code is linked. */
#ifndef DP_NUMBER_ARITHMETIC_H
#define DP_NUMBER_ARITHMETIC_H

#include "number.h"

/* These are exact. False if the magnitude would pass 64 bits. */
bool dp_multiply_integer(dp_integer *value, const dp_decimal *factor);
bool dp_add_to_fixed(dp_integer *value, unsigned fraction_bits, const dp_decimal *addend);

/* These keep at least 18 digits. `value` has no more than that. */
void dp_multiply_decimal(dp_decimal *value, const dp_decimal *factor);
void dp_add_to_decimal(dp_decimal *value, const dp_decimal *addend);

#endif
