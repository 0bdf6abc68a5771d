#include "reader.h"

/* An open object. Frames are staged in scratch, so the stack does not grow with the input. */
typedef struct frame {
    struct frame *outer;
    const dp_type *type;
    char *data;
    const dp_field_ *field; /* the one being read, for the error path */
    size_t staged_before;
    size_t depth;
    uint8_t seen[];
} frame;

static dp_status push(dp_lexer *lexer, frame **top, const dp_type *type, void *data)
{
    size_t depth = *top ? (*top)->depth + 1 : 1;
    if (depth > DP_CONFIG_MAX_DEPTH)
        return DP_FAIL(lexer->error, DP_TOO_DEEP, "nested more than %zu deep",
                       (size_t)DP_CONFIG_MAX_DEPTH);
    size_t staged_before = lexer->scratch->staged;
    size_t seen_size = dp_count_fields(type) / 8 + 1;
    frame *opened = dp_arena_stage(lexer->scratch, sizeof(frame) + seen_size, _Alignof(frame));
    if (!opened)
        return dp_arena_fail(lexer->scratch, lexer->error);
    *opened = (frame){*top, type, data, NULL, staged_before, depth};
    dp_memset(opened->seen, 0, seen_size);
    *top = opened;
    return DP_OK;
}

static dp_status read_flags(dp_lexer *lexer, dp_token token, const dp_type *type, void *data)
{
    dp_memset(data, 0, type->size);
    if (token != DP_TOKEN_LIST)
        return dp_add_flags(type, data, lexer->text, lexer->strict, lexer->error);
    while ((token = lexer->syntax->item(lexer)) == DP_TOKEN_MORE) {
        token = lexer->syntax->value(lexer);
        if (token == DP_TOKEN_FAILED)
            break;
        if (token != DP_TOKEN_STRING && token != DP_TOKEN_NUMBER)
            return DP_FAIL(lexer->error, DP_WRONG_TYPE, "expected the name of a flag");
        DP_TRY(dp_add_flags(type, data, lexer->text, lexer->strict, lexer->error));
    }
    return token == DP_TOKEN_END ? DP_OK : lexer->status;
}

static dp_status read_value(dp_reader *reader, frame **top, const dp_type *type, void *data)
{
    dp_lexer *lexer = &reader->lexer;
    dp_token token = lexer->syntax->value(lexer);
    bool is_text = token == DP_TOKEN_STRING || token == DP_TOKEN_NUMBER;
    if (token == DP_TOKEN_FAILED)
        return lexer->status;
    if (token == DP_TOKEN_NULL && !lexer->strict)
        return DP_OK;
    if (type->kind == DP_KIND_OBJECT && token == DP_TOKEN_OBJECT)
        return push(lexer, top, type, data);
    if (type->kind == DP_KIND_STRING && token == DP_TOKEN_STRING)
        return dp_store_string(type, data, lexer->text, reader->arena, lexer->error);
    if (type->kind == DP_KIND_FLAGS && (is_text || token == DP_TOKEN_LIST))
        return read_flags(lexer, token, type, data);
    if (type->kind == DP_KIND_BOOL && (token == DP_TOKEN_TRUE || token == DP_TOKEN_FALSE))
        return dp_store_integer(type, data, (dp_integer){token == DP_TOKEN_TRUE, false}, NULL);
    if (type->kind >= DP_KIND_BOOL && type->kind <= DP_KIND_ENUM && is_text)
        return dp_store_text(type, data, lexer->text, lexer->strict, lexer->error);
    return DP_FAIL(lexer->error, DP_WRONG_TYPE, "the value does not suit the field");
}

/* Reads one member of the innermost object, or its end. */
static dp_status step(dp_reader *reader, frame **top)
{
    dp_lexer *lexer = &reader->lexer;
    frame *object = *top;
    object->field = NULL;
    dp_token token = lexer->syntax->key(lexer);
    if (token == DP_TOKEN_FAILED)
        return lexer->status;
    if (token == DP_TOKEN_END) {
        *top = object->outer;
        lexer->scratch->staged = object->staged_before;
        return DP_OK;
    }
    size_t ordinal;
    const dp_field_ *field = dp_find_field(object->type, lexer->text, lexer->strict, &ordinal);
    bool is_tag = reader->skip_type_tag && !object->outer && dp_span_is(lexer->text, "_type");
    if (!field && !is_tag && !reader->skip_unknown)
        return DP_FAIL(lexer->error, DP_UNKNOWN_KEY, "unknown key \"%.*s\"",
                       DP_SPAN_ARGS(lexer->text));
    if (!field || !field->type)
        return dp_skip_value(lexer, object->depth);
    object->field = field;
    if (object->seen[ordinal / 8] >> ordinal % 8 & 1)
        return DP_FAIL(lexer->error, DP_DUPLICATE_KEY, "the key is given twice");
    object->seen[ordinal / 8] |= (uint8_t)(1 << ordinal % 8);
    return read_value(reader, top, field->type, object->data + field->offset);
}

dp_status dp_read_members(dp_reader *reader, const dp_type *type, void *data)
{
    frame *top = NULL;
    dp_status status = push(&reader->lexer, &top, type, data);
    while (status == DP_OK && top)
        status = step(reader, &top);
    for (; top; top = top->outer)
        if (top->field)
            DP_MESSAGE(dp_error_in_key(reader->lexer.error, dp_span_of(top->field->key)));
    return status;
}
