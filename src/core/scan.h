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

/* For a helper that a fast path calls in several places. A processor with few registers does better
 * to call it. */
#if SIZE_MAX > UINT32_MAX
#define DP_SHARED DP_INLINE
#elif defined(__GNUC__)
#define DP_SHARED static __attribute__((noinline, unused))
#else
#define DP_SHARED DP_INLINE
#endif

DP_INLINE bool dp_is_plain(char byte, char first, char second, char third)
{
    return (uint8_t)byte - (unsigned)' ' < 0x60 && byte != first && byte != second && byte != third;
}

/* dp_count_plain looks at the DP_STRIDE bytes from `at`, and says how many come before a control
 * character, what is not ASCII, or one of three marks. */
#if DP_CONFIG_FAST && DP_UNALIGNED_LOADS && DP_CONFIG_SIMD && defined(__SSE2__)
#define DP_VECTORS 1
#define DP_STRIDE 16
typedef char dp_stride __attribute__((vector_size(DP_STRIDE)));
typedef uint8_t dp_unsigned_stride __attribute__((vector_size(DP_STRIDE)));

DP_INLINE dp_unsigned_stride dp_load_stride(const char *at)
{
    dp_unsigned_stride bytes;
    dp_memcpy(&bytes, at, sizeof bytes);
    return bytes;
}

/* A bit for each byte that is the same in two strides. */
DP_INLINE uint32_t dp_equal_bytes(const char *left, const char *right)
{
    return (uint32_t)__builtin_ia32_pmovmskb128(
        (dp_stride)(dp_load_stride(left) == dp_load_stride(right)));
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
#elif DP_CONFIG_FAST && DP_UNALIGNED_LOADS
#define DP_VECTORS 0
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
#else
#define DP_VECTORS 0
#define DP_STRIDE 4
#endif

#if DP_CONFIG_FAST
/* The dp_pass_ calls go on while they are before `limit`, so they may stop early. They look no
 * further than two strides and 12 bytes past `limit`, if they start at most 2 past it. */

/* Passes a run of one byte. It branches where it could count, since indentation is predicted and
 * the next load then need not wait. */
DP_INLINE const char *dp_pass_run(const char *at, const char *limit, char same)
{
#if DP_UNALIGNED_LOADS
    const uint32_t four = UINT32_C(0x01010101) * (uint8_t)same;
    uint32_t bytes = dp_load_four(at);
    if (bytes == four) {
        do
            bytes = dp_load_four(at += 4);
        while (bytes == four && at < limit);
    }
    if ((uint16_t)bytes == (uint16_t)four) {
        at += 2;
        if (DP_UNLIKELY(*at == same))
            return at + 1;
    } else if (DP_UNLIKELY(*at == same)) {
        return at + 1;
    }
    return at;
#else
    do {
        if (at[0] != same)
            return at;
        if (at[1] != same)
            return at + 1;
        if (at[2] != same)
            return at + 2;
        if (at[3] != same)
            return at + 3;
    } while ((at += 4) < limit);
    return at;
#endif
}

const char *dp_pass_any_blanks(const char *at, const char *limit);

/* Passes white space, first in the ways that indented files have it. */
DP_INLINE const char *dp_pass_blanks(const char *at, const char *limit)
{
    if (DP_LIKELY(*at == '\n'))
        at++;
    else if ((uint8_t)*at > ' ')
        return at;
    else if (*at == '\r' && at[1] == '\n')
        at += 2;
    at = DP_LIKELY(*at != '\t') ? dp_pass_run(at, limit, ' ') : dp_pass_run(at, limit, '\t');
    return DP_LIKELY((uint8_t)*at > ' ') ? at : dp_pass_any_blanks(at, limit);
}

/* Stops at a control character, at what is not ASCII, or at one of three marks. */
DP_INLINE const char *dp_pass_plain(const char *at, const char *limit, char first, char second,
                                    char third)
{
#if DP_UNALIGNED_LOADS
    size_t count;
    while ((count = dp_count_plain(at, first, second, third)) == DP_STRIDE && at < limit)
        at += DP_STRIDE;
    return at + count;
#else
    do {
        if (!dp_is_plain(at[0], first, second, third))
            return at;
        if (!dp_is_plain(at[1], first, second, third))
            return at + 1;
    } while ((at += 2) < limit);
    return at;
#endif
}

/* Passes UTF-8 characters that are not ASCII, but for U+FFFE and U+FFFF, which XML refuses. */
const char *dp_pass_utf8(const char *at, const char *limit);

/* Goes on from where dp_pass_plain stopped, through those too. */
const char *dp_pass_text(const char *at, const char *limit, char first, char second, char third);

/* Whether two runs of `length` bytes are the same. */
DP_INLINE bool dp_same_bytes(const char *left, const char *right, size_t length)
{
#if DP_UNALIGNED_LOADS
    if (length < 4)
        return length == 0 || (left[0] == right[0] && left[length / 2] == right[length / 2] &&
                               left[length - 1] == right[length - 1]);
    if (!dp_same_four(left, right, 0))
        return false;
    for (size_t at = 4; DP_UNLIKELY(at + 4 < length); at += 4)
        if (!dp_same_four(left, right, at))
            return false;
    return dp_same_four(left, right, length - 4);
#else
    if (length != 0) {
        do {
            length--;
            if (left[length] != right[length])
                return false;
        } while (length != 0);
    }
    return true;
#endif
}

/* Copies a short run. It may read and write up to a stride more. */
DP_INLINE void dp_copy_run(char *to, const char *from, size_t length)
{
    const char *end = from + length;
    do {
#if DP_UNALIGNED_LOADS
        dp_memcpy(to, from, DP_STRIDE);
#else
        DP_UNROLL(4)
        for (size_t at = 0; at < DP_STRIDE; at++)
            to[at] = from[at];
#endif
        to += DP_STRIDE;
    } while ((from += DP_STRIDE) < end);
}
#endif

/* Passes white space, up to `end`. */
DP_INLINE const char *dp_scan_blanks(const char *at, const char *end)
{
#if DP_CONFIG_FAST
    if (end - at > 16)
        at = dp_pass_blanks(at, end - 16);
#endif
    if (at != end) {
        do {
            if (*at != ' ' && ((uint8_t)*at > ' ' || (*at != '\n' && (*at | 4) != '\r')))
                break;
        } while (++at != end);
    }
    return at;
}

/* As dp_pass_plain, up to `end`. */
DP_INLINE const char *dp_scan_plain(const char *at, const char *end, char first, char second,
                                    char third)
{
#if DP_CONFIG_FAST && DP_UNALIGNED_LOADS
    for (; (size_t)(end - at) >= DP_STRIDE; at += DP_STRIDE) {
        size_t count = dp_count_plain(at, first, second, third);
        if (count < DP_STRIDE)
            return at + count;
    }
#endif
    while (at != end && dp_is_plain(*at, first, second, third))
        at++;
    return at;
}

#endif
