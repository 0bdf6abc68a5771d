#include "round.h"

#include "big.h"

const uint64_t dp_tenths[DP_TENTHS_MAX + 1] = {
    0x8000000000000000, 0xcccccccccccccccc, 0xa3d70a3d70a3d70a, 0x83126e978d4fdf3b,
    0xd1b71758e219652b, 0xa7c5ac471b478423, 0x8637bd05af6c69b5, 0xd6bf94d5e57a42bc,
    0xabcc77118461cefc, 0x89705f4136b4a597, 0xdbe6fecebdedd5be, 0xafebff0bcb24aafe,
    0x8cbccc096f5088cb, 0xe12e13424bb40e13, 0xb424dc35095cd80f, 0x901d7cf73ab0acd9,
    0xe69594bec44de15b, 0xb877aa3236a4b449, 0x9392ee8e921d5d07, 0xec1e4a7db69561a5,
};

/* 10^20 in the same form. */
#define TEN_TO_20 0xad78ebc5ac620000
#define TEN_TO_20_BITS 66

/* Nineteen digits with a lower exponent are under half of the least double. */
#define EXPONENT_MIN (-343)
#define EXPONENT_MAX 308
#define MAGNITUDE_BITS_MAX 1024

/* How far an estimate may fall short, in its last bit: from the digits past the 19th, and from each
 * multiplication, which cuts both the power and the product. */
#define ERROR_OF_REST 20
#define ERROR_OF_STEP 7
#define ERROR_BITS 8

/* The number times 2^scale is at least `bits` and less than `bits` + `error`. */
typedef struct estimate {
    uint64_t bits;
    int scale;
    uint32_t error;
} estimate;

static void normalise(estimate *near)
{
#if DP_NUMBER_WIDE
    int zeros = dp_leading_zeros(near->bits);
    near->bits <<= zeros;
    near->scale += zeros;
#else
    for (; near->bits >> 56 == 0; near->scale += 8)
        near->bits <<= 8;
    for (; near->bits >> 63 == 0; near->scale++)
        near->bits <<= 1;
#endif
}

static estimate estimate_of(const dp_decimal *number)
{
    estimate near = {number->digits, 0, ERROR_OF_REST};
    int exponent = (int)number->exponent;
    for (;;) {
        normalise(&near);
        if (exponent == 0)
            return near;
        uint64_t power = TEN_TO_20;
        if (exponent > 0) {
            exponent -= 20;
            near.scale -= TEN_TO_20_BITS + 1;
        } else {
            int places = exponent < -DP_TENTHS_MAX ? DP_TENTHS_MAX : -exponent;
            power = dp_tenths[places];
            exponent += places;
            near.scale += dp_bits_of_ten_to((unsigned)places) - 1;
        }
        near.bits = dp_multiply_high(near.bits, power);
        near.error += ERROR_OF_STEP;
    }
}

/* False, leaving `from` spoilt, if the result would be negative. */
static bool subtract(dp_big *from, const dp_big *taken)
{
    if (taken->length > from->length)
        return false;
    bool borrow = false;
    for (size_t i = 0; i < from->length; i++) {
        uint32_t limb = from->limbs[i];
        uint32_t less = i < taken->length ? taken->limbs[i] : 0;
        from->limbs[i] = limb - less - borrow;
        borrow = limb == less ? borrow : limb < less;
    }
    dp_big_trim(from);
    return !borrow;
}

/* Whether the number is past (multiple + 1/2) * 2^-scale, or on it with an odd multiple. Both are
 * scaled to whole numbers; then each further digit takes its share of the gap between them. */
static DP_NOINLINE bool rounds_up(const dp_decimal *number, const dp_rounding *rounding)
{
    int fives = (int)number->exponent;
    int twos = fives + rounding->scale + 1;
    dp_big gap;
    dp_big share;
    dp_big_set(&gap, rounding->multiple);
    dp_big_multiply_add(&gap, 2, 1);
    dp_big_scale(&gap, -fives, -twos);
    dp_big_set(&share, number->digits);
    dp_big_scale(&share, fives, twos);
    if (!subtract(&gap, &share))
        return true;

    dp_big_set(&share, 1);
    dp_big_scale(&share, fives, twos);
    /* No digits can close a gap that is longer than their unit. */
    for (size_t i = 0; i < number->rest.length && gap.length <= share.length; i++) {
        char digit = number->rest.bytes[i];
        if (digit != '.')
            dp_big_multiply_add(&gap, 10, 0);
        for (; digit > '0'; digit--)
            if (!subtract(&gap, &share))
                return true;
    }
    return gap.length == 0 && (rounding->multiple & 1) != 0;
}

bool dp_decimal_round(const dp_decimal *number, dp_rounding *rounding)
{
    rounding->multiple = 0;
    if (number->digits == 0 || number->exponent < EXPONENT_MIN)
        return true;
    if (number->exponent > EXPONENT_MAX)
        return false;
    estimate near = estimate_of(number);
    if (64 - near.scale > MAGNITUDE_BITS_MAX)
        return false;
    int finest = near.scale - 64 + rounding->precision;
    if (rounding->scale > finest)
        rounding->scale = finest;

    int dropped = near.scale - rounding->scale;
    if (dropped > 65)
        return true;
    for (; dropped > 63; dropped--)
        near.bits >>= 1;
    rounding->multiple = near.bits >> dropped;
    if (dropped > ERROR_BITS) {
        uint64_t half = (uint64_t)1 << (dropped - 1);
        if (half - (near.bits & (2 * half - 1)) >= near.error) {
            rounding->multiple += (near.bits & half) != 0;
            return true;
        }
    }
    while (rounds_up(number, rounding))
        if (++rounding->multiple == 0)
            return false;
    return true;
}
