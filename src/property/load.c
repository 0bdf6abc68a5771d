#include "scalar.h"

uint64_t dp_get_bits(const void *data, size_t size)
{
#ifdef __OPTIMIZE_SIZE__
    uint64_t bits = 0;
    dp_memcpy((char *)&bits + (dp_is_big_endian() ? sizeof bits - size : 0), data, size);
    return bits;
#else
    return dp_get_bits_inline(data, size);
#endif
}

uint64_t dp_load_bits(const dp_type *type, const void *data)
{
    uint64_t bits = dp_get_bits(data, type->size);
    if (!dp_type_is_signed(type))
        return bits;
    uint64_t sign = UINT64_C(1) << (type->size * 8 - 1);
    return (bits ^ sign) - sign;
}

dp_span dp_load_string(const dp_type *type, const void *data)
{
    if (dp_type_is_in_arena(type)) {
        const char *text = dp_load_pointer(data);
        return dp_span_of(text ? text : "");
    }
    dp_span text = {data, 0};
    while (text.length < type->size && text.bytes[text.length] != '\0')
        text.length++;
    return text;
}

const void *dp_show(const dp_type *type, const void *data, dp_shown *shown)
{
    if (type->kind != DP_KIND_ACCESSOR)
        return data;
    dp_memset(shown, 0, sizeof *shown);
    type->as.accessor.get(data, shown);
    return shown;
}
