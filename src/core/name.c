#include "base.h"

#ifdef DP_HASH_FACTOR_

/* The default byte hash finds the length in the same pass. */
uint32_t dp_name_measure_(const char *text)
{
    if (!text)
        return 0;
    uint32_t factor = DP_HASH_FACTOR_;
#ifdef __GNUC__
    /* A factor that it can see, GCC turns into a long run of shifts on small processors. */
    __asm__("" : "+r"(factor));
#endif
    uint32_t sum = 0;
    for (const char *at = text;; at += 8) {
        DP_UNROLL(8)
        for (size_t ahead = 0; ahead < 8; ahead++) {
            if (at[ahead] == '\0')
                return dp_name_key_(sum * factor, (size_t)(at - text) + ahead);
            sum = sum * factor + (uint8_t)at[ahead];
        }
    }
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
