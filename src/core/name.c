/* Hashing a name whose length is not known. The 32-bit defaults find both in one pass. */
#include "base.h"

#if defined(DP_HASH_WORD_)

/* Goes on from `length`, a multiple of 4. A word is loaded only once it is known to hold no NUL. */
static DP_NOINLINE uint32_t measure_rest(const char *text, size_t length, uint32_t sum)
{
    const char *next = text + length;
    for (; next[0] && next[1] && next[2] && next[3]; next += 4)
        sum = DP_HASH_WORD_(sum, next);
    while (*next)
        next++;
    length = (size_t)(next - text);
    return dp_name_key_(dp_hash_end_(sum, text, length), length);
}

#define TAKE_BYTE(at) \
    if (text[at] == '\0') { \
        end = text + (at); \
        break; \
    }
#define TAKE_WORD(at) \
    TAKE_BYTE(at) \
    TAKE_BYTE((at) + 1) \
    TAKE_BYTE((at) + 2) TAKE_BYTE((at) + 3) sum = DP_HASH_WORD_(sum, text + (at))

/* Lengths from 4 to 31 are unrolled by hand, since -Os will not. */
DP_INLINE uint32_t measure(const char *text)
{
    if (!text[0] || !text[1] || !text[2] || !text[3])
        return measure_rest(text, 0, 0);
    uint32_t sum = DP_HASH_WORD_(0u, text);
    const char *end;
    for (;;) {
        TAKE_WORD(4);
        TAKE_WORD(8);
        TAKE_WORD(12);
        TAKE_WORD(16);
        TAKE_WORD(20);
        TAKE_WORD(24);
        TAKE_WORD(28);
        return measure_rest(text, 32, sum);
    }
    return (DP_HASH_WORD_(sum, end - 4) * DP_HASH_FACTOR_ & 0xffff0000u) | (uint32_t)(end - text);
}

#elif defined(DP_HASH_BYTE_)

DP_INLINE uint32_t measure(const char *text)
{
    uint32_t sum = 0;
    size_t length = 0;
    for (; text[length] != '\0'; length++)
        sum = DP_HASH_BYTE_(sum, (uint8_t)text[length]);
    return dp_name_key_(sum * DP_HASH_FACTOR_, length);
}

#else

DP_INLINE uint32_t measure(const char *text)
{
    size_t length = dp_strlen(text);
    /* The same call twice: within this range, the compiler drops its other tests of the length. */
    if (DP_LIKELY(length >= 8 && length <= 32))
        return dp_name_key_(dp_port_hash(text, length), length);
    return dp_name_key_(dp_port_hash(text, length), length);
}

#endif

uint32_t dp_name_measure_(const char *text)
{
    return DP_LIKELY(text) ? measure(text) : 0;
}
