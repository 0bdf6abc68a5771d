/* Bools, enums and flags from their names. */
#include "describe.h"

static const dp_enum_value_ *find_name(const dp_enum_value_ *values, dp_span name, bool strict)
{
    for (const dp_enum_value_ *value = values; value->name; value++)
        if (dp_span_is(name, value->name))
            return value;
    for (const dp_enum_value_ *value = values; !strict && value->name; value++)
        if (dp_span_is_folded(name, value->name))
            return value;
    return NULL;
}

/* Whether strict reading takes this as a number of the type. */
static bool is_strict_number(const dp_type *type, dp_span text)
{
    if (type->kind == DP_KIND_FIXED || type->kind == DP_KIND_FLOAT)
        return true;
    for (size_t at = 0; at < text.length; at++)
        if (text.bytes[at] == '.' || text.bytes[at] > '9')
            return false;
    return type->kind != DP_KIND_BOOL;
}

dp_status dp_store_word(const dp_type *type, void *data, dp_span text, bool strict, dp_error *error)
{
    static const dp_enum_value_ bools[] = {{"false", 0}, {"true", 1}, {NULL, 0}};
    const dp_enum_value_ *values = type->kind == DP_KIND_BOOL ? bools : type->as.scalar.values;
    const dp_enum_value_ *named = values ? find_name(values, text, strict) : NULL;
    if (named && type->kind == DP_KIND_FLAGS) {
        /* A mask's sign is of no account: 1 << 31 suits a uint32_t, and 0x80 an int8_t. */
        dp_put_bits(data, type->size, named->bits);
        return DP_OK;
    }
    if (named)
        return dp_store_integer(type, data, dp_integer_of(type, named->bits), error);
    if (!strict || is_strict_number(type, text))
        return dp_store_number(type, data, text, error);
    dp_error_set(error, DP_BAD_VALUE);
    DP_MESSAGE(dp_explain_text(type, text, error));
    return DP_BAD_VALUE;
}

/* The next piece of *text, less its white space. */
static dp_span take_flag_name(dp_span *text)
{
    dp_span name = {text->bytes, 0};
    while (text->length > 0) {
        uint8_t byte = (uint8_t)*text->bytes++;
        text->length--;
        if (byte == '|' || byte == ',')
            break;
        if (byte > ' ')
            name.length = (size_t)(text->bytes - name.bytes);
        else if (name.length == 0)
            name.bytes++;
    }
    return name;
}

static dp_status store_flags(const dp_type *type, void *data, uint64_t bits, dp_span text,
                             bool strict, dp_error *error)
{
    /* A name may itself hold a comma or a bar. */
    const dp_enum_value_ *whole = find_name(type->as.scalar.values, text, strict);
    if (whole)
        bits |= whole->bits;
    while (!whole && text.length > 0) {
        dp_span name = take_flag_name(&text);
        uint64_t flag = 0;
        if (name.length > 0)
            DP_TRY(dp_store_word(type, &flag, name, strict, error));
        bits |= dp_get_bits(&flag, type->size);
    }
    dp_put_bits(data, type->size, bits);
    return DP_OK;
}

dp_status dp_store_text(const dp_type *type, void *data, dp_span text, bool strict, dp_error *error)
{
    if (type->kind == DP_KIND_FLAGS)
        return store_flags(type, data, 0, text, strict, error);
    return dp_store_word(type, data, text, strict, error);
}

dp_status dp_add_flags(const dp_type *type, void *data, dp_span text, bool strict, dp_error *error)
{
    return store_flags(type, data, dp_get_bits(data, type->size), text, strict, error);
}
