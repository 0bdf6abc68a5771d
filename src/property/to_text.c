#include "scalar.h"

size_t dp_format_bits(const dp_type *type, uint64_t bits, char text[DP_SCALAR_TEXT_SIZE])
{
    size_t length;
    if (type->kind == DP_KIND_BOOL) {
        length = bits ? 4 : 5;
        dp_memcpy(text, bits ? "true" : "false", 5);
    } else if (type->kind == DP_KIND_FLOAT) {
        length =
            type->size == 4 ? dp_print_float((uint32_t)bits, text) : dp_print_double(bits, text);
    } else if (type->kind == DP_KIND_FIXED) {
        length = dp_print_fixed(dp_integer_of(type, bits), type->detail, text);
    } else {
        length = dp_print_integer(dp_integer_of(type, bits), text);
    }
    text[length] = '\0';
    return length;
}

const char *dp_enum_name(const dp_type *type, uint64_t bits)
{
    const dp_enum_value_ *value = type->as.scalar.values;
    while (value->name && value->bits != bits)
        value++;
    return value->name;
}

const char *dp_take_flag(const dp_type *type, uint64_t *bits)
{
    for (const dp_enum_value_ *value = type->as.scalar.values; value->name; value++) {
        /* The mask as the type holds it, so that both are sign-extended alike. */
        uint64_t mask;
        dp_put_bits(&mask, type->size, value->bits);
        mask = dp_load_bits(type, &mask);
        if (mask != 0 && (*bits & mask) == mask) {
            *bits &= ~mask;
            return value->name;
        }
    }
    return NULL;
}
