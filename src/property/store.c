#include "store.h"

#include "../core/arena.h"
#include "../core/error.h"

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
        name = dp_print_bits(type, bits, text) > 0 ? text : "?";
    dp_error_add(error, "%s%s", before, name);
}

void dp_explain_range(const dp_type *type, dp_span text, dp_error *error)
{
    dp_error_add(error, "%.*s is out of range: ", DP_SPAN_ARGS(text));
    if (type->kind == DP_KIND_BOOL) {
        dp_error_add(error, "it must be true or false");
    } else if (type->shaping && !type->as.scalar.range) {
        dp_error_add(error, "it must have a name");
    } else if (type->kind == DP_KIND_FLOAT && !type->as.scalar.range) {
        dp_error_add(error, "it is too large for a %s", type->size == 4 ? "float" : "double");
    } else {
        add_bits(type, "it must be from ", allowed_end(type, 0), error);
        add_bits(type, " to ", allowed_end(type, 1), error);
    }
}

static void explain_integer(const dp_type *type, dp_integer value, dp_error *error)
{
    char text[DP_NUMBER_TEXT_MAX];
    size_t length = type->kind == DP_KIND_FIXED ? dp_print_fixed(value, type->detail, text)
                                                : dp_print_integer(value, text);
    dp_explain_range(type, (dp_span){text, length}, error);
}

static void explain_float(const dp_type *type, uint64_t bits, dp_error *error)
{
    char text[DP_SCALAR_TEXT_SIZE];
    if (dp_float_is_finite(type->size, bits))
        dp_explain_range(type, dp_span_of(dp_print_bits(type, bits, text) ? text : "it"), error);
    else
        dp_error_add(error, "NaN and infinity are not allowed");
}

static bool has_letter(dp_span text, char letter)
{
    for (size_t at = 0; at < text.length; at++)
        if (text.bytes[at] == letter)
            return true;
    return false;
}

static void explain_text(const dp_type *type, dp_span text, dp_error *error)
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
        if (type->kind != DP_KIND_BOOL && has_letter(text, ','))
            dp_error_add(error, "; write it with no comma, and a point before any fraction");
    }
}

static void explain_refusal(const dp_type *shown_type, const dp_shown *shown, dp_error *error)
{
    if (shown_type->kind == DP_KIND_STRING) {
        dp_span text = dp_load_string(shown_type, shown);
        dp_error_add(error, "\"%.*s\"", DP_SPAN_ARGS(text));
    } else {
        add_bits(shown_type, "", dp_load_bits(shown_type, shown), error);
    }
    dp_error_add(error, " is not a value that this field accepts");
}

/* Checked stores of numbers -------------------------------------------------------------------- */

/* Maps a float to an integer in the same order, and both its zeros to one. */
DP_NOINLINE static uint64_t ordered(const dp_type *type, uint64_t bits)
{
    const uint64_t top = UINT64_C(1) << 63;
    if (type->kind != DP_KIND_FLOAT)
        return bits;
    if (type->size == 4)
        bits <<= 32;
    return bits & top ? 0 - bits : bits ^ top;
}

bool dp_is_in_range(const dp_type *type, uint64_t bits)
{
    return dp_is_between(ordered(type, bits), ordered(type, dp_range_end(type, 0)),
                         ordered(type, dp_range_end(type, 1)));
}

DP_INLINE_IF_FAST bool try_integer(const dp_type *type, void *data, const dp_integer *value)
{
    return dp_try_integer(type, data, *value);
}

DP_INLINE_IF_FAST bool try_float(const dp_type *type, void *data, uint64_t bits)
{
    return dp_try_float(type, data, bits);
}

dp_status dp_store_integer(const dp_type *type, void *data, dp_integer value, dp_error *error)
{
    if (try_integer(type, data, &value))
        return DP_OK;
    dp_error_set(error, DP_OUT_OF_RANGE);
    DP_MESSAGE(explain_integer(type, value, error));
    return DP_OUT_OF_RANGE;
}

dp_status dp_store_float(const dp_type *type, void *data, uint64_t bits, dp_error *error)
{
    if (try_float(type, data, bits))
        return DP_OK;
    dp_status status = dp_float_is_finite(type->size, bits) ? DP_OUT_OF_RANGE : DP_BAD_VALUE;
    dp_error_set(error, status);
    DP_MESSAGE(explain_float(type, bits, error));
    return status;
}

static dp_status convert_real(const dp_type *type, void *data, const dp_decimal *number)
{
    uint64_t bits;
    if (type->size == 4) {
        uint32_t narrow;
        DP_TRY(dp_decimal_to_float(number, &narrow));
        bits = narrow;
    } else {
        DP_TRY(dp_decimal_to_double(number, &bits));
    }
    return try_float(type, data, bits) ? DP_OK : DP_OUT_OF_RANGE;
}

static dp_status convert_whole(const dp_type *type, void *data, const dp_decimal *number)
{
    dp_integer value;
    DP_TRY(type->kind == DP_KIND_FIXED ? dp_decimal_to_fixed(number, type->detail, &value)
                                       : dp_decimal_to_integer(number, &value));
    return try_integer(type, data, &value) ? DP_OK : DP_OUT_OF_RANGE;
}

dp_status dp_store_decimal(const dp_type *type, void *data, const dp_decimal *number, dp_span text,
                           dp_error *error)
{
    dp_status status = type->kind == DP_KIND_FLOAT ? convert_real(type, data, number)
                                                   : convert_whole(type, data, number);
    if (DP_LIKELY(status == DP_OK))
        return DP_OK;
    if (!DP_CONFIG_FLOATS && status == DP_UNSUPPORTED)
        return DP_FAIL(error, status, "this build has no floats: set DP_CONFIG_FLOATS");
    dp_error_set(error, status);
    if (status == DP_OUT_OF_RANGE)
        DP_MESSAGE(dp_explain_range(type, text, error));
    else
        DP_MESSAGE(explain_text(type, text, error));
    return status;
}

dp_status dp_store_number(const dp_type *type, void *data, dp_span text, dp_error *error)
{
    dp_decimal number;
    if (dp_parse_number(text, &number) == DP_OK)
        return dp_store_decimal(type, data, &number, text, error);
    dp_error_set(error, DP_BAD_VALUE);
    DP_MESSAGE(explain_text(type, text, error));
    return DP_BAD_VALUE;
}

/* Bools, enums and flags from their names ------------------------------------------------------ */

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
    bool is_real = type->kind == DP_KIND_FIXED || type->kind == DP_KIND_FLOAT;
    for (size_t at = 0; at < text.length; at++) {
        char byte = text.bytes[at];
        if (is_real ? (byte | 0x20) == 'x' : byte == '.' || byte > '9')
            return false;
    }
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
    DP_MESSAGE(explain_text(type, text, error));
    return DP_BAD_VALUE;
}

/* The next piece of *text, up to a bar, a comma or a byte below `least`, less its white space. */
static dp_span take_flag_name(dp_span *text, unsigned least)
{
    dp_span name = {text->bytes, 0};
    while (name.length < text->length && name.bytes[name.length] != '|' &&
           name.bytes[name.length] != ',' && (uint8_t)name.bytes[name.length] >= least)
        name.length++;
    size_t taken = name.length + (name.length < text->length);
    *text = (dp_span){text->bytes + taken, text->length - taken};
    return dp_span_trim(name);
}

static dp_status store_flags(const dp_type *type, void *data, uint64_t bits, dp_span text,
                             bool strict, dp_error *error)
{
    /* A name may itself hold a comma, a bar or a space. */
    const dp_enum_value_ *whole = find_name(type->as.scalar.values, text, strict);
    if (whole)
        bits |= whole->bits;
    while (!whole && text.length > 0) {
        dp_span piece = take_flag_name(&text, 0);
        unsigned least = strict || find_name(type->as.scalar.values, piece, false) ? 0 : ' ' + 1;
        while (piece.length > 0) {
            uint64_t flag = 0;
            dp_span name = take_flag_name(&piece, least);
            if (name.length > 0)
                DP_TRY(dp_store_word(type, &flag, name, strict, error));
            bits |= dp_get_bits(&flag, type->size);
        }
    }
    dp_put_bits(data, type->size, bits);
    return DP_OK;
}

/* The same, and also true, false, an enum's name, or flags split on '|' or ',' (empty text is
 * none). Only flags are trimmed. Unless `strict`, letter case is forgiven, and so are 12.0 for an
 * integer and 1 for a bool. */
static dp_status dp_store_text(const dp_type *type, void *data, dp_span text, bool strict,
                               dp_error *error)
{
    if (type->kind == DP_KIND_FLAGS)
        return store_flags(type, data, 0, text, strict, error);
    return dp_store_word(type, data, text, strict, error);
}

dp_status dp_add_flags(const dp_type *type, void *data, dp_span text, bool strict, dp_error *error)
{
    return store_flags(type, data, dp_get_bits(data, type->size), text, strict, error);
}

/* Checked stores of strings, and through accessors --------------------------------------------- */

static dp_status fail_too_long(const dp_type *type, dp_span text, dp_error *error)
{
    return DP_FAIL(error, DP_TOO_LONG, "the text has %zu bytes, and at most %zu fit", text.length,
                   (size_t)type->size - 1);
}

dp_status dp_store_clean_string(const dp_type *type, void *data, dp_span text, dp_arena *arena,
                                dp_error *error)
{
    char *copy = data;
    size_t size = type->size;
    if (dp_type_is_in_arena(type)) {
        if (text.length == 0) {
            dp_put_pointer(data, "");
            return DP_OK;
        }
        size = text.length + 1;
        copy = dp_keep_or_fail(arena, size, 1, error);
        if (!copy)
            return DP_FULL;
    } else if (text.length >= size) {
        return fail_too_long(type, text, error);
    }
    if (text.length > 0)
        dp_memmove(copy, text.bytes, text.length);
    dp_memset(copy + text.length, 0, size - text.length);
    if (copy != data)
        dp_put_pointer(data, copy);
    return DP_OK;
}

dp_status dp_check_string(const dp_type *type, dp_span text, dp_error *error)
{
    const char *at = text.bytes;
    for (size_t left = text.length; left > 0; left--) {
        if ((uint8_t)*at++ - 1u < 0x7f)
            continue;
        if (at[-1] == '\0')
            return DP_FAIL(error, DP_BAD_VALUE, "a string cannot hold a NUL");
        size_t width = dp_utf8_width(at - 1, left);
        if (width == 0)
            return DP_FAIL(error, DP_BAD_ENCODING, "the text is not valid UTF-8");
        at += width - 1;
        left -= width - 1;
    }
    if (!dp_type_is_in_arena(type) && text.length >= type->size)
        return fail_too_long(type, text, error);
    return DP_OK;
}

dp_status dp_store_string(const dp_type *type, void *data, dp_span text, dp_arena *arena,
                          dp_error *error)
{
    if (type->shaping) {
        DP_TRY(dp_check_string(DP_TYPE(dp_text), text, error));
        return type->shaping->adapter->store(type, data, text, arena, error);
    }
    DP_TRY(dp_check_string(type, text, error));
    return dp_store_clean_string(type, data, text, arena, error);
}

dp_status dp_store_shown(const dp_type *type, void *data, const dp_shown *shown, dp_error *error)
{
    /* A setter that refuses should leave its object alone. For a small one that is made sure of. */
    char before[16];
    size_t saved = type->size <= sizeof before && !type->shaping ? type->size : 0;
    dp_memcpy(before, data, saved);
    if (type->shaping ? type->shaping->adapter->set(type, data, shown)
                      : type->as.accessor.set(data, shown))
        return DP_OK;
    dp_memcpy(data, before, saved);
    dp_error_set(error, DP_BAD_VALUE);
    DP_MESSAGE(explain_refusal(type->item, shown, error));
    return DP_BAD_VALUE;
}

static dp_status store_direct(const dp_type *type, void *data, dp_span text, bool strict,
                              dp_arena *arena, dp_error *error)
{
    if (type->kind == DP_KIND_STRING)
        return dp_store_string(type, data, text, arena, error);
    if (!dp_type_is_number(type))
        return DP_FAIL(error, DP_WRONG_TYPE, "%s cannot be set from text", dp_describe_type(type));
    return dp_store_text(type, data, text, strict, error);
}

DP_NOINLINE static dp_status store_through(const dp_type *type, void *data, dp_span text,
                                           bool strict, dp_arena *arena, dp_error *error)
{
    /* A setter keeps no pointer, so the text of a `const char *` is needed only for the call. It
     * lies behind the pointer when it fits there. */
    dp_shown shown = {{0}};
    dp_arena behind = {.name = "accessor",
                       .bytes = shown.bytes + sizeof shown.text,
                       .size = sizeof shown - sizeof shown.text};
    if (text.length < behind.size || !arena)
        arena = &behind;
    size_t kept = dp_arena_kept(arena);
    dp_status status = store_direct(type->item, &shown, text, strict, arena, error);
    if (status == DP_OK)
        status = dp_store_shown(type, data, &shown, error);
    dp_arena_rewind_kept(arena, kept);
    return status;
}

dp_status dp_store_scalar(const dp_type *type, void *data, dp_span text, bool strict,
                          dp_arena *arena, dp_error *error)
{
    if (type->kind == DP_KIND_ACCESSOR)
        return store_through(type, data, text, strict, arena, error);
    return store_direct(type, data, text, strict, arena, error);
}
