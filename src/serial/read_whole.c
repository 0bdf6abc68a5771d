/* Reading a whole source, all or nothing. */
#include "read_whole.h"

static dp_status read_into_copy(dp_reader *reader, const dp_property *value)
{
    const dp_type *type = value->type;
    void *copy = dp_input_stage(&reader->lexer.input, type->size, dp_type_align(type));
    if (!copy)
        return DP_FULL;
    dp_memcpy(copy, value->data, type->size);
    DP_TRY(dp_read_value(reader, type, copy));
    DP_TRY(dp_lexer_finish(&reader->lexer));
    dp_memcpy(value->data, copy, type->size);
    return DP_OK;
}

dp_status dp_read_whole(dp_reader *reader, dp_property value, const dp_source *source,
                        const dp_grammar *grammar)
{
    dp_input *input = &reader->lexer.input;
    dp_arena *scratch = input->scratch;
    if (!value.type || value.read_only)
        return DP_FAIL(input->error, value.type ? DP_READ_ONLY : DP_NOT_FOUND, "%s",
                       value.type ? "the value is read-only" : "there is no value to read into");
    if (!scratch)
        return DP_FAIL(input->error, DP_FULL, "reading needs an arena, or scratch");
    size_t staged = scratch->staged;
    size_t kept = reader->arena ? reader->arena->kept : 0;
    dp_status status = dp_reader_open(reader, source, grammar);
    if (status == DP_OK)
        status = read_into_copy(reader, &value);
    if (status != DP_OK) {
        status = dp_input_locate(input, status);
        if (reader->arena)
            reader->arena->kept = kept;
    }
    scratch->staged = staged;
    return status;
}

static dp_status find_reference(dp_reader *reader, const dp_type *base, dp_span name,
                                const void **found)
{
    const dp_read_options *options = reader->context;
    *found = options->find(options->context, name.bytes, base);
    if (*found)
        return DP_OK;
    return DP_REFUSE(&reader->lexer.input, DP_NOT_FOUND, "there is no %s named \"%.*s\"",
                     dp_type_name(base), DP_SPAN_ARGS(name));
}

void dp_reader_set_up(dp_reader *reader, dp_arena *arena, const dp_read_options *options,
                      dp_error *error)
{
    dp_memset(reader, 0, sizeof *reader);
    reader->arena = arena;
    reader->lexer.input.scratch = options && options->scratch ? options->scratch : arena;
    reader->lexer.input.error = error;
    if (options) {
        reader->lexer.strict = options->strict;
        reader->skip_unknown = options->skip_unknown;
        reader->resolve = DP_CONFIG_FULL_READER && options->find ? find_reference : NULL;
        reader->context = dp_unconst(options);
    }
}
