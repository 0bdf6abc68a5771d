/* A list of numbers, written as the base64 (RFC 4648) of their little-endian bytes. */
#include "../property/collection.h"
#include "../property/store.h"
#include "../serial/writer.h"
#include "pieces.h"

#define NO_SEXTET 64u

/* The alphabet for URLs is read too. */
static unsigned sextet_of(char letter)
{
    unsigned byte = (uint8_t)letter;
    if (byte - 'A' < 26)
        return byte - 'A';
    if (byte - 'a' < 26)
        return byte - 'a' + 26;
    if (byte - '0' < 10)
        return byte - '0' + 52;
    return byte == '+' || byte == '-' ? 62 : byte == '/' || byte == '_' ? 63 : NO_SEXTET;
}

static dp_status add_decoded(const dp_reader_steps *steps, dp_reader *reader, uint64_t bits)
{
    dp_slot slot;
    DP_TRY(steps->add(reader, &slot));
    const dp_type *type = slot.type;
    uint64_t held;
    dp_put_bits(&held, type->size, bits);
    bits = dp_load_bits(type, &held);
    if (type->kind == DP_KIND_FLOAT ? !dp_try_float(type, slot.data, bits)
                                    : !dp_try_integer(type, slot.data, dp_integer_of(type, bits)))
        return DP_FAIL(reader->lexer.input.error, DP_OUT_OF_RANGE,
                       "the number in the base64 is out of range");
    reader->top->current = NULL;
    return DP_OK;
}

static dp_status decode_base64(const dp_reader_steps *steps, dp_reader *reader, dp_span text)
{
    dp_error *error = reader->lexer.input.error;
    size_t size = reader->top->type->item->size, filled = 0;
    uint64_t item = 0;
    unsigned pending = 0, width = 0, padding = 0;
    for (size_t at = 0; at < text.length; at++) {
        unsigned sextet = sextet_of(text.bytes[at]);
        if ((uint8_t)text.bytes[at] <= ' ' || (text.bytes[at] == '=' && ++padding <= width / 2))
            continue;
        if (sextet == NO_SEXTET || padding > 0)
            return DP_FAIL(error, DP_BAD_VALUE,
                           "this is not base64 from \"%.*s\" on; numbers need commas",
                           DP_SPAN_ARGS(((dp_span){text.bytes + at, text.length - at})));
        pending = pending << 6 | sextet;
        width += 6;
        if (width < 8)
            continue;
        width -= 8;
        item |= (uint64_t)(pending >> width & 0xff) << 8 * filled;
        if (++filled == size) {
            DP_TRY(add_decoded(steps, reader, item));
            item = filled = 0;
        }
    }
    if (width == 6 || filled > 0)
        return DP_FAIL(error, DP_BAD_VALUE, "the base64 does not end on a whole item of %zu bytes",
                       size);
    return DP_OK;
}

static dp_status read_numbers_or_base64(const dp_reader_steps *steps, dp_reader *reader,
                                        dp_span text)
{
    if (!dp_has_comma(text))
        return decode_base64(steps, reader, text);
    while (text.length > 0) {
        dp_slot slot;
        DP_TRY(steps->add(reader, &slot));
        DP_TRY(dp_store_piece(steps, reader, &slot, dp_take_piece(&text, true)));
        reader->top->current = NULL;
    }
    return DP_OK;
}

static dp_status read_base64_text(const dp_reader_steps *steps, dp_reader *reader)
{
    if (!dp_type_is_number(reader->top->type->item))
        return DP_FAIL(reader->lexer.input.error, DP_UNSUPPORTED, "base64 holds only numbers");
    return dp_read_pieces(steps, reader, read_numbers_or_base64);
}

static dp_status take_base64(const dp_reader_steps *steps, dp_reader *reader, dp_slot *slot,
                             unsigned token)
{
    if (token != DP_TOKEN_STRING)
        return DP_OK;
    DP_TRY(steps->open(reader, slot->type, slot->data, DP_FRAME_SINGLE));
    slot->type = NULL;
    return read_base64_text(steps, reader);
}

/* Writing ------------------------------------------------------------------------------------- */

/* The four letters for the bytes from `start`, of `total`. Items have 1, 2, 4 or 8 bytes. */
static void encode_three(const uint8_t *items, size_t size, size_t start, size_t total,
                         char letters[4])
{
    static const char alphabet[] =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    uint32_t bits = 0;
    for (size_t at = start; at < start + 3; at++)
        bits = bits << 8 | (at < total ? items[dp_is_big_endian() ? at ^ (size - 1) : at] : 0u);
    for (size_t at = 0; at < 4; at++)
        letters[at] = (char)(start + at <= total ? alphabet[bits >> (18 - 6 * at) & 63] : '=');
}

static bool holds_only_finite(const dp_type *item, const uint8_t *items, size_t total)
{
    for (size_t at = 0; item->kind == DP_KIND_FLOAT && at < total; at += item->size)
        if (!dp_float_is_finite(item->size, dp_get_bits(items + at, item->size)))
            return false;
    return true;
}

/* The emitter starts the value, and the letters, which need no escapes, go straight after it. */
static bool write_base64(dp_writer *writer, const dp_label *label, const dp_type *type,
                         const void *data, unsigned *container)
{
    (void)container;
    const uint8_t *items = (const uint8_t *)dp_list_items(type, data);
    size_t size = type->item->size, total = dp_list_count(type, data) * size;
    if (!(writer->format->shapes & DP_WRITES_BASE64) || !dp_type_is_number(type->item) ||
        !holds_only_finite(type->item, items, total))
        return false;
    dp_emitter *out = &writer->out;
    const dp_emit_syntax *syntax = writer->format->syntax;
    bool is_json = writer->format->shapes & DP_WRITES_JSON;
    char letters[DP_EMIT_BARE_MAX] = "\"";
    if (!is_json)
        syntax->open(out, label, DP_CONTAINER_NUMBER_ROW);
    if (is_json || total > 0)
        syntax->scalar(out, label, (dp_span){letters, is_json}, DP_SPELLING_BARE);
    for (size_t start = 0; start < total; start += 3) {
        encode_three(items, size, start, total, letters);
        dp_emit_bytes(out, letters, 4);
    }
    if (is_json)
        dp_emit_char(out, '"');
    else
        syntax->close(out, label->name, label->role, DP_CONTAINER_NUMBER_ROW);
    return true;
}

const dp_adapter dp_base64_adapter_ = {
    .take = take_base64, .text = read_base64_text, .write = write_base64};
