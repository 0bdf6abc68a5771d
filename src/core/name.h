/* Loading the words of a name where the processor needs them aligned. */
#ifndef DP_CORE_NAME_H
#define DP_CORE_NAME_H

#include "base.h"

DP_INLINE uint32_t dp_load_aligned(const char *at)
{
#ifdef __GNUC__
    typedef uint32_t __attribute__((may_alias)) word;
    return *(const word *)(const void *)at;
#else
    return dp_load_four(at);
#endif
}

#endif
