/* Keeping and comparing a slot's name in the way that suits the processor. All of it is inline, so
 * that attaching pays for no call. */
#ifndef DP_MANAGER_SLOT_NAME_H
#define DP_MANAGER_SLOT_NAME_H

#include <dataport/manager.h>

#include "../core/base.h"

#if DP_ROOMY_

/* All of a text of under 8 bytes. */
DP_INLINE uint64_t dp_short_word(const char *text, size_t length)
{
    uint32_t first = 0;
    uint32_t last = 0;
    if (length >= 4) {
        first = dp_load_four(text);
        last = dp_load_four(text + length - 4);
    } else if (length > 0) {
        first = (uint8_t)text[0] | (uint32_t)(uint8_t)text[length / 2] << 8;
        last = (uint8_t)text[length - 1];
    }
    return (uint64_t)first << 32 | last;
}

/* The words overlap, so that lengths from 8 to 32 share one path and no branch is mispredicted. */
DP_INLINE void dp_set_slot_name(dp_slot_ *slot, const char *text, size_t length)
{
    slot->name = text;
    if (length < 8) {
        slot->name_words[0] = dp_short_word(text, length);
        return;
    }
    size_t last = (length < 32 ? length : 32) - 8;
    size_t step = last < 8 ? last : 8;
    slot->name_words[0] = dp_load_eight(text);
    slot->name_words[1] = dp_load_eight(text + step);
    slot->name_words[2] = dp_load_eight(text + last - step);
    slot->name_words[3] = dp_load_eight(text + last);
}

DP_INLINE bool dp_same_name(const dp_slot_ *slot, const char *text, size_t length)
{
    const uint64_t *kept = slot->name_words;
    size_t last = length - 8;
    if (DP_UNLIKELY(last > 24)) {
        if (length < 8)
            return kept[0] == dp_short_word(text, length);
        for (; last > 24; last -= 16)
            if (dp_load_eight(slot->name + last) != dp_load_eight(text + last) ||
                dp_load_eight(slot->name + last - 8) != dp_load_eight(text + last - 8))
                return false;
        last = 24;
    }
    if (DP_UNLIKELY(kept[0] != dp_load_eight(text) || kept[3] != dp_load_eight(text + last)))
        return false;
    size_t step = last < 8 ? last : 8;
    return DP_LIKELY(kept[1] == dp_load_eight(text + step) &&
                     kept[2] == dp_load_eight(text + last - step));
}

#else

DP_INLINE bool dp_same_few_bytes(const char *a, const char *b, size_t length)
{
    while (length-- > 0)
        if (a[length] != b[length])
            return false;
    return true;
}

#if defined(__ARM_FEATURE_UNALIGNED) && defined(__GNUC__)

#define DP_COMPARE_WORD(number) \
    case number: \
        if (!dp_same_four(a, b, ((number)-1) * 4)) \
            return false; \
        __attribute__((fallthrough))

/* A jump into an unrolled run of words, and then the last word, which may overlap. */
DP_INLINE bool dp_same_name_bytes(const char *a, const char *b, size_t length)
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
        return dp_same_four(a, b, 0) && dp_same_four(a, b, length - 4);
    default:
        return dp_same_few_bytes(a, b, length);
    }
}

#else

#define dp_same_name_bytes dp_same_few_bytes

#endif

DP_INLINE void dp_set_slot_name(dp_slot_ *slot, const char *text, size_t length)
{
    (void)length;
    slot->name = text;
}

DP_INLINE bool dp_same_name(const dp_slot_ *slot, const char *text, size_t length)
{
    return slot->name == text || DP_LIKELY(dp_same_name_bytes(slot->name, text, length));
}

#endif

DP_INLINE bool dp_slot_is_named(const dp_slot_ *slot, const char *text, size_t length)
{
    return DP_LIKELY((slot->stamp & DP_KEY_LENGTH_) == length) && dp_same_name(slot, text, length);
}

#endif
