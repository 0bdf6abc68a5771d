/* The search by name, inline so that attaching pays for no call. */
#ifndef DP_MANAGER_SEARCH_H
#define DP_MANAGER_SEARCH_H

#include "table.h"

DP_INLINE bool dp_same_few_bytes(const char *a, const char *b, size_t length)
{
    while (length-- > 0)
        if (a[length] != b[length])
            return false;
    return true;
}

#if UINTPTR_MAX > UINT32_MAX && defined(__GNUC__)

DP_INLINE uint64_t dp_word_difference(const char *a, const char *b, size_t at)
{
    uint64_t words[2];
    dp_memcpy(&words[0], a + at, 8);
    dp_memcpy(&words[1], b + at, 8);
    return words[0] ^ words[1];
}

/* Overlapping words, so that the usual lengths share one path and no branch is mispredicted. */
DP_INLINE bool dp_same_bytes(const char *a, const char *b, size_t length)
{
    if (DP_UNLIKELY(length < 8))
        return dp_same_few_bytes(a, b, length);
    for (; DP_UNLIKELY(length > 32); length -= 16)
        if (dp_word_difference(a, b, length - 8) | dp_word_difference(a, b, length - 16))
            return false;
    size_t last = length - 8;
    size_t step = last < 8 ? last : 8;
    return (dp_word_difference(a, b, 0) | dp_word_difference(a, b, step) |
            dp_word_difference(a, b, last - step) | dp_word_difference(a, b, last)) == 0;
}

#elif defined(__ARM_FEATURE_UNALIGNED) && defined(__GNUC__)

DP_INLINE bool dp_same_word(const char *a, const char *b, size_t at)
{
    uint32_t words[2];
    dp_memcpy(&words[0], a + at, 4);
    dp_memcpy(&words[1], b + at, 4);
    return words[0] == words[1];
}

#define DP_COMPARE_WORD(number) \
    case number: \
        if (!dp_same_word(a, b, ((number)-1) * 4)) \
            return false; \
        __attribute__((fallthrough))

/* A jump into an unrolled run of words, and then the last word, which may overlap. */
DP_INLINE bool dp_same_bytes(const char *a, const char *b, size_t length)
{
    switch (length / 4) {
        DP_COMPARE_WORD(12);
        DP_COMPARE_WORD(11);
        DP_COMPARE_WORD(10);
        DP_COMPARE_WORD(9);
        DP_COMPARE_WORD(8);
        DP_COMPARE_WORD(7);
        DP_COMPARE_WORD(6);
        DP_COMPARE_WORD(5);
        DP_COMPARE_WORD(4);
        DP_COMPARE_WORD(3);
        DP_COMPARE_WORD(2);
    case 1:
        return dp_same_word(a, b, 0) && dp_same_word(a, b, length - 4);
    default:
        return dp_same_few_bytes(a, b, length);
    }
}

#else

#define dp_same_bytes dp_same_few_bytes

#endif

DP_INLINE bool dp_slot_is_named(const dp_slot_ *slot, const char *text, size_t length)
{
    return DP_LIKELY((slot->stamp & DP_KEY_LENGTH_) == length) &&
           (slot->name == text || DP_LIKELY(dp_same_bytes(slot->name, text, length)));
}

/* The first slot with that name in the chain from slot `number` on, or NULL. */
DP_INLINE dp_slot_ *dp_next_named(const dp_manager *manager, size_t number, const char *text,
                                  uint32_t key)
{
    size_t length = key & DP_KEY_LENGTH_;
    while (DP_LIKELY(number > 0)) {
        dp_slot_ *slot = dp_slot_at(manager, number);
        if (dp_slot_is_named(slot, text, length))
            return slot;
        number = slot->next_by_name;
    }
    return NULL;
}

#endif
