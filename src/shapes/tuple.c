/* A struct that is written by position: [4, -2], or as text 4,-2 or 4 -2. */
#include "../core/scan.h"
#include "../property/scalar.h"
#include "../serial/writer.h"
#include "shorthand.h"

static size_t count_positions(const dp_type *type)
{
    size_t count = 0;
    for (dp_fields fields = dp_fields_of(type); dp_fields_next(&fields);)
        count += dp_field_has_position(fields.field);
    return count;
}

static dp_status give_position(const dp_reader_steps *steps, dp_reader *reader, dp_slot *slot)
{
    dp_frame *frame = reader->top;
    for (dp_fields fields = dp_fields_of(frame->type); dp_fields_next(&fields);) {
        size_t ordinal = dp_count_fields(fields.owner->parent) +
                         (size_t)(fields.field - fields.owner->as.object.fields);
        if (ordinal >= frame->as.object.ordinal && dp_field_has_position(fields.field))
            return steps->give(reader, fields.field, ordinal, slot);
    }
    frame->current = NULL;
    return DP_FAIL(reader->lexer.input.error, DP_TOO_LONG,
                   "there are too many items: it has at most %zu", count_positions(frame->type));
}

/* Text ---------------------------------------------------------------------------------------- */

static dp_status read_positions(const dp_reader_steps *steps, dp_reader *reader, dp_span text,
                                bool at_commas)
{
    dp_frame *frame = reader->top;
    if (frame->count > 0)
        return DP_FAIL(reader->lexer.input.error, DP_BAD_VALUE,
                       "it is given both as text and by its keys");
    dp_apply_defaults(frame->type, frame->data);
    while (text.length > 0) {
        dp_slot slot;
        dp_span piece = dp_take_piece(&text, at_commas);
        DP_TRY(give_position(steps, reader, &slot));
        DP_TRY(steps->report(reader, frame->current));
        DP_TRY(dp_store_piece(steps, reader, &slot, piece));
    }
    return DP_OK;
}

static bool starts_as_number(dp_span word)
{
    return word.length > 0 &&
           (dp_is_digit(word.bytes[0]) || word.bytes[0] == '-' || word.bytes[0] == '.');
}

/* "iron rope" is a shorthand, and "rope 2" is two positions. */
static bool is_shorthand_text(const dp_type *type, dp_span text)
{
    if (!dp_shorthand_key(type) || dp_has_comma(text))
        return false;
    (void)dp_take_piece(&text, false);
    return !starts_as_number(text);
}

static dp_status read_one_tuple(const dp_reader_steps *steps, dp_reader *reader, dp_span text)
{
    if (text.length == 0)
        return DP_OK;
    if (is_shorthand_text(reader->top->type, text))
        return dp_read_shorthand(steps, reader, text);
    return read_positions(steps, reader, text, dp_has_comma(text));
}

/* Takes `words` words off the front of *text. White space beside a comma parts no words. */
static dp_span take_tuple_text(dp_span *text, size_t words)
{
    dp_span taken = {text->bytes, 0};
    while (text->length > 0 && words > 0) {
        dp_span word = dp_take_piece(text, false);
        taken.length = (size_t)(word.bytes + word.length - taken.bytes);
        words -= word.bytes[word.length - 1] != ',' && (text->length == 0 || *text->bytes != ',');
    }
    return taken;
}

/* Numbers with no comma at all, as in 0 0 4 -2, are taken a whole tuple at a time. */
static dp_status read_many_tuples(const dp_reader_steps *steps, dp_reader *reader, dp_span text)
{
    dp_frame *list = reader->top;
    const dp_type *type = list->type->item;
    size_t words = dp_has_comma(text) || dp_shorthand_key(type) ? 1 : count_positions(type);
    size_t spare = 0, whole = 0;
    for (dp_span rest = text; words > 1 && rest.length > 0; (void)dp_take_piece(&rest, false))
        if (++spare == words) {
            spare = 0;
            whole++;
        }
    if (spare > 0 && whole > 0)
        return DP_FAIL(reader->lexer.input.error, DP_BAD_VALUE,
                       "the values do not make whole tuples of %zu; write them as 0,0 4,-2", words);
    while (text.length > 0) {
        /* A lone JSON string has had its item added already. */
        dp_slot slot = {type, dp_unconst(list->current), DP_FRAME_CHECKS};
        if (!slot.data)
            DP_TRY(steps->add(reader, &slot));
        DP_TRY(steps->open(reader, type, slot.data, slot.traits | DP_FRAME_SINGLE));
        DP_TRY(read_one_tuple(steps, reader, take_tuple_text(&text, words + !words)));
        DP_TRY(steps->close(reader));
        list->current = NULL;
    }
    return DP_OK;
}

static dp_status read_tuple_text(const dp_reader_steps *steps, dp_reader *reader)
{
    bool is_one = reader->top->type->kind == DP_KIND_OBJECT;
    return dp_read_pieces(steps, reader, is_one ? read_one_tuple : read_many_tuples);
}

/* Tokens -------------------------------------------------------------------------------------- */

/* A cell's own text is read as XML's is, and a JSON string is not. Tables mark their levels with
 * numbers past JSON's two. */
static bool is_in_table(const dp_reader *reader)
{
    const dp_lexer *lexer = &reader->lexer;
    return !reader->format->is_binary && lexer->depth > 0 && lexer->is_object[lexer->depth - 1] > 1;
}

static dp_status take_tuple(const dp_reader_steps *steps, dp_reader *reader, dp_slot *slot,
                            unsigned token)
{
    const dp_type *type = slot->type;
    if (token == DP_TOKEN_LIST) {
        slot->type = NULL;
        dp_apply_defaults(type, slot->data);
        DP_TRY(steps->open(reader, type, slot->data, slot->traits | DP_FRAME_CHECKS));
        reader->top->as.object.has_odd_keys = true;
        return DP_OK;
    }
    bool is_cell = token == DP_TOKEN_STRING && is_in_table(reader);
    if (dp_shorthand_key(type) && !is_cell)
        return dp_take_shorthand(steps, reader, slot, token);
    if (token != DP_TOKEN_STRING || (reader->lexer.strict && !is_cell) ||
        dp_span_trim(reader->lexer.input.text).length == 0)
        return DP_OK;
    slot->type = NULL;
    const dp_frame *outer = reader->top;
    if (!outer || !(outer->traits & DP_FRAME_SINGLE) || outer->current != slot->data)
        DP_TRY(steps->open(reader, type, slot->data, slot->traits | DP_FRAME_SINGLE));
    return read_tuple_text(steps, reader);
}

static bool write_tuple(dp_writer *writer, const dp_label *label, const dp_type *type,
                        const void *data, unsigned *container)
{
    (void)label;
    (void)data;
    /* A hidden field is not written, which would move those after it up a place. */
    if (!(writer->format->shapes & DP_WRITES_TUPLES) || dp_has_hidden_field(type))
        return false;
    unsigned chosen = DP_CONTAINER_NUMBER_ROW;
    for (dp_fields fields = dp_fields_of(type); dp_fields_next(&fields);) {
        const dp_type *shown = dp_shown_type(fields.field->type);
        if (dp_writer_wants(writer, fields.field) != dp_field_has_position(fields.field))
            return false;
        if (!dp_type_is_scalar(shown) || shown->kind == DP_KIND_FLAGS)
            chosen = DP_CONTAINER_LIST;
    }
    *container = chosen;
    return false;
}

const dp_adapter dp_tuple_adapter_ = {
    .take = take_tuple, .text = read_tuple_text, .item = give_position, .write = write_tuple};
