#include "fast.h"

#if DP_FAST_READING

const dp_field_ *dp_fast_search(const dp_frame *frame, const char *key, size_t length,
                                size_t *ordinal)
{
    const dp_field_ *expected = frame->as.object.expected;
    for (const dp_field_ *field = expected; field->key; field++) {
        if (DP_UNLIKELY(dp_fast_has_key(field, key, length))) {
            *ordinal = frame->as.object.ordinal + (size_t)(field - expected);
            return field;
        }
    }
    for (const dp_type *type = frame->type; type && type->kind == DP_KIND_OBJECT;
         type = type->parent) {
        const dp_field_ *first = type->as.object.fields;
        for (const dp_field_ *field = first; field->key; field++) {
            if (DP_UNLIKELY(dp_fast_has_key(field, key, length))) {
                *ordinal =
                    (type->parent ? dp_count_fields(type->parent) : 0) + (size_t)(field - first);
                return field;
            }
        }
    }
    return NULL;
}

const char *dp_fast_any_number(const dp_reader *reader, const dp_type *type, void *data,
                               const char *at, const char *end)
{
    unsigned kind = type->kind;
    if (kind != DP_KIND_INTEGER && kind != DP_KIND_FLOAT && kind != DP_KIND_FIXED &&
        (kind != DP_KIND_BOOL || reader->lexer.strict))
        return NULL;
    dp_decimal number;
    at = dp_decimal_scan_plain(at, end, &number);
    if (!at)
        return NULL;
    if (kind == DP_KIND_FLOAT || kind == DP_KIND_FIXED)
        return dp_store_decimal(type, data, &number, (dp_span){at, 0}, NULL) == DP_OK ? at : NULL;
    dp_integer whole = {number.digits, number.negative};
    return number.exponent == 0 && dp_try_integer(type, data, whole) ? at : NULL;
}

static bool store_name(const dp_type *type, void *data, const char *text, size_t length)
{
    for (const dp_enum_value_ *value = type->as.scalar.values; value->name; value++) {
        const char *name = value->name;
        size_t at = 0;
        while (at < length && name[at] == text[at])
            at++;
        if (at == length && name[at] == '\0')
            return dp_try_integer(type, data, dp_integer_of(type, value->bits));
    }
    return false;
}

/* It may read and write up to a stride more. */
DP_INLINE void copy_strides(char *to, const char *from, size_t length)
{
    for (size_t at = 0; at < length; at += DP_STRIDE)
        dp_memcpy(to + at, from + at, DP_STRIDE);
}

bool dp_fast_text(dp_reader *reader, const dp_type *type, void *data, const char *text,
                  size_t length)
{
    if (type->kind != DP_KIND_STRING)
        return type->kind == DP_KIND_ENUM && store_name(type, data, text, length);
    if (type->shaping)
        return false;
    if (!dp_type_is_in_arena(type)) {
        if (length >= type->size)
            return false;
        dp_memset(data, 0, type->size);
        dp_memcpy(data, text, length);
        return true;
    }
    dp_arena *arena = reader->arena;
    if (length == 0 || !arena || length + DP_STRIDE > dp_arena_room(arena))
        return false;
    char *copy = dp_arena_next(arena);
    dp_arena_keep_next(arena, length + 1);
    dp_put_pointer(data, copy);
    copy_strides(copy, text, length);
    copy[length] = '\0';
    return true;
}

#endif
