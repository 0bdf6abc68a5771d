/* Hashing a name whose length is not known. The 32-bit defaults find both in one pass. */
#include "base.h"

#if defined(DP_HASH_WORD_)

/* Unrolled by hand, since -Os will not. A word is loaded only once it is known to hold no NUL. */
#define TAKE_BYTE(at) \
    if (next[at] == '\0') { \
        next += (at); \
        break; \
    }
#define TAKE_WORD(at) \
    TAKE_BYTE(at) \
    TAKE_BYTE((at) + 1) \
    TAKE_BYTE((at) + 2) TAKE_BYTE((at) + 3) sum = DP_HASH_WORD_(sum, next + (at))

static DP_NOINLINE uint32_t finish_rare(const char *text, size_t length, uint32_t sum)
{
    return dp_name_key_(dp_hash_end_(sum, text, length), length);
}

DP_INLINE uint32_t measure(const char *text)
{
    uint32_t sum = 0;
    const char *next = text;
    for (;; next += 16) {
        TAKE_WORD(0);
        TAKE_WORD(4);
        TAKE_WORD(8);
        TAKE_WORD(12);
    }
    size_t length = (size_t)(next - text);
    if (DP_LIKELY(length - 4 < DP_NAME_LIMIT))
        return (DP_HASH_WORD_(sum, next - 4) * DP_HASH_FACTOR_ & 0xffff0000u) | (uint16_t)length;
    return finish_rare(text, length, sum);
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
    return dp_name_key_(dp_port_hash(text, length), length);
}

#endif

uint32_t dp_name_measure_(const char *text)
{
    return DP_LIKELY(text) ? measure(text) : 0;
}
