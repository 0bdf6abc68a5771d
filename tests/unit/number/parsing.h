/* Scanning and converting in one call. */
#ifndef PARSING_H
#define PARSING_H

#include "number/number.h"

static inline dp_status dp_parse_integer(dp_span text, dp_integer *value)
{
    dp_decimal number;
    DP_TRY(dp_parse_decimal(text, &number));
    return dp_decimal_to_integer(&number, value);
}

static inline dp_status dp_parse_float(dp_span text, uint32_t *bits)
{
    dp_decimal number;
    DP_TRY(dp_parse_decimal(text, &number));
    return dp_decimal_to_float(&number, bits);
}

static inline dp_status dp_parse_double(dp_span text, uint64_t *bits)
{
    dp_decimal number;
    DP_TRY(dp_parse_decimal(text, &number));
    return dp_decimal_to_double(&number, bits);
}

#endif
