/* What every peer needs before it includes fill.h. */
#ifndef PEER_TEXT_H
#define PEER_TEXT_H

#include <string.h>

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
