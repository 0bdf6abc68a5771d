/* Seeded comparisons with the C library, whose conversions are exact. */
#include <fenv.h>
#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "parsing.h"
#include "test.h"

#ifndef ROUNDS
#define ROUNDS 20000
#endif

/* Holds every digit of a halfway point between doubles. */
#define TEXT_MAX 1200

static uint64_t random_bits(uint32_t *seed)
{
    uint64_t high = random_next(seed);
    return high << 32 | random_next(seed);
}

/* Prints all the digits of `value`; a nudge of 1 or -1 moves it by one in a far later place. */
static void print_nudged(long double value, int nudge, char *text)
{
    snprintf(text, TEXT_MAX, "%.800Le", value);
    char *last = strchr(text, 'e') - 1;
    for (; nudge < 0 && (*last == '0' || *last == '.'); last--)
        *last = *last == '0' ? '9' : '.';
    *last = (char)(*last + nudge);
}

#if DP_CONFIG_FLOATS
typedef union real {
    uint32_t narrow_bits;
    uint64_t bits;
    float narrow;
    double wide;
} real;

static void check_reading(const char *text)
{
    real expected = {.wide = strtod(text, NULL)};
    real actual = expected;
    dp_status status = dp_parse_double(dp_span_of(text), &actual.bits);
    if (status != (isinf(expected.wide) ? DP_OUT_OF_RANGE : DP_OK) || actual.bits != expected.bits)
        fail_msg("%s is read as the double %a", text, actual.wide);
    actual = expected = (real){.narrow = strtof(text, NULL)};
    status = dp_parse_float(dp_span_of(text), &actual.narrow_bits);
    if (status != (isinf(expected.narrow) ? DP_OUT_OF_RANGE : DP_OK) ||
        actual.narrow_bits != expected.narrow_bits)
        fail_msg("%s is read as the float %a", text, actual.narrow);
}

TEST(random_text_reads_as_strtod_reads_it)
{
    uint32_t seed = 3;
    for (int round = 0; round < 5 * ROUNDS; round++) {
        char text[64];
        uint32_t length = 2 + random_below(&seed, round % 2 ? 10 : 40);
        for (uint32_t i = 0; i < length; i++)
            text[i] =
                (char)('0' + (round % 5 ? random_below(&seed, 10) : random_below(&seed, 2) * 9));
        text[random_below(&seed, length + 1)] = '.';
        text[length] = '\0';
        int reach = round % 3 == 1 ? 50 : 370;
        if (round % 3 != 0)
            snprintf(text + length, sizeof text - length, "e%d",
                     (int)random_below(&seed, 2 * (uint32_t)reach) - reach);
        check_reading(text);
    }
}

TEST(halfway_points_and_their_neighbours_read_as_strtod_reads_them)
{
    uint32_t seed = 4;
    for (int round = 0; round < ROUNDS / 2; round++) {
        int precision = round % 2 ? DBL_MANT_DIG : FLT_MANT_DIG;
        int least = round % 2 ? -1074 : -149;
        int twos = least + (int)random_below(&seed, round % 2 ? 2046 : 254);
        uint64_t multiple = (round % 7 ? random_bits(&seed) : UINT64_MAX) >> (64 - precision);
        if (round % 11 == 0) {
            twos = least;
            multiple >>= random_below(&seed, (uint32_t)precision + 1);
        }
        long double halfway = ldexpl((long double)multiple + 0.5L, twos);
        char text[TEXT_MAX];
        for (int nudge = -1; nudge <= 1; nudge++) {
            print_nudged(halfway, nudge, text);
            check_reading(text);
        }
        snprintf(text, sizeof text, "%.*Le", (int)random_below(&seed, 24), halfway);
        check_reading(text);
    }
}

TEST(a_million_digits_are_read_exactly)
{
    static char text[1000100];
    snprintf(text, sizeof text, "9007199254740993.%01000000d", 1);
    check_reading(text);
    snprintf(text, sizeof text, "0.%01000000de1000001", 15);
    check_reading(text);
    snprintf(text, sizeof text, "15%01000000de-1000001", 0);
    check_reading(text);
}

/* The closest text of so many digits that reads back, or 0. Around a power of two that may not be
 * the nearest one, so each direction is tried. */
static long double closest_with(int digits, double value, bool is_float)
{
    static const int directions[] = {FE_TONEAREST, FE_UPWARD, FE_DOWNWARD};
    for (size_t i = 0; i < COUNT_OF(directions) && digits > 0; i++) {
        char text[40];
        fesetround(directions[i]);
        snprintf(text, sizeof text, "%.*e", digits - 1, value);
        fesetround(FE_TONEAREST);
        if ((is_float ? strtof(text, NULL) : strtod(text, NULL)) == value)
            return strtold(text, NULL);
    }
    return 0;
}

static int significant_digits(const char *text)
{
    int seen = 0;
    int significant = 0;
    for (text += strcspn(text, "123456789"); *text != '\0' && *text != 'e'; text++) {
        seen += *text != '.';
        significant = *text > '0' ? seen : significant;
    }
    return significant;
}

static void check_printing(double value, bool is_float)
{
    value = is_float ? (float)value : value;
    if (!isfinite(value) || value == 0)
        return;
    char text[DP_NUMBER_TEXT_MAX];
    size_t length = is_float ? dp_print_float((real){.narrow = (float)value}.narrow_bits, text)
                             : dp_print_double((real){.wide = value}.bits, text);
    text[length] = '\0';
    dp_decimal number;
    assert_ok(dp_parse_decimal(dp_span_of(text), &number));
    int digits = significant_digits(text);
    bool is_padded = strchr(text, '.') != NULL && text[strcspn(text, "e") - 1] == '0';
    if (!number.is_json || is_padded || closest_with(digits - 1, value, is_float) != 0 ||
        closest_with(digits, value, is_float) != strtold(text, NULL))
        fail_msg("%a is printed as %s", value, text);
}

TEST(printing_gives_the_closest_of_the_shortest)
{
    uint32_t seed = 5;
    for (int is_float = 0; is_float <= 1; is_float++) {
        for (int twos = -1074; twos < 1024; twos++) {
            double power = ldexp(1, twos);
            check_printing(power, is_float);
            check_printing(is_float ? nextafterf((float)power, 0) : nextafter(power, 0), is_float);
            check_printing(ldexp(twos + 1075, is_float ? -149 : -1074), is_float);
        }
        for (int round = 0; round < ROUNDS; round++) {
            real any = {.bits = random_bits(&seed)};
            check_printing(is_float ? any.narrow : any.wide, is_float);
            char text[40];
            snprintf(text, sizeof text, "%" PRIu64 "e%d", any.bits >> round % 64, round % 61 - 35);
            check_printing(strtod(text, NULL), is_float);
        }
    }
}

#define REAL_CASES \
    CASE(random_text_reads_as_strtod_reads_it), \
        CASE(halfway_points_and_their_neighbours_read_as_strtod_reads_them), \
        CASE(a_million_digits_are_read_exactly), CASE(printing_gives_the_closest_of_the_shortest),
#else
#define REAL_CASES
#endif

TEST(integers_print_as_printf_prints_them)
{
    for (uint64_t power = 1, round = 0; round < 84; round++) {
        uint64_t edge = round < 20 ? power : (uint64_t)1 << (round - 20);
        for (int step = -1; step <= 1; step++) {
            char expected[DP_NUMBER_TEXT_MAX];
            char text[DP_NUMBER_TEXT_MAX];
            snprintf(expected, sizeof expected, "%" PRIu64, edge + (uint64_t)step);
            text[dp_print_unsigned(edge + (uint64_t)step, text)] = '\0';
            assert_string_equal(text, expected);
        }
        power *= 10;
    }
}

TEST(the_plain_scan_agrees_with_the_full_one_and_stays_in_its_buffer)
{
    uint32_t seed = 7;
    int taken = 0;
    for (int round = 0; round < 5 * ROUNDS; round++) {
        size_t length = 1 + random_below(&seed, 24);
        char *text = malloc(length);
        for (size_t i = 0; i < length; i++)
            text[i] = "00123456789.-,e+"[random_below(&seed, random_below(&seed, 3) ? 11 : 16)];
        dp_decimal plain;
        dp_decimal full;
        const char *after = dp_decimal_scan(text, text + length, &full);
        const char *after_plain = dp_decimal_scan_plain(text, text + length, &plain);
        assert_true(!after_plain ||
                    (after_plain == after && full.is_json && full.rest.length == 0 &&
                     plain.digits == full.digits && plain.exponent == full.exponent &&
                     plain.negative == full.negative));
        taken += after_plain != NULL;
        free(text);
    }
    assert_true(taken > ROUNDS);
}

static bool reads_as_fixed(const char *text, unsigned fraction_bits, uint64_t magnitude)
{
    dp_integer value;
    return dp_parse_fixed(dp_span_of(text), fraction_bits, &value) == DP_OK &&
           value.magnitude == magnitude;
}

TEST(fixed_point_agrees_with_long_double)
{
    uint32_t seed = 6;
    for (int round = 0; round < ROUNDS; round++) {
        unsigned bits = random_below(&seed, 65);
        uint64_t magnitude = random_bits(&seed) >> (LDBL_MANT_DIG < 64 ? 12 : 1) >> round % 64;
        char text[TEXT_MAX];
        for (int nudge = -1; nudge <= 1; nudge++) {
            print_nudged(ldexpl((long double)magnitude + 0.5L, -(int)bits), nudge, text);
            assert_true(
                reads_as_fixed(text, bits, magnitude + (nudge ? nudge > 0 : magnitude % 2)));
        }
        int places = 0;
        do
            snprintf(text, sizeof text, "%.*Lf", places++,
                     ldexpl((long double)magnitude, -(int)bits));
        while (places < 30 && !reads_as_fixed(text, bits, magnitude));
        char printed[DP_NUMBER_TEXT_MAX];
        printed[dp_print_fixed((dp_integer){magnitude, false}, bits, printed)] = '\0';
        assert_string_equal(printed, text);
    }
}

RUN_TESTS(REAL_CASES CASE(integers_print_as_printf_prints_them),
          CASE(the_plain_scan_agrees_with_the_full_one_and_stays_in_its_buffer),
          CASE(fixed_point_agrees_with_long_double))
