/* The items of RFC 8949, and taking them from a source. */
#ifndef DP_CBOR_CBOR_INPUT_H
#define DP_CBOR_CBOR_INPUT_H

#include "../core/arena.h"
#include "../core/error.h"
#include "../number/binary.h"

/* An item's first byte is its major type, and in the low five bits its argument or the width of
 * that. The last of these are whole bytes. */
enum {
    DP_CBOR_UNSIGNED = 0x00,
    DP_CBOR_NEGATIVE = 0x20,
    DP_CBOR_BYTES = 0x40,
    DP_CBOR_TEXT = 0x60,
    DP_CBOR_ARRAY = 0x80,
    DP_CBOR_MAP = 0xa0,
    DP_CBOR_TAG = 0xc0,
    DP_CBOR_SIMPLE = 0xe0,
    DP_CBOR_FALSE = 0xf4,
    DP_CBOR_TRUE,
    DP_CBOR_NULL,
    DP_CBOR_UNDEFINED,
    DP_CBOR_HALF = 0xf9,
    DP_CBOR_FLOAT,
    DP_CBOR_DOUBLE,
    DP_CBOR_BREAK = 0xff
};

#define DP_CBOR_ONE_BYTE 24   /* the argument follows; 25, 26 and 27 double its width */
#define DP_CBOR_INDEFINITE 31 /* there is none, and DP_CBOR_BREAK ends the item */
#define DP_CBOR_HEAD_MAX 9
#define DP_CBOR_SELF_DESCRIBED 55799

typedef struct dp_cbor_input {
    uint8_t first; /* of the head that was taken last */
    uint8_t major;
    bool takes_indefinite;
    const uint8_t *cursor;
    const uint8_t *end;
    uint64_t argument; /* as a length or a count, no more than the bytes that are left */
    dp_error *error;
    size_t end_offset;
    size_t window_size;
    const dp_source *source;
    uint8_t *buffer;
    size_t buffer_size;
} dp_cbor_input;

/* Stages a buffer, unless the source is in memory. */
dp_status dp_cbor_open(dp_cbor_input *input, const dp_source *source, dp_arena *scratch,
                       dp_error *error);

DP_INLINE size_t dp_cbor_offset(const dp_cbor_input *input)
{
    return input->end_offset - (size_t)(input->end - input->cursor);
}

/* The offset is within the source, or its size. */
void dp_cbor_seek(dp_cbor_input *input, size_t offset);

/* `at` is in the window. */
DP_INLINE void dp_cbor_move_to(dp_cbor_input *input, const uint8_t *at)
{
    input->cursor = at;
}

/* Makes sure that the window has a byte at the cursor. */
dp_status dp_cbor_fill(dp_cbor_input *input);

/* Takes the head of the next item. */
dp_status dp_cbor_take(dp_cbor_input *input);

/* The same where only one major type is well-formed. */
dp_status dp_cbor_expect(dp_cbor_input *input, unsigned major);

/* Takes bytes that follow a head. */
dp_status dp_cbor_copy(dp_cbor_input *input, void *into, size_t count);

/* Steps over one item of definite lengths, however deep it is. */
dp_status dp_cbor_skip(dp_cbor_input *input);

/* The integer or float that was taken. False for NaN and infinity. */
bool dp_cbor_number(const dp_cbor_input *input, dp_binary *number);

/* Records DP_BAD_SYNTAX, at the cursor. */
dp_status dp_cbor_damaged(const dp_cbor_input *input);

DP_INLINE uint32_t dp_cbor_four(const uint8_t *at)
{
    return (uint32_t)at[0] << 24 | (uint32_t)at[1] << 16 | (uint32_t)at[2] << 8 | at[3];
}

/* The byte after a head, or NULL unless that has at most five. */
DP_INLINE const uint8_t *dp_cbor_short_argument(const uint8_t *at, uint32_t *argument)
{
    unsigned low = *argument = at[0] & 31u;
    if (low < DP_CBOR_ONE_BYTE)
        return at + 1;
    if (low == DP_CBOR_ONE_BYTE) {
        *argument = at[1];
        return at + 2;
    }
    *argument = dp_cbor_four(at + 1);
    if (low == DP_CBOR_ONE_BYTE + 1) {
        *argument >>= 16;
        return at + 3;
    }
    return low == DP_CBOR_ONE_BYTE + 2 ? at + 5 : NULL;
}

/* Takes a head whose argument has at most 32 bits, if the window has that and a count's worth. */
DP_INLINE bool dp_cbor_take_short(dp_cbor_input *input)
{
    if (input->end - input->cursor < 5)
        return false;
    uint8_t first = *input->cursor;
    uint32_t argument;
    const uint8_t *at = dp_cbor_short_argument(input->cursor, &argument);
    if (!at ||
        (first >= DP_CBOR_BYTES && first < DP_CBOR_TAG && argument > (size_t)(input->end - at)))
        return false;
    input->cursor = at;
    input->first = first;
    input->major = first & 0xe0u;
    input->argument = argument;
    return true;
}

/* dp_cbor_take, for hot loops. */
DP_INLINE dp_status dp_cbor_take_inline(dp_cbor_input *input)
{
    return DP_CONFIG_FAST && DP_LIKELY(dp_cbor_take_short(input)) ? DP_OK : dp_cbor_take(input);
}

DP_INLINE size_t dp_cbor_count(const dp_cbor_input *input)
{
    return (size_t)input->argument;
}

DP_INLINE bool dp_cbor_is_integer(const dp_cbor_input *input)
{
    return input->major <= DP_CBOR_NEGATIVE;
}

DP_INLINE bool dp_cbor_is_float(const dp_cbor_input *input)
{
    return input->first >= DP_CBOR_HALF && input->first <= DP_CBOR_DOUBLE;
}

/* An integer's two's complement. */
DP_INLINE uint64_t dp_cbor_bits(const dp_cbor_input *input)
{
    return input->major == DP_CBOR_NEGATIVE ? ~input->argument : input->argument;
}

#endif
