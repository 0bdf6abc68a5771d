/* Single values that need more than a store. */
#include "frames.h"

dp_status dp_read_reference(dp_reader *reader, const dp_type *type, void *data)
{
    dp_input *input = &reader->lexer.input;
    if (!DP_CONFIG_FULL_READER)
        return dp_read_mismatch(reader, type);
    dp_span name = input->text;
    DP_TRY(dp_check_string(DP_TYPE(dp_text), name, input->error));
    if (!reader->resolve)
        return DP_REFUSE(input, DP_NOT_FOUND, "there is nowhere to look for the %s \"%.*s\"",
                         dp_type_name(type->item), DP_SPAN_ARGS(name));
    /* A staged copy has room for a NUL, and is safe from whatever the resolver keeps. */
    size_t staged_before = input->scratch->staged;
    char *copy = dp_input_stage(input, name.length + 1, 1);
    if (!copy)
        return DP_FULL;
    dp_memcpy(copy, name.bytes, name.length);
    copy[name.length] = '\0';
    name.bytes = copy;
    input->spilled = 0;
    const void *found;
    DP_TRY(reader->resolve(reader, type->item, name, &found));
    dp_put_pointer(data, found);
    input->scratch->staged = staged_before;
    return DP_OK;
}

dp_status dp_read_gathered_flags(dp_reader *reader, const dp_type *type, void *data,
                                 const uint64_t *bits)
{
    if (type->kind == DP_KIND_ACCESSOR) {
        dp_shown shown;
        shown.integer = *bits;
        return dp_store_shown(type, data, &shown, reader->lexer.input.error);
    }
    dp_memcpy(data, bits, type->size);
    return DP_OK;
}

static void explain_mismatch(const dp_lexer *lexer, const dp_type *type)
{
    dp_error *error = lexer->input.error;
    dp_error_say(error, DP_WRONG_TYPE, "expected %s", dp_describe_type(dp_shown_type(type)));
    if (type->kind == DP_KIND_ARRAY)
        dp_error_add(error, " of %zu items", (size_t)type->as.list.capacity);
    if (lexer->token == DP_TOKEN_STRING)
        dp_error_add(error, ", and found the text \"%.*s\"", DP_SPAN_ARGS(lexer->input.text));
    else if (lexer->token > DP_TOKEN_STRING)
        dp_error_add(error, ", and found %.*s", DP_SPAN_ARGS(lexer->input.text));
    else if (lexer->token == DP_TOKEN_CHILD)
        dp_error_add(error, ", and found the element <%.*s>", DP_SPAN_ARGS(lexer->input.text));
    else
        dp_error_add(error, ", and found %s",
                     lexer->token == DP_TOKEN_LIST     ? "a list"
                     : lexer->token == DP_TOKEN_OBJECT ? "an object"
                                                       : "an element");
}

dp_status dp_read_mismatch(dp_reader *reader, const dp_type *type)
{
    if (type->kind == DP_KIND_OPAQUE)
        return DP_REFUSE(&reader->lexer.input, DP_UNSUPPORTED, "an opaque value cannot be read");
    if (dp_is_left_out(type))
        return DP_REFUSE_AS_SMALL(&reader->lexer.input, "value of this kind");
    DP_MESSAGE(explain_mismatch(&reader->lexer, type));
    return DP_WRONG_TYPE;
}
