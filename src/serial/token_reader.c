#include "token_reader.h"

#include "../core/scan.h"
#include "../property/collection.h"
#include "../property/store.h"
#include "shape_steps.h"

static dp_status add_flag(dp_reader *reader, const dp_type *type, uint64_t *bits)
{
    uint64_t more = 0;
    DP_TRY(reader->format->store(reader, type, &more));
    *bits |= more;
    return DP_OK;
}

DP_NOINLINE static dp_status read_flag_list(dp_reader *reader, const dp_type *type, void *data)
{
    dp_lexer *lexer = &reader->lexer;
    uint64_t bits = 0;
    for (;;) {
        DP_TRY(dp_lexer_next(lexer));
        if (lexer->token == DP_TOKEN_END)
            return dp_read_gathered_flags(reader, type, data, &bits);
        DP_TRY(dp_lexer_value(lexer));
        if (lexer->token == DP_TOKEN_STRING || lexer->token == DP_TOKEN_NUMBER)
            DP_TRY(add_flag(reader, dp_shown_type(type), &bits));
        else if (lexer->token != DP_TOKEN_NULL || lexer->strict)
            return DP_FAIL(dp_input_error(&lexer->input), DP_WRONG_TYPE,
                           "each item must be the name of a flag");
    }
}

static bool suits(unsigned kind, const dp_lexer *lexer)
{
    unsigned token = lexer->token;
    unsigned kinds = token == DP_TOKEN_NUMBER ? DP_KINDS_STORED(NUMBER)
                     : token == DP_TOKEN_STRING
                         ? lexer->strict ? DP_KINDS(STRING) | DP_KINDS(ENUM) : DP_NUMBERS_AND_TEXT
                     : token == DP_TOKEN_TRUE || token == DP_TOKEN_FALSE ? DP_KINDS(BOOL)
                                                                         : 0;
    return kinds >> kind & 1;
}

dp_status dp_tokens_store_text(dp_reader *reader, const dp_type *type, void *data)
{
    dp_lexer *lexer = &reader->lexer;
    dp_input *input = &lexer->input;
    dp_input_release_text(input);
    if (dp_token_is_plain_number(lexer, type))
        return dp_store_number(type, data, input->text, input->error);
    if (DP_CONFIG_FULL_READER)
        return dp_store_scalar(type, data, input->text, lexer->strict, reader->arena, input->error);
    return type->kind == DP_KIND_STRING
               ? dp_store_string(type, data, input->text, reader->arena, input->error)
               : dp_store_word(type, data, input->text, lexer->strict, input->error);
}

static dp_status read_scalar(dp_reader *reader, const dp_type *type, void *data)
{
    dp_lexer *lexer = &reader->lexer;
    unsigned kind = DP_CONFIG_FULL_READER ? dp_shown_type(type)->kind : type->kind;
    if (DP_CONFIG_FULL_READER && kind == DP_KIND_FLAGS && lexer->token == DP_TOKEN_LIST)
        return read_flag_list(reader, type, data);
    if (DP_CONFIG_FULL_READER && kind == DP_KIND_REFERENCE && lexer->token == DP_TOKEN_STRING)
        return dp_read_reference(reader, type, data);
    if (dp_is_left_out(type) || !suits(kind, lexer))
        return dp_read_mismatch(reader, type);
    return reader->format->store(reader, type, data);
}

/* The tag may come last, so this looks ahead: for its exact spelling, and then for any. */
DP_NOINLINE static dp_status open_variant(dp_reader *reader, const dp_type *type, void *data)
{
    dp_lexer *lexer = &reader->lexer;
    const char *tag = dp_variant_tag(type);
    const dp_type *chosen = NULL;
    dp_lexer_position opened = dp_lexer_mark(lexer);
    for (int pass = 0; pass < 2 && !chosen; pass++) {
        for (;;) {
            DP_TRY(dp_lexer_next(lexer));
            if (lexer->token == DP_TOKEN_END)
                break;
            if (pass == 0 ? dp_span_is(lexer->input.text, tag) : dp_reader_text_is(reader, tag)) {
                dp_status status = dp_variant_read_tag(reader, type, &chosen);
                if (status == DP_WRONG_TYPE && dp_adapter_of(type)->skip) {
                    dp_lexer_rewind(lexer, &opened);
                    return dp_adapter_of(type)->skip(reader, data);
                }
                DP_TRY(status);
                break;
            }
            DP_TRY(dp_lexer_skip(lexer));
        }
        dp_lexer_rewind(lexer, &opened);
    }
    return dp_variant_open(reader, type, data, chosen);
}

DP_INLINE dp_status take_null(dp_reader *reader, const dp_slot *slot)
{
    const dp_lexer *lexer = &reader->lexer;
    if (slot->type->kind == DP_KIND_REFERENCE)
        dp_put_pointer(slot->data, NULL);
    else if (DP_CONFIG_FULL_READER && slot->type->kind == DP_KIND_POLYMORPHIC &&
             reader->replaces_dictionaries)
        dp_put_variant(slot->data, (dp_variant){NULL, NULL});
    else if (lexer->strict && slot->type->kind != DP_KIND_POLYMORPHIC)
        return dp_read_mismatch(reader, slot->type);
    return DP_OK;
}

dp_status dp_read_null(dp_reader *reader, const dp_slot *slot)
{
    dp_slot inner = *slot;
    reader->lexer.token = DP_TOKEN_NULL;
    DP_TRY(dp_shape_take(reader, &inner, DP_TOKEN_NULL));
    return inner.type ? take_null(reader, &inner) : DP_OK;
}

/* The value's first token has been taken. */
static dp_status take_value(dp_reader *reader, dp_slot *slot)
{
    dp_lexer *lexer = &reader->lexer;
    unsigned token = lexer->token;
    for (;;) {
        if (DP_UNLIKELY(slot->type->shaping)) {
            DP_TRY(dp_shape_take(reader, slot, token));
            if (!slot->type)
                return DP_OK;
        }
        if (token == DP_TOKEN_NULL)
            return take_null(reader, slot);
        if (slot->type->kind != DP_KIND_LIST || token == DP_TOKEN_LIST || lexer->strict)
            break;
        DP_TRY(dp_frame_open(reader, slot->type, slot->data, DP_FRAME_SINGLE));
        DP_TRY(dp_list_add(reader, slot));
    }
    unsigned kind = slot->type->kind;
    if (token >= DP_TOKEN_STRING || dp_type_is_scalar(slot->type) ||
        (!DP_CONFIG_FULL_READER && kind == DP_KIND_POLYMORPHIC) ||
        token != (dp_type_is_sequence(slot->type) ? DP_TOKEN_LIST : DP_TOKEN_OBJECT))
        return read_scalar(reader, slot->type, slot->data);
    if (DP_CONFIG_FULL_READER && kind == DP_KIND_POLYMORPHIC)
        return open_variant(reader, slot->type, slot->data);
    return dp_frame_open(reader, slot->type, slot->data, slot->traits);
}

dp_status dp_tokens_begin(dp_reader *reader, const dp_type *type, void *data, unsigned traits)
{
    reader->lexer.wanted = type;
    DP_TRY(dp_lexer_value(&reader->lexer));
    return take_value(reader, &(dp_slot){type, data, traits});
}

dp_status dp_tokens_read_slot(dp_reader *reader, dp_slot *slot)
{
    dp_lexer *lexer = &reader->lexer;
    const dp_frame *frame = reader->top;
    const dp_field_ *field = frame->current;
    lexer->wanted = slot->type;
    DP_TRY(dp_lexer_value(lexer));
    if (frame->type->kind == DP_KIND_OBJECT && field->flags & DP_FIELD_REQUIRED_) {
        if (lexer->token != DP_TOKEN_NULL)
            DP_TRY(dp_object_report(reader, field));
        else if (frame->traits & DP_FRAME_CHECKS)
            return DP_FAIL(dp_input_error(&lexer->input), DP_MISSING,
                           "\"%s\" is required, and cannot be null", field->key);
    }
    return take_value(reader, slot);
}

/* `"x": 1,5` fails as a key that is not in quotes, which would not tell a designer what to do. */
static bool explain_decimal_comma(dp_reader *reader, size_t comma)
{
    dp_input *input = &reader->lexer.input;
    if (!reader->top->current || input->token_offset != comma + 1)
        return false;
    for (size_t at = comma - 1; at <= comma + 1; at++) {
        dp_input_seek(input, at);
        int unit = dp_input_peek(input);
        if (at == comma ? unit != ',' : !dp_is_digit(unit))
            return false;
    }
    (void)DP_FAIL(dp_input_error(input), DP_BAD_SYNTAX,
                  "a comma is no part of a number: write a decimal with a "
                  "point, as 1.5, and thousands with no mark");
    return true;
}

dp_status dp_tokens_step(dp_reader *reader)
{
    dp_lexer *lexer = &reader->lexer;
    dp_frame *frame = reader->top;
    if (frame->traits & DP_FRAME_SINGLE)
        return dp_frame_close(reader);
    size_t before = dp_input_offset(&lexer->input);
    dp_status status = dp_lexer_next(lexer);
    if (DP_CONFIG_MESSAGES && status == DP_BAD_SYNTAX && explain_decimal_comma(reader, before))
        return status;
    frame->current = NULL;
    DP_TRY(status);
    if (lexer->token == DP_TOKEN_END)
        return dp_frame_close(reader);
    dp_slot slot;
    if (DP_UNLIKELY(frame->type->shaping) && lexer->token == DP_TOKEN_ITEM &&
        dp_adapter_of(frame->type)->item) {
        DP_TRY(dp_adapter_of(frame->type)->item(&dp_shape_steps, reader, &slot));
    } else if (frame->type->kind == DP_KIND_OBJECT) {
        size_t ordinal = 0;
        const dp_field_ *field = dp_object_find(reader, &ordinal);
        DP_TRY(dp_object_give(reader, field, ordinal, &slot));
    } else {
        DP_TRY(dp_reads_as_dict(frame->type) ? dp_dict_add(reader, &slot)
                                             : dp_list_add(reader, &slot));
    }
    return slot.type ? dp_tokens_read_slot(reader, &slot) : DP_OK;
}

dp_status dp_tokens_text(dp_reader *reader, const dp_type *type)
{
    (void)type;
    return dp_lexer_value(&reader->lexer);
}
