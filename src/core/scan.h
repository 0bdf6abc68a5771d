/* Finding the end of a run of bytes, many at a time where the processor allows. No call reads at
 * or past `end`. */
#ifndef DP_CORE_SCAN_H
#define DP_CORE_SCAN_H

#include "base.h"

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

/* Each dp_count_ call looks at the DP_STRIDE bytes from `at`, and says how many come before the
 * first that ends the run:
 *     dp_count_equal   a byte that is not `same`
 *     dp_count_plain   a control character, what is not ASCII, or one of three marks */
#if DP_FAST_READING && DP_CONFIG_SIMD && defined(__SSE2__)
#define DP_STRIDE 16
typedef char dp_stride __attribute__((vector_size(DP_STRIDE)));
typedef uint8_t dp_unsigned_stride __attribute__((vector_size(DP_STRIDE)));

DP_INLINE dp_unsigned_stride dp_load_stride(const char *at)
{
    dp_unsigned_stride bytes;
    dp_memcpy(&bytes, at, sizeof bytes);
    return bytes;
}

DP_INLINE size_t dp_count_equal(const char *at, char same)
{
    dp_stride equal = (dp_stride)(dp_load_stride(at) == (uint8_t)same);
    return (unsigned)__builtin_ctz(~(unsigned)__builtin_ia32_pmovmskb128(equal));
}

DP_INLINE size_t dp_count_plain(const char *at, char first, char second, char third)
{
    dp_unsigned_stride bytes = dp_load_stride(at);
    dp_unsigned_stride marks =
        (dp_unsigned_stride)((bytes == (uint8_t)first) | (bytes == (uint8_t)second) |
                             (bytes == (uint8_t)third));
    dp_stride stops = (dp_stride)(marks | bytes | (bytes - ' '));
    return (unsigned)__builtin_ctz((unsigned)__builtin_ia32_pmovmskb128(stops) | 1u << DP_STRIDE);
}
#elif DP_FAST_READING
#define DP_STRIDE sizeof(unsigned long)
#define DP_EACH_BYTE(byte) (~0ul / 0xff * (uint8_t)(byte))

DP_INLINE unsigned long dp_load_stride(const char *at)
{
    unsigned long bytes;
    dp_memcpy(&bytes, at, sizeof bytes);
    return bytes;
}

DP_INLINE size_t dp_count_zero_bytes(unsigned long bytes)
{
    return (unsigned)(bytes ? __builtin_ctzl(bytes) : (int)DP_STRIDE * 8) / 8;
}

DP_INLINE size_t dp_count_equal(const char *at, char same)
{
    return dp_count_zero_bytes(dp_load_stride(at) ^ DP_EACH_BYTE(same));
}

/* A borrow can only spoil the bytes after the first stop. */
DP_INLINE size_t dp_count_plain(const char *at, char first, char second, char third)
{
    unsigned long bytes = dp_load_stride(at);
    unsigned long stops = bytes | (bytes - DP_EACH_BYTE(' ')) |
                          ((bytes ^ DP_EACH_BYTE(first)) - DP_EACH_BYTE(1)) |
                          ((bytes ^ DP_EACH_BYTE(second)) - DP_EACH_BYTE(1)) |
                          ((bytes ^ DP_EACH_BYTE(third)) - DP_EACH_BYTE(1));
    return dp_count_zero_bytes(stops & DP_EACH_BYTE(0x80));
}
#endif

#if DP_FAST_READING
/* The dp_pass_ calls go by strides while they are before `limit`, so they may stop early.
 * dp_pass_blanks ends at most DP_STRIDE past `limit`, or where it began; dp_pass_plain ends at most
 * one stride further. The byte where they end must exist. */

DP_INLINE const char *dp_pass_blanks(const char *at, const char *limit)
{
    while ((uint8_t)*at <= ' ' && at < limit && DP_LIKELY(*at == '\n' || dp_is_blank(*at)))
        at += 1 + dp_count_equal(at + 1, ' ');
    return at;
}

/* Passes an even number of spaces, and ends no later than dp_pass_plain does. It branches where it
 * could count, since indentation is predicted and the next load then need not wait. */
DP_INLINE const char *dp_pass_spaces(const char *at, const char *limit)
{
    while (dp_load_four(at) == 0x20202020 && at < limit)
        at += 4;
    if (DP_LIKELY((dp_load_four(at) & 0xffff) != 0x2020))
        return at;
    return at + 2;
}

DP_INLINE const char *dp_pass_plain(const char *at, const char *limit, char first, char second,
                                    char third)
{
    size_t count;
    while ((count = dp_count_plain(at, first, second, third)) == DP_STRIDE && at < limit)
        at += DP_STRIDE;
    return at + count;
}

/* Whether two runs of `length` bytes are the same. */
DP_INLINE bool dp_same_bytes(const char *left, const char *right, size_t length)
{
    if (length < 4)
        return length == 0 || (left[0] == right[0] && left[length / 2] == right[length / 2] &&
                               left[length - 1] == right[length - 1]);
    if (!dp_same_four(left, right, 0))
        return false;
    for (size_t at = 4; DP_UNLIKELY(at + 4 < length); at += 4)
        if (!dp_same_four(left, right, at))
            return false;
    return dp_same_four(left, right, length - 4);
}
#endif

/* Passes white space, though it may stop early. */
DP_INLINE const char *dp_scan_blanks(const char *at, const char *end)
{
#if DP_FAST_READING
    if ((size_t)(end - at) > DP_STRIDE + 1)
        return dp_pass_blanks(at, end - (DP_STRIDE + 1));
#endif
    (void)end;
    return at;
}

/* Stops at a control character, at what is not ASCII, or at one of three marks. */
DP_INLINE const char *dp_scan_plain(const char *at, const char *end, char first, char second,
                                    char third)
{
#if DP_FAST_READING
    for (; (size_t)(end - at) >= DP_STRIDE; at += DP_STRIDE) {
        size_t count = dp_count_plain(at, first, second, third);
        if (count < DP_STRIDE)
            return at + count;
    }
#endif
    while (at != end && (uint8_t)(*at - ' ') < 0x60 && *at != first && *at != second &&
           *at != third)
        at++;
    return at;
}

#endif
