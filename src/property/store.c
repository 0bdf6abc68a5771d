#include "value.h"

typedef union any_width {
    uint8_t u8;
    uint16_t u16;
    uint32_t u32;
    uint64_t u64;
} any_width;

uint64_t dp_load_bits(const dp_type *type, const void *data)
{
    any_width value;
    dp_memcpy(&value, data, type->size);
    uint64_t bits = type->size == 1   ? value.u8
                    : type->size == 2 ? value.u16
                    : type->size == 4 ? value.u32
                                      : value.u64;
    uint64_t sign = (uint64_t)dp_type_is_signed(type) << (type->size * 8 - 1);
    return (bits ^ sign) - sign;
}

static void store_bits(const dp_type *type, void *data, uint64_t bits)
{
    any_width value = {.u64 = bits};
    if (type->size == 1)
        value.u8 = (uint8_t)bits;
    else if (type->size == 2)
        value.u16 = (uint16_t)bits;
    else if (type->size == 4)
        value.u32 = (uint32_t)bits;
    dp_memcpy(data, &value, type->size);
}

/* Flipping the sign bit lets one unsigned comparison order both signs. */
static uint64_t ordered(const dp_type *type, uint64_t bits)
{
    return dp_type_is_signed(type) ? bits ^ UINT64_C(1) << 63 : bits;
}

static uint64_t nearest_in_range(const dp_type *type, uint64_t bits)
{
    const uint64_t *range = type->as.scalar.range;
    if (range && ordered(type, bits) < ordered(type, range[0]))
        return range[0];
    return range && ordered(type, bits) > ordered(type, range[1]) ? range[1] : bits;
}

dp_status dp_store_integer(const dp_type *type, void *data, dp_integer value, dp_error *error)
{
    bool is_signed = dp_type_is_signed(type);
    uint64_t most =
        type->kind == DP_KIND_BOOL ? 1 : UINT64_MAX >> (64 - type->size * 8 + is_signed);
    if (value.negative)
        most = is_signed ? most + 1 : 0;
    uint64_t bits = value.negative ? 0 - value.magnitude : value.magnitude;
    if (value.magnitude > most || nearest_in_range(type, bits) != bits)
        return DP_FAIL(error, DP_OUT_OF_RANGE, "the number is out of range");
    store_bits(type, data, bits);
    return DP_OK;
}

dp_status dp_store_string(const dp_type *type, void *data, dp_span text, dp_arena *arena,
                          dp_error *error)
{
    for (size_t at = 0; at < text.length; at++)
        if (text.bytes[at] == '\0')
            return DP_FAIL(error, DP_BAD_VALUE, "a string cannot hold a NUL");
    char *copy = data;
    if (dp_type_is_in_arena(type)) {
        copy = dp_arena_keep(arena, text.length + 1, 1);
        if (!copy)
            return dp_arena_fail(arena, error);
        dp_memcpy(data, &copy, sizeof copy);
    } else if (text.length >= type->size) {
        return DP_FAIL(error, DP_TOO_LONG, "the text has %zu bytes, and at most %zu fit",
                       text.length, (size_t)type->size - 1);
    }
    dp_memmove(copy, text.bytes, text.length);
    copy[text.length] = '\0';
    return DP_OK;
}

static void apply_to_zeroed(const dp_type *type, char *data)
{
    if (type->kind == DP_KIND_OBJECT) {
        for (; type; type = type->parent)
            for (const dp_field_ *field = type->as.object.fields; field->key; field++)
                if (field->type)
                    apply_to_zeroed(field->type, data + field->offset);
    } else if (type->kind == DP_KIND_STRING) {
        const char *text = type->as.scalar.initial ? type->as.scalar.initial : "";
        if (dp_type_is_in_arena(type))
            dp_memcpy(data, &text, sizeof text);
        else
            dp_memcpy(data, text, dp_strlen(text));
    } else if (type->kind >= DP_KIND_BOOL && type->kind <= DP_KIND_FLAGS) {
        const uint64_t *initial = type->as.scalar.initial;
        store_bits(type, data, initial ? *initial : nearest_in_range(type, 0));
    }
}

void dp_apply_defaults(const dp_type *type, void *data)
{
    apply_to_zeroed(type, dp_memset(data, 0, type->size));
}
