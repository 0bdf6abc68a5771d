/* The members of objects and polymorphic values. */
#include "frames.h"

const dp_field_ *dp_object_find(dp_reader *reader, size_t *ordinal)
{
    const dp_frame *frame = reader->top;
    dp_span key = reader->lexer.input.text;
    const char *tag = DP_CONFIG_FULL_READER ? frame->as.object.tag : NULL;
    bool is_exact = reader->lexer.strict || (tag && dp_span_is(key, tag));
    return dp_find_field(frame->type, key, is_exact, ordinal);
}

static dp_status given_twice(dp_reader *reader)
{
    dp_input *input = &reader->lexer.input;
    return DP_REFUSE(input, DP_DUPLICATE_KEY, "duplicate key \"%.*s\": it is given twice",
                     DP_SPAN_ARGS(input->text));
}

static dp_status take_other_key(dp_reader *reader)
{
    dp_frame *frame = reader->top;
    dp_input *input = &reader->lexer.input;
    if (DP_CONFIG_FULL_READER && frame->as.object.tag &&
        dp_reader_text_is(reader, frame->as.object.tag)) {
        if (frame->traits & DP_FRAME_HAS_TAG)
            return given_twice(reader);
        frame->traits |= DP_FRAME_HAS_TAG;
        return dp_lexer_skip(&reader->lexer);
    }
    if (frame->traits & DP_FRAME_OUTERMOST && reader->reserved) {
        size_t before = dp_input_offset(input);
        dp_status status = reader->reserved(reader, input->text);
        if (status != DP_UNKNOWN_KEY || before != dp_input_offset(input))
            return status;
    }
    if (reader->skip_unknown)
        return dp_lexer_skip(&reader->lexer);
    DP_MESSAGE((void)dp_fail_unknown_key(frame->type, input->text, input->error));
    return DP_UNKNOWN_KEY;
}

dp_status dp_object_give(dp_reader *reader, const dp_field_ *field, size_t ordinal, dp_slot *slot)
{
    dp_frame *frame = reader->top;
    slot->type = NULL;
    if (!field)
        return take_other_key(reader);
    if (!field->type)
        return dp_lexer_skip(&reader->lexer);
    bool is_given = dp_object_has(frame, ordinal);
    dp_object_mark(frame, field, ordinal);
    if (is_given)
        return given_twice(reader);
    *slot = (dp_slot){field->type, frame->data + field->offset, frame->traits & DP_FRAME_INHERITED};
    return DP_OK;
}

dp_status dp_object_report(dp_reader *reader, const dp_field_ *field)
{
    const dp_frame *frame = reader->top;
    if (field->flags & DP_FIELD_REQUIRED_ && frame->traits & DP_FRAME_REPORTS)
        return reader->given(reader, field, frame->data + field->offset);
    return DP_OK;
}

dp_status dp_object_finish(dp_reader *reader)
{
    dp_frame *frame = reader->top;
    if (DP_SHORT_CUTS ? !frame->as.object.may_lack_fields : !(frame->traits & DP_FRAME_CHECKS))
        return DP_OK;
    size_t ordinal = dp_count_fields(frame->type);
    /* Backwards, so that the first one that is missing is named. */
    for (const dp_type *owner = frame->type; ordinal > 0; owner = owner->parent) {
        const dp_field_ *fields = owner->as.object.fields;
        for (const dp_field_ *field = fields + owner->as.object.field_count; field != fields;) {
            ordinal--;
            if ((--field)->flags & DP_FIELD_REQUIRED_ && !dp_object_has(frame, ordinal))
                frame->current = field;
        }
    }
    const dp_field_ *missing = frame->current;
    if (!missing)
        return DP_OK;
    return DP_REFUSE(&reader->lexer.input, DP_MISSING, "\"%s\" is required, and is missing",
                     missing->key);
}

dp_status dp_variant_read_tag(dp_reader *reader, const dp_type *type, const dp_type **chosen)
{
    dp_lexer *lexer = &reader->lexer;
    DP_TRY(dp_read_text(reader));
    if (lexer->token == DP_TOKEN_NULL)
        return DP_OK;
    return dp_variant_choose(type, lexer->input.text, lexer->strict, chosen, lexer->input.error);
}

dp_status dp_variant_open(dp_reader *reader, const dp_type *type, void *data, const dp_type *chosen)
{
    dp_input *input = &reader->lexer.input;
    if (!DP_CONFIG_FULL_READER)
        return dp_read_mismatch(reader, type);
    dp_variant old = dp_load_variant(data);
    chosen = chosen ? chosen : old.type;
    if (!chosen)
        return DP_REFUSE(input, DP_MISSING, "\"%s\" is missing: it says which kind of %s this is",
                         dp_variant_tag(type), dp_type_name(type->item));
    /* The old value may be shared or constant, so even a merge makes a new one. */
    input->spilled = 0;
    DP_TRY(dp_variant_make(data, chosen, reader->arena, input->error));
    void *made = dp_load_pointer(data);
    if (chosen == old.type)
        dp_memcpy(made, old.data, chosen->size);
    DP_TRY(dp_frame_open(reader, chosen, made, chosen == old.type ? 0 : DP_FRAME_CHECKS));
    reader->top->as.object.tag = dp_variant_tag(type);
    return DP_OK;
}
