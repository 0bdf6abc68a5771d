/* Finding the end of a run of bytes, many at a time where the processor allows. No call reads at
 * or past `end`. */
#ifndef DP_CORE_SCAN_H
#define DP_CORE_SCAN_H

#include "base.h"

/* Whether to spend flash on the reader's short cuts. Small processors that are built for size go
 * without; the result is the same. */
#if !defined(__OPTIMIZE_SIZE__) || defined(__ARM_FEATURE_UNALIGNED) || defined(__SSE2__)
#define DP_SHORT_CUTS 1
#else
#define DP_SHORT_CUTS 0
#endif

DP_INLINE bool dp_is_blank(int unit)
{
    return unit == ' ' || unit == '\n' || unit == '\t' || unit == '\r';
}

DP_INLINE bool dp_is_digit(int unit)
{
    return (unsigned)unit - '0' < 10;
}

/* 16 for what is no hexadecimal digit. */
DP_INLINE unsigned dp_hex_value(int unit)
{
    unsigned letter = ((unsigned)unit | 0x20) - 'a';
    return dp_is_digit(unit) ? (unsigned)unit - '0' : letter < 6 ? letter + 10 : 16;
}

/* Passes white space, though it may stop early. */
DP_INLINE const char *dp_scan_blanks(const char *at, const char *end)
{
    while (DP_SHORT_CUTS && at != end && dp_is_blank(*at))
        at++;
    return at;
}

/* Stops at a control character, at what is not ASCII, or at one of three marks. */
DP_INLINE const char *dp_scan_plain(const char *at, const char *end, char first, char second,
                                    char third)
{
    while (at != end && (uint8_t)(*at - ' ') < 0x60 && *at != first && *at != second &&
           *at != third)
        at++;
    return at;
}

#endif
