#include "base.h"

#ifdef DP_HASH_FACTOR_

/* The default byte hash finds the length in the same pass. */
uint32_t dp_name_measure_(const char *text)
{
    if (!text)
        return 0;
    uint32_t sum = 0;
    const char *next = text;
    /* Unrolled by hand, since -Os will not: a byte costs a load, a test and an add. */
#define TAKE_BYTE() \
    byte = (uint8_t)*next++; \
    if (byte == 0) \
        break; \
    sum = DP_HASH_BYTE_(sum, byte)
    for (uint32_t byte;;) {
        TAKE_BYTE();
        TAKE_BYTE();
        TAKE_BYTE();
        TAKE_BYTE();
        TAKE_BYTE();
        TAKE_BYTE();
        TAKE_BYTE();
        TAKE_BYTE();
    }
    return dp_name_key_(sum * DP_HASH_FACTOR_, (size_t)(next - text) - 1);
}

#else

uint32_t dp_name_measure_(const char *text)
{
    if (!text)
        return 0;
    size_t length = dp_strlen(text);
    return dp_name_key_(dp_port_hash(text, length), length);
}

#endif
