/* The five C library calls that Dataport needs. `used` keeps them through link-time optimisation,
 * which adds calls to them late. */
#include "bare.h"

/* In the small build for Cortex-M0, flash counts for more than speed. */
#if defined(__ARM_ARCH_6M__) && !DP_CONFIG_FAST
#define BY_WORDS false
#else
#define BY_WORDS true
#endif

#ifdef __ARM_FEATURE_UNALIGNED
typedef uint32_t __attribute__((may_alias, aligned(1))) word;
#else
typedef uint32_t __attribute__((may_alias)) word;
#endif

DP_INLINE bool can_use_words(const void *first, const void *second)
{
    return BY_WORDS && ((uintptr_t)first | (uintptr_t)second) % _Alignof(word) == 0;
}

/* The loops test at their end, which -Os does not arrange by itself. */

DP_INLINE void copy_upwards(char *to, const char *from, size_t count)
{
    const char *end = from + count;
    if (can_use_words(to, from) && count >= sizeof(word)) {
        const char *words_end = end - count % sizeof(word);
        do {
            *(word *)to = *(const word *)from;
            to += sizeof(word);
            from += sizeof(word);
        } while (from != words_end);
    }
    if (from != end) {
        do
            *to++ = *from++;
        while (from != end);
    }
}

__attribute__((used)) void *memcpy(void *restrict to, const void *restrict from, size_t count)
{
    if (BY_WORDS)
        copy_upwards(to, from, count);
    else
        while (count-- > 0)
            ((char *)to)[count] = ((const char *)from)[count];
    return to;
}

__attribute__((used)) void *memmove(void *to, const void *from, size_t count)
{
    if ((uintptr_t)to - (uintptr_t)from >= count) {
        copy_upwards(to, from, count);
        return to;
    }
    if (can_use_words((char *)to + count, (const char *)from + count))
        for (; count >= sizeof(word); count -= sizeof(word))
            ((word *)((char *)to + count))[-1] = ((const word *)((const char *)from + count))[-1];
    while (count-- > 0)
        ((char *)to)[count] = ((const char *)from)[count];
    return to;
}

__attribute__((used)) void *memset(void *to, int byte, size_t count)
{
    char *next = to;
    if ((uintptr_t)to % _Alignof(word) == 0 && count >= sizeof(word)) {
        uint32_t four = (uint8_t)byte * 0x01010101u;
        const char *words_end = next + count - count % sizeof(word);
        count %= sizeof(word);
        do {
            *(word *)next = four;
            next += sizeof(word);
        } while (next != words_end);
    }
    while (count-- > 0)
        next[count] = (char)byte;
    return to;
}

__attribute__((used)) int memcmp(const void *left, const void *right, size_t count)
{
    const unsigned char *a = left;
    const unsigned char *b = right;
    size_t at = 0;
    if (can_use_words(a, b))
        while (count - at >= sizeof(word) && *(const word *)(a + at) == *(const word *)(b + at))
            at += sizeof(word);
    for (; at != count; at++)
        if (a[at] != b[at])
            return a[at] - b[at];
    return 0;
}

/* By bytes everywhere: a word could reach past the NUL. */
__attribute__((used)) size_t strlen(const char *text)
{
    const char *next = text;
    while (*next++ != '\0') {
    }
    return (size_t)(next - text) - 1;
}
