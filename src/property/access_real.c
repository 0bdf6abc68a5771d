/* Getting and setting reals as doubles: the library's only use of the compiler's float code. */
#include "access.h"
#include "describe.h"

#define REAL_KINDS (DP_KINDS(FLOAT) | DP_KINDS(FIXED))

typedef union double_bits {
    uint64_t bits;
    double value;
} double_bits;

typedef union float_bits {
    uint32_t bits;
    float value;
} float_bits;

dp_status dp_property_get_real(dp_property property, double *value)
{
    uint64_t bits;
    DP_TRY(dp_read_shown(&property, REAL_KINDS, &bits));
    const dp_type *type = dp_shown_type(property.type);
    if (type->kind == DP_KIND_FIXED) {
        dp_integer held = dp_integer_of(type, bits);
        double_bits unit = {(uint64_t)held.negative << 63 | (uint64_t)(1023 - type->detail) << 52};
        *value = (double)held.magnitude * unit.value;
    } else if (type->size == sizeof(float)) {
        *value = (double)(float_bits){(uint32_t)bits}.value;
    } else {
        *value = (double_bits){bits}.value;
    }
    return DP_OK;
}

static bool to_fixed(uint64_t bits, int fraction_bits, dp_integer *value)
{
    int exponent = (int)(bits >> 52 & 0x7ff);
    value->negative = bits >> 63;
    value->magnitude = (bits & ((UINT64_C(1) << 52) - 1)) | (uint64_t)(exponent > 0) << 52;
    return dp_rescale(&value->magnitude, exponent - 1075 + fraction_bits);
}

static dp_status write_float(const dp_property *property, uint64_t bits, dp_error *error)
{
    if (property->type->kind != DP_KIND_ACCESSOR)
        return dp_store_float(property->type, property->data, bits, error);
    dp_shown shown;
    DP_TRY(dp_store_float(property->type->item, &shown, bits, error));
    return dp_store_shown(property->type, property->data, &shown, error);
}

dp_status dp_property_set_real(dp_property property, double value, dp_error *error)
{
    /* From here up a double rounds to a float's infinity. */
    const uint64_t float_limit = UINT64_C(0x47effffff0000000);

    DP_TRY(dp_check_write(&property, REAL_KINDS, "reals", error));
    const dp_type *type = dp_shown_type(property.type);
    uint64_t bits = (double_bits){.value = value}.bits;
    if (!dp_float_is_finite(sizeof value, bits))
        return DP_FAIL(error, DP_BAD_VALUE, "NaN and infinity are not allowed");
    if (type->kind == DP_KIND_FIXED) {
        dp_integer scaled;
        if (to_fixed(bits, type->detail, &scaled))
            return dp_write_integer_to(&property, scaled, error);
    } else if (type->size == sizeof value) {
        return write_float(&property, bits, error);
    } else if ((bits & INT64_MAX) < float_limit) {
        return write_float(&property, (float_bits){.value = (float)value}.bits, error);
    }
    dp_error_set(error, DP_OUT_OF_RANGE);
    DP_MESSAGE(dp_explain_range(type, dp_span_of("the number"), error));
    return DP_OUT_OF_RANGE;
}
