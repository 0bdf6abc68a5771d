#include "describe.h"

#include "../core/nearest.h"

const char *dp_describe_type(const dp_type *type)
{
    static const char *const kinds[] = {
        [DP_KIND_OPAQUE] = "an opaque value",
        [DP_KIND_BOOL] = "true or false",
        [DP_KIND_INTEGER] = "a whole number",
        [DP_KIND_FIXED] = "a number",
        [DP_KIND_ENUM] = "a name",
        [DP_KIND_FLAGS] = "a list of flags",
        [DP_KIND_FLOAT] = "a number",
        [DP_KIND_STRING] = "a string",
        [DP_KIND_REFERENCE] = "the name of a definition",
        [DP_KIND_POLYMORPHIC] = "an object",
        [DP_KIND_OBJECT] = "an object",
        [DP_KIND_ARRAY] = "a list",
        [DP_KIND_LIST] = "a list",
        [DP_KIND_DICT] = "a dictionary",
    };
    return kinds[dp_shown_type(type)->kind];
}

#if DP_CONFIG_MESSAGES

static uint64_t allowed_end(const dp_type *type, size_t end)
{
    if (type->as.scalar.range)
        return dp_range_end(type, end);
    uint64_t most = UINT64_MAX >> (64 - type->size * 8 + dp_type_is_signed(type));
    return end ? most : dp_type_is_signed(type) ? ~most : 0;
}

static void add_bits(const dp_type *type, const char *before, uint64_t bits, dp_error *error)
{
    char text[DP_SCALAR_TEXT_SIZE];
    /* The ends of an enum's width are numbers, even where one has a name. */
    const char *name =
        type->kind == DP_KIND_ENUM && type->as.scalar.range ? dp_enum_name(type, bits) : NULL;
    if (!name)
        name = dp_format_bits(type, bits, text) > 0 ? text : "?";
    dp_error_add(error, "%s%s", before, name);
}

void dp_explain_range(const dp_type *type, dp_span text, dp_error *error)
{
    dp_error_add(error, "%.*s is out of range: ", DP_SPAN_ARGS(text));
    if (type->kind == DP_KIND_BOOL) {
        dp_error_add(error, "it must be true or false");
    } else if (type->kind == DP_KIND_FLOAT && !type->as.scalar.range) {
        dp_error_add(error, "it is too large for a %s", type->size == 4 ? "float" : "double");
    } else {
        add_bits(type, "it must be from ", allowed_end(type, 0), error);
        add_bits(type, " to ", allowed_end(type, 1), error);
    }
}

void dp_explain_integer(const dp_type *type, dp_integer value, dp_error *error)
{
    char text[DP_NUMBER_TEXT_MAX];
    size_t length = type->kind == DP_KIND_FIXED ? dp_print_fixed(value, type->detail, text)
                                                : dp_print_integer(value, text);
    dp_explain_range(type, (dp_span){text, length}, error);
}

void dp_explain_float(const dp_type *type, uint64_t bits, dp_error *error)
{
    char text[DP_SCALAR_TEXT_SIZE];
    if (dp_float_is_finite(type->size, bits))
        dp_explain_range(type, dp_span_of(dp_format_bits(type, bits, text) ? text : "it"), error);
    else
        dp_error_add(error, "NaN and infinity are not allowed");
}

static bool holds(dp_span text, char letter)
{
    for (size_t at = 0; at < text.length; at++)
        if (text.bytes[at] == letter)
            return true;
    return false;
}

void dp_explain_text(const dp_type *type, dp_span text, dp_error *error)
{
    if (type->as.scalar.values && text.length > 0) {
        dp_error_add(error, "unknown %s \"%.*s\"", type->kind == DP_KIND_ENUM ? "name" : "flag",
                     DP_SPAN_ARGS(text));
        dp_nearest nearest = dp_nearest_to(text);
        for (const dp_enum_value_ *value = type->as.scalar.values; value->name; value++)
            dp_nearest_offer(&nearest, dp_span_of(value->name));
        dp_nearest_suggest(&nearest, error);
    } else if (text.length == 0) {
        dp_error_add(error, "expected %s, but it is empty", dp_describe_type(type));
    } else {
        dp_error_add(error, "\"%.*s\" is not %s", DP_SPAN_ARGS(text), dp_describe_type(type));
        if (type->kind != DP_KIND_BOOL && holds(text, ','))
            dp_error_add(error, "; write it with no comma, and a point before any fraction");
        else if (dp_span_starts_with(text, "0x"))
            dp_error_add(error, "; write it in decimal");
    }
}

void dp_explain_refusal(const dp_type *shown_type, const dp_shown *shown, dp_error *error)
{
    if (shown_type->kind == DP_KIND_STRING) {
        dp_span text = dp_load_string(shown_type, shown);
        dp_error_add(error, "\"%.*s\"", DP_SPAN_ARGS(text));
    } else {
        add_bits(shown_type, "", dp_load_bits(shown_type, shown), error);
    }
    dp_error_add(error, " is not a value that this field accepts");
}

#endif
