/* Getting and setting bools, integers and fixed point. */
#include "access.h"

#include "describe.h"

#define WHOLE_KINDS (DP_KINDS(INTEGER) | DP_KINDS(ENUM) | DP_KINDS(FLAGS))

dp_kind dp_property_kind(dp_property property)
{
    return property.type ? (dp_kind)dp_shown_type(property.type)->kind : DP_KIND_OPAQUE;
}

dp_status dp_check_kind(const dp_property *property, unsigned kinds)
{
    if (!property->type)
        return DP_NOT_FOUND;
    return kinds >> dp_shown_type(property->type)->kind & 1 ? DP_OK : DP_WRONG_TYPE;
}

dp_status dp_check_write(const dp_property *property, unsigned kinds, const char *wanted,
                         dp_error *error)
{
    if (!property->type)
        return DP_FAIL(error, DP_NOT_FOUND, "there is no such property");
    if (dp_check_kind(property, kinds) != DP_OK)
        return DP_FAIL(error, DP_WRONG_TYPE, "it is %s, and this call is for %s",
                       dp_describe_type(property->type), wanted);
    return property->read_only ? DP_FAIL(error, DP_READ_ONLY, "it is read-only") : DP_OK;
}

dp_status dp_read_shown(const dp_property *property, unsigned kinds, uint64_t *bits)
{
    DP_TRY(dp_check_kind(property, kinds));
    dp_shown shown;
    const void *data = dp_show(property->type, property->data, &shown);
    *bits = dp_load_bits(dp_shown_type(property->type), data);
    return DP_OK;
}

dp_status dp_write_integer_to(const dp_property *property, dp_integer value, dp_error *error)
{
    if (property->type->kind != DP_KIND_ACCESSOR)
        return dp_store_integer(property->type, property->data, value, error);
    dp_shown shown;
    DP_TRY(dp_store_integer(property->type->item, &shown, value, error));
    return dp_store_shown(property->type, property->data, &shown, error);
}

static dp_status read_integer(const dp_property *property, unsigned kinds, dp_integer *value)
{
    uint64_t bits;
    DP_TRY(dp_read_shown(property, kinds, &bits));
    *value = dp_integer_of(dp_shown_type(property->type), bits);
    return DP_OK;
}

static dp_integer from_signed(int64_t value)
{
    return (dp_integer){value < 0 ? 0 - (uint64_t)value : (uint64_t)value, value < 0};
}

static dp_status to_signed(dp_integer from, int64_t *value)
{
    bool is_below_zero = from.negative && from.magnitude > 0;
    uint64_t rest = from.magnitude - is_below_zero;
    if (rest > INT64_MAX)
        return DP_OUT_OF_RANGE;
    *value = is_below_zero ? -(int64_t)rest - 1 : (int64_t)rest;
    return DP_OK;
}

dp_status dp_property_get_bool(dp_property property, bool *value)
{
    uint64_t bits;
    DP_TRY(dp_read_shown(&property, DP_KINDS(BOOL), &bits));
    *value = bits != 0;
    return DP_OK;
}

dp_status dp_property_set_bool(dp_property property, bool value, dp_error *error)
{
    DP_TRY(dp_check_write(&property, DP_KINDS(BOOL), "bools", error));
    return dp_write_integer_to(&property, (dp_integer){value, false}, error);
}

DP_NOINLINE static dp_status get_any_int(const dp_type *type, void *data, int64_t *value)
{
    dp_integer held;
    DP_TRY(read_integer(&(dp_property){type, data, true}, WHOLE_KINDS, &held));
    return to_signed(held, value);
}

dp_status dp_property_get_int_(const dp_type *type, void *data, int64_t *value)
{
    if (!type || type->kind != DP_KIND_INTEGER || type->size == sizeof *value)
        return get_any_int(type, data, value);
    int64_t sign = (int64_t)dp_type_is_signed(type) << (type->size * 8 - 1);
    *value = ((int64_t)dp_get_bits_inline(data, type->size) ^ sign) - sign;
    return DP_OK;
}

dp_status dp_property_set_int(dp_property property, int64_t value, dp_error *error)
{
    DP_TRY(dp_check_write(&property, WHOLE_KINDS, "integers", error));
    return dp_write_integer_to(&property, from_signed(value), error);
}

dp_status dp_property_get_uint(dp_property property, uint64_t *value)
{
    dp_integer held;
    DP_TRY(read_integer(&property, WHOLE_KINDS, &held));
    if (held.negative)
        return DP_OUT_OF_RANGE;
    *value = held.magnitude;
    return DP_OK;
}

dp_status dp_property_set_uint(dp_property property, uint64_t value, dp_error *error)
{
    DP_TRY(dp_check_write(&property, WHOLE_KINDS, "integers", error));
    return dp_write_integer_to(&property, (dp_integer){value, false}, error);
}

bool dp_rescale(uint64_t *magnitude, int shift)
{
    uint64_t kept = *magnitude;
    for (; shift > 0 && kept != 0; shift--) {
        if (kept >> 63)
            return false;
        kept <<= 1;
    }
    bool half = false, below_half = false;
    for (; shift < 0 && (kept != 0 || half); shift++) {
        below_half |= half;
        half = kept & 1;
        kept >>= 1;
    }
    *magnitude = kept + (half && (below_half || kept & 1));
    return true;
}

dp_status dp_property_get_fixed(dp_property property, unsigned fraction_bits, int64_t *value)
{
    DP_ASSERT(fraction_bits <= 64, "fixed point has at most 64 fraction bits");
    dp_integer held;
    DP_TRY(read_integer(&property, DP_KINDS(FIXED), &held));
    if (!dp_rescale(&held.magnitude, (int)fraction_bits - dp_shown_type(property.type)->detail))
        return DP_OUT_OF_RANGE;
    return to_signed(held, value);
}

dp_status dp_property_set_fixed(dp_property property, unsigned fraction_bits, int64_t value,
                                dp_error *error)
{
    DP_ASSERT(fraction_bits <= 64, "fixed point has at most 64 fraction bits");
    DP_TRY(dp_check_write(&property, DP_KINDS(FIXED), "fixed point", error));
    const dp_type *type = dp_shown_type(property.type);
    dp_integer scaled = from_signed(value);
    if (dp_rescale(&scaled.magnitude, type->detail - (int)fraction_bits))
        return dp_write_integer_to(&property, scaled, error);
    dp_error_set(error, DP_OUT_OF_RANGE);
    DP_MESSAGE(dp_explain_range(type, dp_span_of("the number"), error));
    return DP_OUT_OF_RANGE;
}
