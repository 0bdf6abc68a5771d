#include "pieces.h"

#include "../property/scalar.h"

dp_status dp_read_pieces(const dp_reader_steps *steps, dp_reader *reader, dp_text_reader *read)
{
    dp_input *input = &reader->lexer.input;
    dp_held_text held = dp_input_hold_text(input);
    size_t kept = dp_arena_kept(input->scratch);
    dp_status status = read(steps, reader, dp_span_trim(held.text));
    /* Text that had to be decoded stays where strings have been kept behind it. */
    if (dp_arena_kept(input->scratch) == kept)
        dp_input_end_hold(input, held, false);
    return status;
}

bool dp_has_comma(dp_span text)
{
    for (size_t at = 0; at < text.length; at++)
        if (text.bytes[at] == ',')
            return true;
    return false;
}

dp_span dp_take_piece(dp_span *text, bool at_commas)
{
    dp_span piece = {text->bytes, 0};
    while (piece.length < text->length && (at_commas ? text->bytes[piece.length] != ','
                                                     : (uint8_t)text->bytes[piece.length] > ' '))
        piece.length++;
    size_t taken = piece.length + (piece.length < text->length);
    *text = dp_span_trim((dp_span){text->bytes + taken, text->length - taken});
    return dp_span_trim(piece);
}

dp_status dp_store_piece(const dp_reader_steps *steps, dp_reader *reader, const dp_slot *slot,
                         dp_span piece)
{
    const dp_type *type = slot->type;
    void *data = slot->data;
    reader->lexer.token = DP_TOKEN_STRING;
    reader->lexer.input.text = piece;
    if (type->kind == DP_KIND_OPTIONAL)
        dp_set_present(type, data, true);
    (void)dp_unwrap(&type, &data);
    if (type->kind == DP_KIND_REFERENCE)
        return steps->reference(reader, type, data);
    if (!dp_type_is_number_or_text(dp_shown_type(type)) || dp_is_left_out(type))
        return steps->mismatch(reader, type);
    return reader->format->store(reader, type, data);
}
