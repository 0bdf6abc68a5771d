/* The default name hashes: whole words on 64-bit processors, single bytes on the rest. */
#ifndef DATAPORT_PRIVATE_HASH_H
#define DATAPORT_PRIVATE_HASH_H

#include <dataport/private/compiler.h>

#if UINTPTR_MAX > UINT32_MAX && defined(__GNUC__)
#define DP_PORT_HASH words

DP_INLINE uint64_t dp_load64_(const char *bytes)
{
    uint64_t word;
    __builtin_memcpy(&word, bytes, sizeof word);
    return word;
}

DP_INLINE uint64_t dp_load32_(const char *bytes)
{
    uint32_t word;
    __builtin_memcpy(&word, bytes, sizeof word);
    return word;
}

/* Four overlapping loads cover 8 to 32 bytes with no branch on the length. */
DP_INLINE uint64_t dp_hash_block_(const char *text, size_t length)
{
    size_t last = length - 8;
    size_t step = last < 8 ? last : 8;
    uint64_t even =
        dp_load64_(text) * 0x9e3779b97f4a7c15u + dp_load64_(text + last - step) * 0xd1b54a32d192ed03u;
    uint64_t odd =
        dp_load64_(text + step) * 0xaef17502108ef2d9u + dp_load64_(text + last) * 0xf1357aea2e62a9c5u;
    return even + (odd >> 29 | odd << 35);
}

DP_INLINE uint32_t dp_port_hash(const char *text, size_t length)
{
    uint64_t sum = length;
    if (length >= 8) {
        size_t tail = length > 32 ? length - 32 : 0;
        if (tail > 0) {
            sum += dp_hash_block_(text, 32);
            DP_UNROLL(4)
            for (size_t at = 32; at < tail; at += 32)
                sum = sum * 31 + dp_hash_block_(text + at, 32);
        }
        sum = sum * 31 + dp_hash_block_(text + tail, length - tail);
    } else if (length >= 4) {
        sum += (dp_load32_(text) << 32 | dp_load32_(text + length - 4)) * 0xd1b54a32d192ed03u;
    } else if (length > 0) {
        sum += (uint64_t)(uint8_t)text[0] << 8 | (uint64_t)(uint8_t)text[length / 2] << 16 |
               (uint64_t)(uint8_t)text[length - 1] << 24;
    }
    return (uint32_t)((sum ^ sum >> 32) * 0x9e3779b97f4a7c15u >> 32);
}

#else
#define DP_PORT_HASH bytes
#define DP_HASH_FACTOR_ 0x9e3779b1u

DP_INLINE uint32_t dp_port_hash(const char *text, size_t length)
{
    uint32_t sum = 0;
    DP_UNROLL(128)
    for (size_t at = 0; at < length; at++)
        sum = sum * DP_HASH_FACTOR_ + (uint8_t)text[at];
    return sum * DP_HASH_FACTOR_;
}

#endif

#endif
