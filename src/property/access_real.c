/* Getting and setting reals as doubles, by their bits, so that no soft float is linked. */
#include "access.h"
#include "describe.h"

#define REAL_KINDS (DP_KINDS(FLOAT) | DP_KINDS(FIXED))

/* value * 2^exponent. */
typedef struct real {
    dp_integer value;
    int exponent;
} real;

static int fraction_width(size_t size)
{
    return size == sizeof(float) ? 23 : 52;
}

static int exponent_bias(size_t size)
{
    return size == sizeof(float) ? 127 : 1023;
}

/* A finite float or double. */
static real unpack(uint64_t bits, size_t size)
{
    int width = fraction_width(size), bias = exponent_bias(size);
    int biased = (int)(bits >> width) & (2 * bias + 1);
    uint64_t one = UINT64_C(1) << width;
    return (real){{(bits & (one - 1)) | (biased > 0 ? one : 0), bits >> (size * 8 - 1)},
                  (biased > 0 ? biased : 1) - bias - width};
}

/* The nearest float or double. False if that is infinity. */
static bool pack(real number, size_t size, uint64_t *bits)
{
    int width = fraction_width(size), bias = exponent_bias(size);
    uint64_t magnitude = number.value.magnitude;
    int top = number.exponent - 1;
    for (uint64_t rest = magnitude; rest != 0; rest >>= 1)
        top++;
    if (top < 1 - bias || magnitude == 0)
        top = 1 - bias;
    if (top > bias || !dp_rescale(&magnitude, number.exponent + width - top))
        return false;
    /* The leading one, and any carry from rounding, add themselves to the exponent. */
    *bits = ((uint64_t)(top + bias - 1) << width) + magnitude;
    *bits |= (uint64_t)number.value.negative << (size * 8 - 1);
    return dp_float_is_finite(size, *bits);
}

dp_status dp_property_get_real(dp_property property, double *value)
{
    uint64_t bits;
    DP_TRY(dp_read_shown(&property, REAL_KINDS, &bits));
    const dp_type *type = dp_shown_type(property.type);
    if (type->kind == DP_KIND_FIXED)
        (void)pack((real){dp_integer_of(type, bits), -type->detail}, sizeof *value, &bits);
    else if (type->size == sizeof(float) && dp_float_is_finite(sizeof(float), bits))
        (void)pack(unpack(bits, sizeof(float)), sizeof *value, &bits);
    else if (type->size == sizeof(float))
        bits = bits >> 31 << 63 | UINT64_C(0x7ff) << 52 | (bits & 0x7fffff) << 29;
    dp_memcpy(value, &bits, sizeof bits);
    return DP_OK;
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
    DP_TRY(dp_check_write(&property, REAL_KINDS, "reals", error));
    const dp_type *type = dp_shown_type(property.type);
    uint64_t bits;
    dp_memcpy(&bits, &value, sizeof bits);
    if (!dp_float_is_finite(sizeof value, bits))
        return DP_FAIL(error, DP_BAD_VALUE, "NaN and infinity are not allowed");
    real number = unpack(bits, sizeof value);
    if (type->kind == DP_KIND_FLOAT && pack(number, type->size, &bits))
        return write_float(&property, bits, error);
    if (type->kind == DP_KIND_FIXED &&
        dp_rescale(&number.value.magnitude, number.exponent + type->detail))
        return dp_write_integer_to(&property, number.value, error);
    dp_error_set(error, DP_OUT_OF_RANGE);
    DP_MESSAGE(dp_explain_range(type, dp_span_of("the number"), error));
    return DP_OUT_OF_RANGE;
}
