/* The state in which a new value starts. Pools need it, so it uses no number code. */
#ifndef DP_TYPE_DEFAULTS_H
#define DP_TYPE_DEFAULTS_H

#include <dataport/type.h>

#include "../core/base.h"

/* How deep structs and arrays may lie inside each other, not counting what lists hold. */
#if DP_CONFIG_MAX_DEPTH > 32
#define DP_DEFAULTS_DEPTH DP_CONFIG_MAX_DEPTH
#else
#define DP_DEFAULTS_DEPTH 32
#endif

/* Zeroes the value, then writes each default. An arena string points at constant text, never
 * NULL. A field that has its owner's address changes only its own members. */
void dp_apply_defaults(const dp_type *type, void *data);

/* Gives a number or a string that is zero its default. */
void dp_start_scalar(const dp_type *type, void *data);

DP_INLINE bool dp_is_big_endian(void)
{
    const union {
        uint16_t whole;
        uint8_t bytes[2];
    } one = {1};
    return one.bytes[0] == 0;
}

/* Room for whatever an accessor shows. */
typedef union dp_shown {
    char bytes[DP_SHOWN_MAX_];
    uint64_t integer;
    double real;
    const char *text;
} dp_shown;

#endif
