/* From integers, fixed point and floats to their shortest decimal text. */
#include "number.h"
#include "wide.h"

#if DP_NUMBER_WIDE
/* The same for `fives` from 0 to DP_FIVES_MAX and `twos` from -63 to 0. */
DP_INLINE uint64_t dp_scale_near_to_odd(uint64_t value, int fives, int twos)
{
    dp_uint128 product = (dp_uint128)value * dp_powers_of_five[fives];
    unsigned shift = (unsigned)-twos & 63;
    return (uint64_t)(product >> shift) | (((uint64_t)product & (((uint64_t)1 << shift) - 1)) != 0);
}
#endif

/* Integers and fixed point --------------------------------------------------------------------- */

#if DP_NUMBER_WIDE
#define PAIRS(tens) \
    tens "0" tens "1" tens "2" tens "3" tens "4" tens "5" tens "6" tens "7" tens "8" tens "9"

static void put_pair(size_t pair, char *text)
{
    static const char pairs[] = PAIRS("0") PAIRS("1") PAIRS("2") PAIRS("3") PAIRS("4") PAIRS("5")
        PAIRS("6") PAIRS("7") PAIRS("8") PAIRS("9");
    dp_memcpy(text, pairs + 2 * pair, 2);
}

size_t dp_print_unsigned(uint64_t value, char *text)
{
    if (value < 10) {
        *text = (char)('0' + value);
        return 1;
    }
    /* 1233 / 4096 is log10(2), so this is the length or one less. */
    size_t length = (size_t)(64 - dp_leading_zeros(value)) * 1233 >> 12;
    length += value >> length >= dp_powers_of_five[length];
    char *at = text + length;
    for (; value >= 10000; value /= 10000) {
        uint32_t four = (uint32_t)(value % 10000);
        at -= 4;
        put_pair(four / 100, at);
        put_pair(four % 100, at + 2);
    }
    uint32_t head = (uint32_t)value;
    if (head >= 100) {
        put_pair(head % 100, at - 2);
        head /= 100;
    }
    if (head >= 10)
        put_pair(head, text);
    else
        *text = (char)('0' + head);
    return length;
}
#else
size_t dp_print_unsigned(uint64_t value, char *text)
{
    char digits[20];
    size_t first = sizeof digits;
    do {
        /* The short form of the division is exact up to 81,919. */
        uint64_t tenth =
            value >> 16 == 0 ? (uint32_t)value * 0xcccd >> 19 : dp_divide_by_ten(value);
        digits[--first] = (char)('0' + (uint32_t)value - (uint32_t)tenth * 10);
        value = tenth;
    } while (value != 0);
    dp_memcpy(text, digits + first, sizeof digits - first);
    return sizeof digits - first;
}
#endif

size_t dp_print_integer(dp_integer value, char *text)
{
    size_t sign = value.negative && value.magnitude != 0;
    *text = '-';
    return sign + dp_print_unsigned(value.magnitude, text + sign);
}

/* `fraction` is in units of 2^-64 and is not 0. Digits end once the text is within half a step of
 * it. Rounding the last one up cannot carry, since the digit before would then have sufficed. */
static size_t print_fraction(uint64_t fraction, unsigned fraction_bits, char *text)
{
    const uint64_t half = (uint64_t)1 << 63;
    uint64_t step = (uint64_t)1 << (64 - fraction_bits);
    for (size_t length = 1;; length++) {
        unsigned digit = (unsigned)dp_multiply_high(fraction, 10);
        fraction *= 10;
        bool is_up = fraction > half || (fraction == half && digit % 2 != 0);
        if (step > UINT64_MAX / 10 || (is_up ? 0 - fraction : fraction) < step * 5) {
            *text = (char)('0' + digit + is_up);
            return length;
        }
        *text++ = (char)('0' + digit);
        step *= 10;
    }
}

size_t dp_print_fixed(dp_integer value, unsigned fraction_bits, char *text)
{
    uint64_t whole = fraction_bits < 64 ? value.magnitude >> fraction_bits : 0;
    uint64_t fraction = fraction_bits > 0 ? value.magnitude << (64 - fraction_bits) : 0;
    size_t length = value.negative && value.magnitude != 0;
    *text = '-';
    length += dp_print_unsigned(whole, text + length);
    if (fraction == 0)
        return length;
    text[length++] = '.';
    return length + print_fraction(fraction, fraction_bits, text + length);
}

/* Half a limb at a time, so that the division fits in 32 bits. Returns the remainder. */
static uint32_t divide(dp_big *big, uint32_t divisor)
{
    uint32_t remainder = 0;
    for (size_t i = big->length; i-- > 0;) {
        size_t high = remainder << 16 | big->limbs[i] >> 16;
        size_t low = dp_divide(&high, divisor) << 16 | (big->limbs[i] & 0xffff);
        remainder = (uint32_t)dp_divide(&low, divisor);
        big->limbs[i] = (uint32_t)(high << 16 | low);
    }
    dp_big_trim(big);
    return remainder;
}

static DP_NOINLINE uint64_t scale_exactly(uint64_t value, int fives, int twos)
{
    size_t fraction_limbs = twos < 0 ? (size_t)(31 - twos) / 32 : 0;
    dp_big big;
    dp_big_set(&big, value);
    dp_big_scale(&big, fives, twos + 32 * (int)fraction_limbs);
    uint32_t lost = 0;
    while (fives < 0) {
        uint32_t divisor = 1;
        for (; fives < 0 && divisor <= UINT16_MAX / 5; fives++)
            divisor *= 5;
        lost |= divide(&big, divisor);
    }
    uint64_t whole = 0;
    for (size_t i = big.length; i-- > 0;) {
        if (i >= fraction_limbs)
            whole = whole << 32 | big.limbs[i];
        else
            lost |= big.limbs[i];
    }
    return whole | (lost != 0);
}

#if DP_NUMBER_WIDE
/* The top 128 bits of every 27th power of five, from 5^FAR_FIVES_MIN to 5^324. */
#define FAR_FIVES_MIN (-297)
static const struct {
    uint64_t high;
    uint64_t low;
} far_powers[] = {
    {0xa76c582338ed2621, 0xaf2af2b80af6f24e}, {0x873e4f75e2224e68, 0x5a7744a6e804a291},
    {0xda7f5bf590966848, 0xaf39a475506a899e}, {0xb080392cc4349dec, 0xbd8d794d96aacfb3},
    {0x8e938662882af53e, 0x547eb47b7282ee9c}, {0xe65829b3046b0afa, 0x0cb4a5a3112a5112},
    {0xba121a4650e4ddeb, 0x92f34d62616ce413}, {0x964e858c91ba2655, 0x3a6a07f8d510f86f},
    {0xf2d56790ab41c2a2, 0xfae27299423fb9c3}, {0xc428d05aa4751e4c, 0xaa97e14c3c26b886},
    {0x9e74d1b791e07e48, 0x775ea264cf55347d}, {0x8000000000000000, 0x0000000000000000},
    {0xcecb8f27f4200f3a, 0x0000000000000000}, {0xa70c3c40a64e6c51, 0x999090b65f67d924},
    {0x86f0ac99b4e8dafd, 0x69a028bb3ded71a3}, {0xda01ee641a708de9, 0xe80e6f4820cc9495},
    {0xb01ae745b101e9e4, 0x5ec05dcff72e7f8f}, {0x8e41ade9fbebc27d, 0x14588f13be847307},
    {0xe5d3ef282a242e81, 0x8f1668c8a86da5fa}, {0xb9a74a0637ce2ee1, 0x6d953e2bd7173692},
    {0x95f83d0a1fb69cd9, 0x4abdaf101564f98e}, {0xf24a01a73cf2dccf, 0xbc633b39673c8cec},
    {0xc3b8358109e84f07, 0x0a862f80ec4700c8}, {0x9e19db92b4e31ba9, 0x6c07a2c26a8346d1},
};

/* False if the product is so near a whole number that the cut power leaves it in doubt. */
static bool scale_by_table(uint64_t value, int fives, int twos, uint64_t *scaled)
{
    unsigned row = (unsigned)(fives - FAR_FIVES_MIN) / DP_FIVES_MAX;
    int far_fives = FAR_FIVES_MIN + (int)row * DP_FIVES_MAX;
    int far_bits = (far_fives * 152170 + (1024 << 16)) / 65536 - 1024; /* log2, rounded down */

    dp_uint128 near = (dp_uint128)value * dp_powers_of_five[fives - far_fives];
    uint64_t high = (uint64_t)(near >> 64);
    int zeros = high != 0 ? dp_leading_zeros(high) : 64 + dp_leading_zeros((uint64_t)near);
    near <<= zeros;
    high = (uint64_t)(near >> 64);
    dp_uint128 product = (dp_uint128)high * far_powers[row].high +
                         dp_multiply_high(high, far_powers[row].low) +
                         dp_multiply_high((uint64_t)near, far_powers[row].high);

    /* The product is short by less than 4, and more than 64 of its bits are fraction. */
    int fraction_bits = zeros - far_bits - twos - 1;
    product >>= fraction_bits - 64;
    *scaled = (uint64_t)(product >> 64) | 1;
    return (uint64_t)product != 0 && (uint64_t)product < UINT64_MAX - 4;
}
#endif

/* value * 5^fives * 2^twos, rounded down and then made odd unless it was exact, so that it compares
 * with any even number as the true product does. `value` is from 1 to 2^56, and the result is from
 * 1 to 2^60. */
static uint64_t scale_to_odd(uint64_t value, int fives, int twos)
{
#if DP_NUMBER_WIDE
    uint64_t scaled;
    if (scale_by_table(value, fives, twos, &scaled))
        return scaled;
#endif
    return scale_exactly(value, fives, twos);
}

/* Float and double, by the method of Giulietti's Schubfach: on the decimal scale where the numbers
 * that read back as this one span from 1 to 10 units, at most one multiple of ten lies among them.
 * That is the shortest if it exists; if not, one of the two nearest whole numbers is. */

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
    return (interval){scale_to_odd(binary.low, fives, twos),
                      scale_to_odd(binary.middle, fives, twos),
                      scale_to_odd(binary.high, fives, twos)};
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

DP_INLINE_IF_FAST size_t print_real(uint64_t magnitude, bool negative, int precision,
                                    int least_scale, char *text)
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
    if (!DP_CONFIG_FLOATS || magnitude >= DP_FLOAT_INFINITY)
        return 0;
    return print_real(magnitude, bits >> 31, DP_FLOAT_PRECISION, DP_FLOAT_SCALE, text);
}

size_t dp_print_double(uint64_t bits, char *text)
{
    uint64_t magnitude = bits & UINT64_MAX >> 1;
    if (!DP_CONFIG_FLOATS || magnitude >= DP_DOUBLE_INFINITY)
        return 0;
    return print_real(magnitude, bits >> 63, DP_DOUBLE_PRECISION, DP_DOUBLE_SCALE, text);
}
