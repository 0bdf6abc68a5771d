#include "cbor_input.h"

#define CBOR_BUFFER_SIZE 128

dp_status dp_cbor_open(dp_cbor_input *input, const dp_source *source, dp_arena *scratch,
                       dp_error *error)
{
    DP_ASSERT(source->bytes || source->read || !source->size, "a source needs `bytes` or `read`");
    dp_memset(input, 0, sizeof *input);
    input->source = source;
    input->error = error;
    if (source->bytes) {
        input->cursor = source->bytes;
        input->end = input->cursor + source->size;
        input->end_offset = input->window_size = source->size;
        return DP_OK;
    }
    size_t size = source->buffer_size ? source->buffer_size : CBOR_BUFFER_SIZE;
    input->buffer_size = size < source->size ? size : source->size;
    input->cursor = input->end = input->buffer = dp_arena_stage(scratch, input->buffer_size, 1);
    return input->buffer ? DP_OK : dp_arena_fail(scratch, error);
}

void dp_cbor_seek(dp_cbor_input *input, size_t offset)
{
    if (input->end_offset - offset > input->window_size) {
        input->end_offset = offset;
        input->window_size = 0;
    }
    input->cursor = input->end - (input->end_offset - offset);
}

static dp_status fail_cut_off(const dp_cbor_input *input)
{
    return DP_FAIL(input->error, DP_BAD_SYNTAX, "the file is cut off or damaged");
}

dp_status dp_cbor_damaged(const dp_cbor_input *input)
{
    return DP_FAIL(input->error, DP_BAD_SYNTAX, "the file is damaged near byte %zu",
                   dp_cbor_offset(input));
}

dp_status dp_cbor_fill(dp_cbor_input *input)
{
    if (input->cursor != input->end)
        return DP_OK;
    const dp_source *source = input->source;
    size_t count = source->size - input->end_offset;
    if (count == 0)
        return fail_cut_off(input);
    count = count < input->buffer_size ? count : input->buffer_size;
    input->window_size = 0;
    if (!source->read(source->context, input->end_offset, input->buffer, count))
        return DP_FAIL(input->error, DP_IO_FAILED, "the file could not be read");
    input->cursor = input->buffer;
    input->end = input->buffer + count;
    input->end_offset += count;
    input->window_size = count;
    return DP_OK;
}

dp_status dp_cbor_copy(dp_cbor_input *input, void *into, size_t count)
{
    for (uint8_t *to = into; count > 0;) {
        if (!DP_CONFIG_FAST || input->cursor == input->end)
            DP_TRY(dp_cbor_fill(input));
        size_t part = (size_t)(input->end - input->cursor);
        part = part < count ? part : count;
        dp_memcpy(to, input->cursor, part);
        input->cursor += part;
        to += part;
        count -= part;
    }
    return DP_OK;
}

static dp_status take_any_head(dp_cbor_input *input)
{
    DP_TRY(dp_cbor_copy(input, &input->first, 1));
    unsigned low = input->first & 31u;
    input->major = input->first & 0xe0u;
    input->argument = low < DP_CBOR_ONE_BYTE ? low : 0;
    if (low < DP_CBOR_ONE_BYTE || (low == DP_CBOR_INDEFINITE && input->takes_indefinite))
        return DP_OK;
    if (low > DP_CBOR_ONE_BYTE + 3)
        return dp_cbor_damaged(input);
    for (unsigned left = 1u << (low - DP_CBOR_ONE_BYTE); left > 0; left--) {
        DP_TRY(dp_cbor_fill(input));
        input->argument = input->argument << 8 | *input->cursor++;
    }
    return DP_OK;
}

dp_status dp_cbor_take(dp_cbor_input *input)
{
    DP_TRY(take_any_head(input));
    if (input->major >= DP_CBOR_BYTES && input->major <= DP_CBOR_MAP &&
        input->argument > input->source->size - dp_cbor_offset(input))
        return fail_cut_off(input);
    return DP_OK;
}

dp_status dp_cbor_expect(dp_cbor_input *input, unsigned major)
{
    DP_TRY(dp_cbor_take_inline(input));
    return input->major == major ? DP_OK : dp_cbor_damaged(input);
}

dp_status dp_cbor_skip(dp_cbor_input *input)
{
    for (uint64_t left = 1; left > 0; left--) {
        DP_TRY(dp_cbor_take(input));
        if (input->major == DP_CBOR_BYTES || input->major == DP_CBOR_TEXT)
            dp_cbor_seek(input, dp_cbor_offset(input) + dp_cbor_count(input));
        else if (input->major == DP_CBOR_ARRAY)
            left += input->argument;
        else if (input->major == DP_CBOR_MAP)
            left += 2 * input->argument;
        else if (input->major == DP_CBOR_TAG)
            left++;
    }
    return DP_OK;
}

bool dp_cbor_number(const dp_cbor_input *input, dp_binary *number)
{
    if (dp_cbor_is_float(input))
        return dp_binary_from_float(input->argument, 2u << (input->first - DP_CBOR_HALF), number);
    bool is_negative = input->major == DP_CBOR_NEGATIVE;
    *number = (dp_binary){{input->argument + is_negative, is_negative}, 0};
    if (is_negative && number->value.magnitude == 0)
        *number = (dp_binary){{1, true}, 64};
    return true;
}
