/* Float and double, by the method of Giulietti's Schubfach: on the decimal scale where the numbers
 * that read back as this one span from 1 to 10 units, at most one multiple of ten lies among them.
 * That is the shortest if it exists; if not, one of the two nearest whole numbers is. */
#include "ieee.h"
#include "number.h"
#include "scale.h"

#if DP_CONFIG_FLOATS
/* Plain notation has from this many zeros after the point to this many digits before it. */
#define PLAIN_ZEROS_MAX 4
#define PLAIN_DIGITS_MAX 16

/* A number and the ends of what reads back as it, in quarters of a unit. */
typedef struct interval {
    uint64_t low;
    uint64_t middle;
    uint64_t high;
} interval;

/* log10 of 2^twos, or of three quarters of that, rounded down. The offset keeps it positive. */
static int decimal_exponent(int twos, bool three_quarters)
{
    int32_t scaled = twos * INT32_C(1262611) - (three_quarters ? 524031 : 0);
    return (int)(((uint32_t)scaled + (UINT32_C(400) << 22)) >> 22) - 400;
}

DP_INLINE interval scale(interval binary, int fives, int twos)
{
#if DP_NUMBER_WIDE
    if (DP_LIKELY(fives >= 0 && fives <= DP_FIVES_MAX && twos <= 0))
        return (interval){dp_scale_near_to_odd(binary.low, fives, twos),
                          dp_scale_near_to_odd(binary.middle, fives, twos),
                          dp_scale_near_to_odd(binary.high, fives, twos)};
#endif
    return (interval){dp_scale_to_odd(binary.low, fives, twos),
                      dp_scale_to_odd(binary.middle, fives, twos),
                      dp_scale_to_odd(binary.high, fives, twos)};
}

DP_INLINE uint64_t strip_zeros(uint64_t digits, int *exponent)
{
#if DP_NUMBER_WIDE
    DP_UNROLL(4)
    for (int zeros = 8; zeros > 0; zeros /= 2) {
        uint64_t power = zeros == 8 ? 100000000 : zeros == 4 ? 10000 : zeros == 2 ? 100 : 10;
        if (digits % power == 0) {
            digits /= power;
            *exponent += zeros;
        }
    }
#else
    for (uint64_t tenth; (tenth = dp_divide_by_ten(digits)) * 10 == digits; ++*exponent)
        digits = tenth;
#endif
    return digits;
}

/* The shortest digits in the interval, whose unit is 10^exponent; adjusts the exponent. */
DP_INLINE uint64_t shortest_in(interval around, int *exponent)
{
    uint64_t below = around.middle / 4;
    if (below >= 10) {
        uint64_t tens = dp_divide_by_ten(around.high / 4);
        if (tens * 40 >= around.low) {
            ++*exponent;
            return strip_zeros(tens, exponent);
        }
    }
    bool is_nearer_above = around.middle % 4 + below % 2 > 2;
    bool is_above = below * 4 < around.low || (is_nearer_above && below * 4 + 4 <= around.high);
    return below == 9 && is_above ? strip_zeros(10, exponent) : below + is_above;
}

/* The digits start at text[1]. Moves the first `whole` of them down to make room for the point. */
static void insert_point(char *text, size_t whole)
{
    char moved = '.';
    for (size_t i = whole + 1; i-- > 0;) {
        char next = text[i];
        text[i] = moved;
        moved = next;
    }
}

static size_t print_scientific(char *text, size_t count, int exponent)
{
    insert_point(text, 1);
    size_t length = count > 1 ? count + 1 : 1;
    text[length++] = 'e';
    dp_integer power = {(uint64_t)(exponent < 0 ? -exponent : exponent), exponent < 0};
    return length + dp_print_integer(power, text + length);
}

DP_INLINE size_t print_decimal(uint64_t digits, int exponent, char *text)
{
    *text = '0';
    size_t count = dp_print_unsigned(digits, text + 1);
    int whole = (int)count + exponent;
    if (whole < -PLAIN_ZEROS_MAX || whole > PLAIN_DIGITS_MAX)
        return print_scientific(text, count, whole - 1);
    if (whole <= 0) {
        size_t lead = (size_t)(2 - whole);
        dp_memmove(text + lead, text + 1, count);
        text[1] = '.';
        for (size_t i = 2; i < lead; i++)
            text[i] = '0';
        return lead + count;
    }
    if (exponent < 0) {
        insert_point(text, (size_t)whole);
        return count + 1;
    }
    for (size_t i = 0; i < (size_t)whole; i++)
        text[i] = (char)(i < count ? text[i + 1] : '0');
    return (size_t)whole;
}

/* `field` is the biased exponent, and `hidden_bit` the one above the fraction. */
static size_t print_magnitude(uint64_t fraction, uint64_t hidden_bit, int field, int least_scale,
                              char *text)
{
    uint64_t multiple = field != 0 ? fraction | hidden_bit : fraction;
    int twos = (field != 0 ? field - 1 : 0) - least_scale;
    bool is_nearer_below = fraction == 0 && field > 1;
    int exponent = decimal_exponent(twos, is_nearer_below);
    interval binary = {4 * multiple - 2 + is_nearer_below, 4 * multiple, 4 * multiple + 2};
    interval around = scale(binary, -exponent, twos - exponent);
    /* Ties go to even, so an odd number does not own its ends. */
    around.low += multiple % 2;
    around.high -= multiple % 2;
    uint64_t digits = shortest_in(around, &exponent);
    return print_decimal(digits, exponent, text);
}

DP_INLINE size_t print_real(uint64_t magnitude, bool negative, int precision, int least_scale,
                            char *text)
{
    if (magnitude == 0) {
        /* Many readers take -0 for an integer, and lose the sign. */
        dp_memcpy(text, negative ? "-0.0" : "0.0", 4);
        return negative ? 4 : 1;
    }
    *text = '-';
    uint64_t hidden_bit = (uint64_t)1 << (precision - 1);
    return negative + print_magnitude(magnitude & (hidden_bit - 1), hidden_bit,
                                      (int)(magnitude >> (precision - 1)), least_scale,
                                      text + negative);
}

size_t dp_print_float(uint32_t bits, char *text)
{
    uint32_t magnitude = bits & UINT32_MAX >> 1;
    if (magnitude >= DP_FLOAT_INFINITY)
        return 0;
    return print_real(magnitude, bits >> 31, DP_FLOAT_PRECISION, DP_FLOAT_SCALE, text);
}

size_t dp_print_double(uint64_t bits, char *text)
{
    uint64_t magnitude = bits & UINT64_MAX >> 1;
    if (magnitude >= DP_DOUBLE_INFINITY)
        return 0;
    return print_real(magnitude, bits >> 63, DP_DOUBLE_PRECISION, DP_DOUBLE_SCALE, text);
}
#else
size_t dp_print_float(uint32_t bits, char *text)
{
    (void)bits, (void)text;
    return 0;
}

size_t dp_print_double(uint64_t bits, char *text)
{
    (void)bits, (void)text;
    return 0;
}
#endif
