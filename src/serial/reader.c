/* The reader's loop and its frames. */
#include "read_quick.h"

dp_status dp_frame_open(dp_reader *reader, const dp_type *type, void *data, unsigned traits)
{
    return dp_quick_open(reader, type, data, traits);
}

dp_status dp_frame_close(dp_reader *reader)
{
    dp_frame *frame = reader->top;
    frame->current = NULL;
    reader->lexer.input.token_offset = frame->start;
    DP_TRY(
        frame->type->kind == DP_KIND_OBJECT
            ? dp_object_finish(reader)
            : dp_list_finish(reader, frame->type, frame->data, &frame->as.items.run, frame->count));
    dp_frame_pop(reader);
    return DP_OK;
}

static void add_path(const dp_frame *frame, const dp_frame *base, dp_error *error)
{
    for (; frame != base; frame = frame->outer) {
        if (!frame->current)
            continue;
        if (frame->type->kind == DP_KIND_OBJECT)
            dp_error_in_key(error, dp_field_key(frame->current));
        else if (frame->type->kind == DP_KIND_DICT)
            dp_error_in_key(error, dp_entry_key(frame->type, frame->current));
        else
            dp_error_in_item(error, frame->count - 1);
    }
}

/* Goes on from `status` until every frame above `base` is closed. */
static dp_status run(dp_reader *reader, dp_frame *base, dp_status status)
{
#if DP_SHORT_CUTS
    const dp_frame *outer_base = reader->base;
    reader->base = base;
#endif
    while (status == DP_OK && reader->top != base)
        status = reader->grammar->step(reader);
#if DP_SHORT_CUTS
    reader->base = outer_base;
#endif
    DP_MESSAGE(add_path(reader->top, base, reader->lexer.input.error));
    reader->top = base;
    return status;
}

dp_status dp_read_value(dp_reader *reader, const dp_type *type, void *data)
{
    dp_frame *base = reader->top;
    return run(reader, base, reader->grammar->begin(reader, type, data, DP_FRAME_CHECKS));
}

dp_status dp_read_members(dp_reader *reader, const dp_type *type, void *data)
{
    dp_frame *base = reader->top;
    unsigned traits = DP_FRAME_OUTERMOST | (reader->given ? DP_FRAME_REPORTS : DP_FRAME_CHECKS);
    return run(reader, base, dp_frame_open(reader, type, data, traits));
}

dp_status dp_read_text(dp_reader *reader)
{
    DP_TRY(reader->grammar->text(reader));
    if (reader->lexer.token == DP_TOKEN_NULL)
        reader->lexer.input.text.length = 0;
    else if (reader->lexer.token != DP_TOKEN_STRING)
        return dp_read_mismatch(reader, DP_TYPE(dp_text));
    return DP_OK;
}

dp_status dp_reader_start(dp_reader *reader, const dp_grammar *grammar)
{
    reader->grammar = grammar;
    reader->lexer.syntax = grammar->syntax;
    reader->lexer.depth = 0;
    reader->lexer.state = 0;
    return grammar->syntax->start(&reader->lexer);
}

dp_status dp_reader_open(dp_reader *reader, const dp_source *source, const dp_grammar *grammar)
{
    DP_TRY(dp_input_open(&reader->lexer.input, source));
    return grammar->choose ? grammar->choose(reader) : dp_reader_start(reader, grammar);
}

bool dp_reader_text_is(const dp_reader *reader, const char *word)
{
    dp_span text = reader->lexer.input.text;
    return reader->lexer.strict ? dp_span_is(text, word) : dp_span_is_folded(text, word);
}
