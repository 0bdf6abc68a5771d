/* The search by name, inline so that attaching pays for no call. */
#ifndef DP_MANAGER_SEARCH_H
#define DP_MANAGER_SEARCH_H

#include "table.h"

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
    if (DP_UNLIKELY(length < 8)) {
        while (length-- > 0)
            if (a[length] != b[length])
                return false;
        return true;
    }
    for (; DP_UNLIKELY(length > 32); length -= 16)
        if (dp_word_difference(a, b, length - 8) | dp_word_difference(a, b, length - 16))
            return false;
    size_t last = length - 8;
    size_t step = last < 8 ? last : 8;
    return (dp_word_difference(a, b, 0) | dp_word_difference(a, b, step) |
            dp_word_difference(a, b, last - step) | dp_word_difference(a, b, last)) == 0;
}

#else

DP_INLINE bool dp_same_bytes(const char *a, const char *b, size_t length)
{
#if defined(__ARM_FEATURE_UNALIGNED) || defined(__i386__)
    if (DP_LIKELY(length >= 4)) {
        uint32_t left;
        uint32_t right;
        for (length -= 4; (ptrdiff_t)length > 0; length -= 4) {
            dp_memcpy(&left, a + length, 4);
            dp_memcpy(&right, b + length, 4);
            if (left != right)
                return false;
        }
        dp_memcpy(&left, a, 4);
        dp_memcpy(&right, b, 4);
        return left == right;
    }
#endif
    while (length-- > 0)
        if (a[length] != b[length])
            return false;
    return true;
}

#endif

/* The first slot with that name in the chain from slot `number` on, or NULL. */
DP_INLINE dp_slot_ *dp_next_named(const dp_manager *manager, size_t number, const char *text,
                                  uint32_t key)
{
    while (DP_LIKELY(number > 0)) {
        dp_slot_ *slot = dp_slot_at(manager, number);
        if (slot->name == text || DP_LIKELY(((slot->stamp ^ key) & DP_KEY_LENGTH_) == 0 &&
                                            dp_same_bytes(slot->name, text, key & DP_KEY_LENGTH_)))
            return slot;
        number = slot->next_by_name;
    }
    return NULL;
}

#endif
