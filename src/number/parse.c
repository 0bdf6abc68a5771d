/* From decimal text to integers, fixed point and floats. */
#include "../core/scan.h"
#include "number.h"
#include "wide.h"

/* Rounding a decimal to binary, in up to three steps of rising cost: one multiplication of
 * registers, an estimate of 64 bits, and an exact comparison with the nearest halfway point. */

/* 10^-n, shifted left until its top bit is set, and cut. */
#define DP_TENTHS_MAX 19

static const uint64_t dp_tenths[DP_TENTHS_MAX + 1] = {
    0x8000000000000000, 0xcccccccccccccccc, 0xa3d70a3d70a3d70a, 0x83126e978d4fdf3b,
    0xd1b71758e219652b, 0xa7c5ac471b478423, 0x8637bd05af6c69b5, 0xd6bf94d5e57a42bc,
    0xabcc77118461cefc, 0x89705f4136b4a597, 0xdbe6fecebdedd5be, 0xafebff0bcb24aafe,
    0x8cbccc096f5088cb, 0xe12e13424bb40e13, 0xb424dc35095cd80f, 0x901d7cf73ab0acd9,
    0xe69594bec44de15b, 0xb877aa3236a4b449, 0x9392ee8e921d5d07, 0xec1e4a7db69561a5,
};

/* log2(10^n), rounded up. */
DP_INLINE int dp_bits_of_ten_to(unsigned n)
{
    return (int)((n * UINT32_C(217706) + 65535) >> 16);
}

/* The number times 2^scale is at least `bits` and less than `bits` + DP_GUESS_ERROR. The top bit
 * is set. */
#define DP_GUESS_ERROR 4
typedef struct dp_guess {
    dp_word bits;
    int scale;
} dp_guess;

/* False for zero, and for numbers that are long or far from 1. */
DP_INLINE_IF_FAST bool dp_guess_from(const dp_decimal *number, dp_guess *guess)
{
    dp_word digits = (dp_word)number->digits;
    uint32_t places = 0 - (uint32_t)number->exponent;
    if (DP_UNLIKELY(places > DP_TENTHS_MAX || digits != number->digits || digits == 0 ||
                    number->rest.length != 0))
        return false;
    int zeros = dp_leading_zeros(digits);
#if DP_NUMBER_WIDE
    guess->bits = dp_multiply_high(digits << zeros, dp_tenths[places]);
#else
    guess->bits = (dp_word)((dp_word)(digits << zeros) * (dp_tenths[places] >> 32) >> 32);
#endif
    int is_short = (int)(~guess->bits >> (DP_WORD_BITS - 1));
    guess->bits <<= is_short;
    guess->scale = zeros + dp_bits_of_ten_to(places) - 1 + is_short;
    return true;
}

/* Rounds away the low `dropped` bits (3 or more). False if they are too near a half to tell. */
DP_INLINE bool dp_guess_round(dp_guess guess, int dropped, dp_word *rounded)
{
    dp_word half = (dp_word)1 << (dropped - 1);
    *rounded = ((guess.bits >> (dropped - 1)) + 1) >> 1;
    return DP_LIKELY(half - (guess.bits & (2 * half - 1)) >= DP_GUESS_ERROR);
}

/* The binary numbers to choose from: multiples of 2^-scale with at most `precision` bits. */
typedef struct dp_rounding {
    uint64_t multiple; /* the result; may be 2^precision */
    int scale;         /* lowered as far as the precision requires */
    int precision;
} dp_rounding;

/* Nineteen digits are kept. */
#define LEAST_FULL_DIGITS UINT64_C(1000000000000000000)

/* Past this every number is zero or too large. */
#define WRITTEN_EXPONENT_MAX 9999

DP_INLINE bool is_digit_at(const char *at, const char *end)
{
    return at != end && (unsigned)(uint8_t)*at - '0' <= 9;
}

/* Adds the exponent at `at`, if there is one, and returns the byte after the number. */
static const char *take_exponent(const char *at, const char *end, ptrdiff_t *exponent)
{
    if (end - at < 2 || (*at | 0x20) != 'e')
        return at;
    char sign = at[1];
    const char *digit = at + (sign == '-' || sign == '+' ? 2 : 1);
    ptrdiff_t written = 0;
    for (; is_digit_at(digit, end); at = ++digit)
        if (written < PTRDIFF_MAX / 16)
            written = written * 10 + (*digit - '0');
    *exponent += sign == '-' ? -written : written;
    return at;
}

const char *dp_decimal_scan(const char *at, const char *end, dp_decimal *number)
{
    if (at == end)
        return NULL;
    char sign = *at;
    if (sign == '-' || sign == '+')
        at++;
    const char *first = at;
    const char *point = NULL;
    uint64_t digits = 0;
    const char *rest = at;
    for (; at != end; at++) {
        unsigned digit = (unsigned)(uint8_t)*at - '0';
        if (DP_UNLIKELY(digit > 9)) {
            if (*at != '.' || point != NULL)
                break;
            point = at;
        } else if (DP_LIKELY(digits < LEAST_FULL_DIGITS)) {
            digits = digits * 10 + digit;
            rest = at + 1;
        }
    }
    if (at - first == (point != NULL))
        return NULL;
    const char *whole_end = point != NULL ? point : at;
    ptrdiff_t exponent = whole_end - rest + (rest > whole_end);

    number->digits = digits;
    number->negative = sign == '-';
    number->is_json = sign != '+' && whole_end != first && at - whole_end != 1 &&
                      (*first != '0' || whole_end == first + 1);
    number->rest = (dp_span){rest, (size_t)(at - rest)};
    at = take_exponent(at, end, &exponent);
    if (exponent > WRITTEN_EXPONENT_MAX)
        exponent = WRITTEN_EXPONENT_MAX;
    number->exponent =
        (int32_t)(exponent < -WRITTEN_EXPONENT_MAX ? -WRITTEN_EXPONENT_MAX : exponent);
    return at;
}

dp_status dp_parse_decimal(dp_span text, dp_decimal *number)
{
    if (text.length == 0)
        return DP_BAD_SYNTAX;
    const char *end = text.bytes + text.length;
    return dp_decimal_scan(text.bytes, end, number) == end ? DP_OK : DP_BAD_SYNTAX;
}

dp_status dp_parse_hex(dp_span text, dp_decimal *number)
{
    if (text.length < 3)
        return DP_BAD_SYNTAX;
    const char *end = text.bytes + text.length;
    const char *at = text.bytes + (*text.bytes == '-' || *text.bytes == '+');
    if (at[0] != '0' || (at[1] | 0x20) != 'x' || (at += 2) == end)
        return DP_BAD_SYNTAX;
    uint64_t digits = 0;
    number->exponent = 0;
    for (; at != end; at++) {
        unsigned digit = dp_hex_value(*at);
        if (digit > 15)
            return DP_BAD_SYNTAX;
        if (digits >> 60 != 0)
            number->exponent = WRITTEN_EXPONENT_MAX;
        else
            digits = digits << 4 | digit;
    }
    number->digits = digits;
    number->negative = *text.bytes == '-';
    number->is_json = false;
    number->rest.length = 0;
    return DP_OK;
}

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

/* Rounds the magnitude to nearest with ties to even. False if it is 2^1024 or more before rounding,
 * or if the multiple would be 2^64. */
static bool decimal_round(const dp_decimal *number, dp_rounding *rounding)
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

/* Integers and fixed point --------------------------------------------------------------------- */

dp_status dp_decimal_to_integer(const dp_decimal *number, dp_integer *value)
{
    uint64_t magnitude = number->digits;
    int32_t exponent = magnitude != 0 ? number->exponent : 0;
    for (size_t i = 0; i < number->rest.length || exponent > 0; i++) {
        unsigned digit = i < number->rest.length ? (unsigned)number->rest.bytes[i] - '0' : 0;
        if (digit > 9)
            continue; /* the point */
        if (exponent > 0) {
            if (magnitude > UINT64_MAX / 10)
                return DP_OUT_OF_RANGE;
            magnitude = magnitude * 10 + digit;
            if (magnitude < digit)
                return DP_OUT_OF_RANGE;
            exponent--;
        } else if (digit != 0) {
            return DP_BAD_VALUE;
        }
    }
    for (; exponent < 0; exponent++) {
        uint64_t tenth = dp_divide_by_ten(magnitude);
        if ((uint32_t)tenth * 10 != (uint32_t)magnitude)
            return DP_BAD_VALUE;
        magnitude = tenth;
    }
    value->magnitude = magnitude;
    value->negative = number->negative;
    return DP_OK;
}

DP_INLINE bool guess_fixed(const dp_decimal *number, int fraction_bits, dp_word *rounded)
{
    dp_guess guess;
    if (!dp_guess_from(number, &guess))
        return false;
    int dropped = guess.scale - fraction_bits;
    return dropped >= 3 && dropped < DP_WORD_BITS && dp_guess_round(guess, dropped, rounded);
}

dp_status dp_decimal_to_fixed(const dp_decimal *number, unsigned fraction_bits, dp_integer *value)
{
    dp_word rounded;
    if (guess_fixed(number, (int)fraction_bits, &rounded)) {
        value->magnitude = rounded;
    } else {
        dp_rounding rounding;
        rounding.scale = (int)fraction_bits;
        rounding.precision = 64;
        if (!decimal_round(number, &rounding) || rounding.scale != (int)fraction_bits)
            return DP_OUT_OF_RANGE;
        value->magnitude = rounding.multiple;
    }
    value->negative = number->negative;
    return DP_OK;
}

dp_status dp_parse_fixed(dp_span text, unsigned fraction_bits, dp_integer *value)
{
    dp_decimal number;
    DP_TRY(dp_parse_decimal(text, &number));
    return dp_decimal_to_fixed(&number, fraction_bits, value);
}

/* Float and double. A multiple's hidden bit is added into the exponent field, which also takes care
 * of subnormals and of rounding up to a power of two. */

/* Whatever can be guessed is a normal number, even as a float. */
DP_INLINE bool guess_real(const dp_decimal *number, int precision, int least_scale, dp_word *bits)
{
    dp_guess guess;
    if (precision >= DP_WORD_BITS || !dp_guess_from(number, &guess))
        return false;
    int dropped = DP_WORD_BITS - precision;
    if (!dp_guess_round(guess, dropped, bits))
        return false;
    *bits += (dp_word)((uint64_t)(least_scale - guess.scale + dropped) << (precision - 1));
    return true;
}

/* The bits of the magnitude; those of infinity or more if it is too large. */
static DP_NOINLINE uint64_t round_real(const dp_decimal *number, int precision, int least_scale)
{
    dp_rounding rounding;
    rounding.scale = least_scale;
    rounding.precision = precision;
    if (!decimal_round(number, &rounding))
        return UINT64_MAX;
    return rounding.multiple + ((uint64_t)(least_scale - rounding.scale) << (precision - 1));
}

/* Kept apart so that a successful guess needs no stack frame. */
static DP_NOINLINE dp_status round_float(const dp_decimal *number, uint32_t *bits)
{
    uint64_t magnitude = round_real(number, DP_FLOAT_PRECISION, DP_FLOAT_SCALE);
    if (magnitude >= DP_FLOAT_INFINITY)
        return DP_OUT_OF_RANGE;
    *bits = (uint32_t)magnitude | (uint32_t)number->negative << 31;
    return DP_OK;
}

dp_status dp_decimal_to_float(const dp_decimal *number, uint32_t *bits)
{
    if (!DP_CONFIG_FLOATS)
        return DP_UNSUPPORTED;
    dp_word magnitude = 0;
    if (number->digits != 0 && !guess_real(number, DP_FLOAT_PRECISION, DP_FLOAT_SCALE, &magnitude))
        return round_float(number, bits);
    *bits = (uint32_t)magnitude | (uint32_t)number->negative << 31;
    return DP_OK;
}

dp_status dp_decimal_to_double(const dp_decimal *number, uint64_t *bits)
{
    if (!DP_CONFIG_FLOATS)
        return DP_UNSUPPORTED;
    dp_word guessed;
    uint64_t magnitude = guess_real(number, DP_DOUBLE_PRECISION, DP_DOUBLE_SCALE, &guessed)
                             ? guessed
                             : round_real(number, DP_DOUBLE_PRECISION, DP_DOUBLE_SCALE);
    if (magnitude >= DP_DOUBLE_INFINITY)
        return DP_OUT_OF_RANGE;
    *bits = magnitude | (uint64_t)number->negative << 63;
    return DP_OK;
}
