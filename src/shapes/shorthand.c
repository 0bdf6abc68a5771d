#include "shorthand.h"

static dp_status give_shorthand(const dp_reader_steps *steps, dp_reader *reader, dp_slot *slot)
{
    const dp_type *type = reader->top->type;
    size_t ordinal = 0;
    const dp_field_ *field =
        dp_find_field(type, dp_span_of(dp_shorthand_key(type)), true, &ordinal);
    if (!field || !field->type)
        return DP_FAIL(reader->lexer.input.error, DP_UNSUPPORTED,
                       "the shorthand of %s is the key of none of its fields", type->name);
    DP_TRY(steps->give(reader, field, ordinal, slot));
    return steps->report(reader, field);
}

dp_status dp_take_shorthand(const dp_reader_steps *steps, dp_reader *reader, dp_slot *slot,
                            unsigned token)
{
    if (token < DP_TOKEN_STRING || token == DP_TOKEN_NULL)
        return DP_OK;
    DP_TRY(steps->open(reader, slot->type, slot->data, slot->traits | DP_FRAME_SINGLE));
    return give_shorthand(steps, reader, slot);
}

dp_status dp_read_shorthand(const dp_reader_steps *steps, dp_reader *reader, dp_span text)
{
    if (text.length == 0)
        return DP_OK;
    dp_slot slot;
    reader->lexer.input.text = dp_span_of(dp_shorthand_key(reader->top->type));
    DP_TRY(give_shorthand(steps, reader, &slot));
    return dp_store_piece(steps, reader, &slot, text);
}

static dp_status read_shorthand_text(const dp_reader_steps *steps, dp_reader *reader)
{
    return dp_read_pieces(steps, reader, dp_read_shorthand);
}

const dp_adapter dp_shorthand_adapter_ = {.take = dp_take_shorthand, .text = read_shorthand_text};
