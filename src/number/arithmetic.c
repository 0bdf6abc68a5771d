#include "arithmetic.h"

#include "wide.h"

/* The magnitude of a decimal times a whole number, built from the decimal's last digit up. */
typedef struct long_product {
    uint64_t unit_high, unit_low; /* what the next digit is worth, in halves of 32 bits */
    uint64_t high, low;
    int32_t place;     /* of the next digit */
    unsigned tenths;   /* the first digit after the point */
    bool has_more;     /* whether any later one is not 0 */
    bool is_too_large; /* for 64 bits */
} long_product;

static void carry_halves(uint64_t *high, uint64_t *low)
{
    *high += *low >> 32;
    *low &= UINT32_MAX;
    if (*high >> 40 != 0)
        *high = UINT64_C(1) << 40;
}

static void take_digit(long_product *product, unsigned digit)
{
    product->high += product->unit_high * digit;
    product->low += product->unit_low * digit;
    carry_halves(&product->high, &product->low);
    if (product->place++ >= 0) {
        product->unit_high *= 10;
        product->unit_low *= 10;
        carry_halves(&product->unit_high, &product->unit_low);
        return;
    }
    uint64_t high = dp_divide_by_ten(product->high);
    uint64_t low = product->low + ((product->high - high * 10) << 32);
    product->high = high;
    product->low = dp_divide_by_ten(low);
    product->has_more |= product->tenths != 0;
    product->tenths = (unsigned)(low - product->low * 10);
}

/* Returns the whole part of |number| * 10^shift * the unit that `product` starts with. */
static uint64_t multiply_out(long_product *product, const dp_decimal *number, int32_t shift)
{
    const dp_span rest = number->rest;
    int32_t last = number->exponent + shift;
    for (size_t at = 0; at < rest.length; at++)
        last -= rest.bytes[at] != '.';
    for (product->place = last < 0 ? last : 0; product->place < last;)
        take_digit(product, 0);
    for (size_t at = rest.length; at-- > 0;)
        if (rest.bytes[at] != '.')
            take_digit(product, (unsigned)(rest.bytes[at] - '0'));
    for (uint64_t digits = number->digits; digits != 0 || product->place < 0;) {
        uint64_t tenth = dp_divide_by_ten(digits);
        take_digit(product, (unsigned)(digits - tenth * 10));
        digits = tenth;
    }
    product->is_too_large = product->high >> 32 != 0;
    return product->high << 32 | product->low;
}

/* Whether the product's fraction moves a result that is `whole` without it. */
static bool fraction_counts(const long_product *product, uint64_t whole)
{
    return product->tenths > 5 || (product->tenths == 5 && (product->has_more || (whole & 1)));
}

static bool multiply_shifted(dp_integer *value, const dp_decimal *factor, int32_t shift)
{
    long_product product = {.unit_high = value->magnitude >> 32,
                            .unit_low = value->magnitude & UINT32_MAX};
    value->magnitude = multiply_out(&product, factor, shift);
    value->negative ^= factor->negative;
    return !product.is_too_large &&
           (!fraction_counts(&product, value->magnitude) || ++value->magnitude != 0);
}

bool dp_multiply_integer(dp_integer *value, const dp_decimal *factor)
{
    return multiply_shifted(value, factor, 0);
}

static bool add_shifted(dp_integer *value, unsigned bits, const dp_decimal *addend, int32_t shift)
{
    long_product product = {0};
    *(bits < 32 ? &product.unit_low : &product.unit_high) = UINT64_C(1)
                                                            << (bits < 32 ? bits : bits - 32);
    uint64_t whole = multiply_out(&product, addend, shift);
    if (product.is_too_large)
        return false;
    if (value->negative != addend->negative && value->magnitude > whole) {
        value->magnitude -= whole;
        value->magnitude -= fraction_counts(&product, value->magnitude);
        return true;
    }
    if (value->negative != addend->negative)
        value->magnitude = whole - value->magnitude;
    else if ((value->magnitude += whole) < whole)
        return false;
    value->negative = addend->negative;
    return !fraction_counts(&product, value->magnitude) || ++value->magnitude != 0;
}

bool dp_add_to_fixed(dp_integer *value, unsigned fraction_bits, const dp_decimal *addend)
{
    return add_shifted(value, fraction_bits, addend, 0);
}

#define DIGITS_WORKED 18

/* The least n for which the number is under 10^n. Zero counts as smaller than any other. */
static int32_t order_of(const dp_decimal *number)
{
    int32_t order = number->digits != 0 ? number->exponent : -10000;
    for (uint64_t digits = number->digits; digits != 0; digits = dp_divide_by_ten(digits))
        order++;
    return order;
}

/* The number in units of 10^exponent. */
static dp_integer in_units(const dp_decimal *number, int32_t exponent)
{
    dp_integer units = {1, false};
    (void)multiply_shifted(&units, number, -exponent);
    return units;
}

void dp_multiply_decimal(dp_decimal *value, const dp_decimal *factor)
{
    int32_t exponent = value->digits != 0 ? order_of(value) - DIGITS_WORKED : 0;
    int32_t tens = factor->digits != 0 ? order_of(factor) - 1 : 0;
    dp_integer units = in_units(value, exponent);
    (void)multiply_shifted(&units, factor, -tens);
    *value = (dp_decimal){.digits = units.magnitude,
                          .exponent = exponent + tens,
                          .negative = units.negative && units.magnitude != 0};
}

void dp_add_to_decimal(dp_decimal *value, const dp_decimal *addend)
{
    int32_t ours = order_of(value), theirs = order_of(addend);
    int32_t exponent = (ours > theirs ? ours : theirs) - DIGITS_WORKED;
    dp_integer units = in_units(value, exponent);
    (void)add_shifted(&units, 0, addend, -exponent);
    *value = (dp_decimal){.digits = units.magnitude,
                          .exponent = exponent,
                          .negative = units.negative && units.magnitude != 0};
}
