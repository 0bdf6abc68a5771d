/* The state in which a new value starts. Pools need it, so it uses no number code. */
#ifndef DP_TYPE_DEFAULTS_H
#define DP_TYPE_DEFAULTS_H

#include "type.h"

/* How deep structs and arrays may lie inside each other, not counting what lists hold. */
#define DP_DEFAULTS_DEPTH (DP_CONFIG_MAX_DEPTH > 32 ? DP_CONFIG_MAX_DEPTH : 32)

/* Zeroes the value, then writes each default. An arena string points at constant text, never
 * NULL. A list that is a field is only emptied, since its address is its owner's. */
void dp_apply_defaults(const dp_type *type, void *data);

/* Writes the low `size` bytes of `bits` (1, 2, 4 or 8) as an integer of that size, unchecked. */
void dp_put_bits(void *data, size_t size, uint64_t bits);

DP_INLINE void dp_put_bits_inline(void *data, size_t size, uint64_t bits)
{
    if (size == 4)
        dp_memcpy(data, &(uint32_t){(uint32_t)bits}, 4);
    else if (size == 2)
        dp_memcpy(data, &(uint16_t){(uint16_t)bits}, 2);
    else if (size == 1)
        *(uint8_t *)data = (uint8_t)bits;
    else
        dp_memcpy(data, &bits, 8);
}

/* Room for whatever an accessor shows. */
typedef union dp_shown {
    char bytes[DP_SHOWN_MAX_];
    uint64_t integer;
    double real;
    const char *text;
} dp_shown;

#endif
