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
    if (DP_UNLIKELY(length - 8 > 24))
        return length == 0 || dp_memcmp(a, b, length) == 0;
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

DP_INLINE bool dp_slot_is_named(const dp_slot_ *slot, dp_name name)
{
    return ((slot->stamp ^ name.key) & DP_KEY_LENGTH_) == 0 &&
           (slot->name == name.text ||
            dp_same_bytes(slot->name, name.text, name.key & DP_KEY_LENGTH_));
}

#endif
