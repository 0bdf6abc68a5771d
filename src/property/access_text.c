/* Getting and setting strings, and any scalar as text. */
#include "access.h"

#define TEXT_KINDS ((DP_KINDS(STRING) << 1) - DP_KINDS(BOOL))

/* With no `text` it only measures. */
static size_t append(char *text, size_t used, dp_span piece)
{
    if (text)
        dp_memmove(text + used, piece.bytes, piece.length);
    return used + piece.length;
}

static size_t append_flags(const dp_type *type, uint64_t bits, char *text)
{
    size_t used = 0;
    char digits[DP_SCALAR_TEXT_SIZE];
    while (bits != 0) {
        const char *name = dp_take_flag(type, &bits);
        if (!name) {
            (void)dp_format_bits(type, bits, digits);
            name = digits;
            bits = 0;
        }
        used = append(text, used, dp_span_of(name));
        used = append(text, used, (dp_span){"|", bits != 0});
    }
    return used;
}

/* SIZE_MAX for a number that has no text. */
static size_t append_value(const dp_type *type, const void *data, char *text)
{
    if (type->kind == DP_KIND_STRING)
        return append(text, 0, dp_load_string(type, data));
    uint64_t bits = dp_load_bits(type, data);
    if (type->kind == DP_KIND_FLAGS)
        return append_flags(type, bits, text);
    char digits[DP_SCALAR_TEXT_SIZE];
    const char *name = type->kind == DP_KIND_ENUM ? dp_enum_name(type, bits) : NULL;
    if (!name && dp_format_bits(type, bits, digits) == 0)
        return SIZE_MAX;
    return append(text, 0, dp_span_of(name ? name : digits));
}

dp_status dp_property_get_text(dp_property property, char *text, size_t size, size_t *length)
{
    DP_TRY(dp_check_kind(&property, TEXT_KINDS));
    dp_shown shown;
    const dp_type *type = dp_shown_type(property.type);
    const void *data = dp_show(property.type, property.data, &shown);
    size_t needed = append_value(type, data, NULL);
    if (needed == SIZE_MAX)
        return DP_CONFIG_FLOATS ? DP_BAD_VALUE : DP_UNSUPPORTED;
    if (length)
        *length = needed;
    if (needed >= size)
        return DP_FULL;
    (void)append_value(type, data, text);
    text[needed] = '\0';
    return DP_OK;
}

static dp_span trimmed(dp_span text)
{
    for (; text.length > 0 && (uint8_t)text.bytes[0] <= ' '; text.length--)
        text.bytes++;
    while (text.length > 0 && (uint8_t)text.bytes[text.length - 1] <= ' ')
        text.length--;
    return text;
}

dp_status dp_property_set_text(dp_property property, const char *text, dp_arena *arena,
                               dp_error *error)
{
    DP_TRY(dp_check_write(&property, TEXT_KINDS, "scalars and strings", error));
    dp_span span = dp_span_of(text ? text : "");
    if (dp_property_kind(property) != DP_KIND_STRING)
        span = trimmed(span);
    return dp_store_scalar(property.type, property.data, span, false, arena, error);
}
