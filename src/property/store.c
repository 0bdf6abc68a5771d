/* Checked stores of numbers. */
#include "describe.h"

void dp_put_bits(void *data, size_t size, uint64_t bits)
{
#ifdef __OPTIMIZE_SIZE__
    dp_memcpy(data, (char *)&bits + (dp_is_big_endian() ? sizeof bits - size : 0), size);
#else
    dp_put_bits_inline(data, size, bits);
#endif
}

/* Maps any number to an unsigned one in the same order. Both zeros of a float map to one. */
static uint64_t ordered(const dp_type *type, uint64_t bits)
{
    const uint64_t top = UINT64_C(1) << 63;
    if (type->kind != DP_KIND_FLOAT)
        return dp_type_is_signed(type) ? bits ^ top : bits;
    if (type->size == 4)
        bits <<= 32;
    return bits & top ? 0 - bits : bits ^ top;
}

bool dp_is_in_range(const dp_type *type, uint64_t bits)
{
    uint64_t place = ordered(type, bits);
    return place >= ordered(type, dp_range_end(type, 0)) &&
           place <= ordered(type, dp_range_end(type, 1));
}

#ifdef __OPTIMIZE_SIZE__
#define SHARED DP_NOINLINE static
#else
#define SHARED DP_INLINE
#endif

SHARED bool try_integer(const dp_type *type, void *data, const dp_integer *value)
{
    return dp_try_integer(type, data, *value);
}

SHARED bool try_float(const dp_type *type, void *data, uint64_t bits)
{
    return dp_try_float(type, data, bits);
}

dp_status dp_store_integer(const dp_type *type, void *data, dp_integer value, dp_error *error)
{
    if (try_integer(type, data, &value))
        return DP_OK;
    dp_error_set(error, DP_OUT_OF_RANGE);
    DP_MESSAGE(dp_explain_integer(type, value, error));
    return DP_OUT_OF_RANGE;
}

dp_status dp_store_float(const dp_type *type, void *data, uint64_t bits, dp_error *error)
{
    if (try_float(type, data, bits))
        return DP_OK;
    dp_status status = dp_float_is_finite(type->size, bits) ? DP_OUT_OF_RANGE : DP_BAD_VALUE;
    dp_error_set(error, status);
    DP_MESSAGE(dp_explain_float(type, bits, error));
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
        DP_MESSAGE(dp_explain_text(type, text, error));
    return status;
}

dp_status dp_store_number(const dp_type *type, void *data, dp_span text, dp_error *error)
{
    dp_decimal number;
    if (dp_parse_decimal(text, &number) == DP_OK)
        return dp_store_decimal(type, data, &number, text, error);
    dp_error_set(error, DP_BAD_VALUE);
    DP_MESSAGE(dp_explain_text(type, text, error));
    return DP_BAD_VALUE;
}
