#include "value.h"

static const dp_enum_value_ *find_name(const dp_type *type, dp_span name, bool strict)
{
    for (const dp_enum_value_ *value = type->as.scalar.values; value->name; value++)
        if (dp_span_is(name, value->name))
            return value;
    for (const dp_enum_value_ *value = type->as.scalar.values; !strict && value->name; value++)
        if (dp_span_is_folded(name, value->name))
            return value;
    return NULL;
}

static dp_integer integer_of(const dp_type *type, uint64_t bits)
{
    bool negative = dp_type_is_signed(type) && bits >> 63;
    return (dp_integer){negative ? 0 - bits : bits, negative};
}

static dp_status parse(const dp_type *type, dp_span text, bool strict, dp_integer *value,
                       dp_error *error)
{
    const dp_enum_value_ *named = type->as.scalar.values ? find_name(type, text, strict) : NULL;
    if (named) {
        *value = integer_of(type, named->bits);
        return DP_OK;
    }
    dp_status status = type->kind == DP_KIND_FIXED ? dp_parse_fixed(text, type->detail, value)
                                                   : dp_parse_integer(text, value);
    if (status == DP_OK)
        return DP_OK;
    if (status == DP_OUT_OF_RANGE)
        return DP_FAIL(error, DP_OUT_OF_RANGE, "%.*s is out of range", DP_SPAN_ARGS(text));
    return DP_FAIL(error, DP_BAD_VALUE, "\"%.*s\" is not %s", DP_SPAN_ARGS(text),
                   type->as.scalar.values        ? "one of its names"
                   : type->kind == DP_KIND_FIXED ? "a number"
                                                 : "a whole number");
}

dp_status dp_store_text(const dp_type *type, void *data, dp_span text, bool strict, dp_error *error)
{
    dp_integer value = {dp_span_is_folded(text, "true"), false};
    if (type->kind != DP_KIND_BOOL || !(value.magnitude || dp_span_is_folded(text, "false")))
        DP_TRY(parse(type, text, strict, &value, error));
    return dp_store_integer(type, data, value, error);
}

dp_status dp_add_flags(const dp_type *type, void *data, dp_span text, bool strict, dp_error *error)
{
    uint64_t bits = dp_load_bits(type, data);
    for (size_t at = 0; at < text.length; at++) {
        while (at < text.length && text.bytes[at] == ' ')
            at++;
        dp_span name = {text.bytes + at, 0};
        for (; at < text.length && text.bytes[at] != '|' && text.bytes[at] != ','; at++)
            if (text.bytes[at] != ' ')
                name.length = (size_t)(text.bytes + at - name.bytes) + 1;
        dp_integer flag;
        DP_TRY(parse(type, name, strict, &flag, error));
        bits |= flag.negative ? 0 - flag.magnitude : flag.magnitude;
    }
    return dp_store_integer(type, data, integer_of(type, bits), error);
}
