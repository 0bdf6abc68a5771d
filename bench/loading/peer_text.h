/* What every peer needs before it includes fill.h. */
#ifndef PEER_TEXT_H
#define PEER_TEXT_H

#if __STDC_HOSTED__
#include <string.h>
#else
#define memcpy __builtin_memcpy
#define memset __builtin_memset
#define memcmp __builtin_memcmp
#endif

#include "loader.h"

typedef struct text {
    const char *bytes;
    size_t length;
} text;

#ifdef __cplusplus
#include <charconv>

template <typename Number> static inline Number number_in(text digits)
{
    Number number = 0;
    std::from_chars(digits.bytes, digits.bytes + digits.length, number);
    return number;
}
#endif

#endif
