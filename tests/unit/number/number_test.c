#include "parsing.h"
#include "test.h"

#define UNTOUCHED 77

static void assert_bits(uint64_t actual, uint64_t expected)
{
    assert_int_equal((uint32_t)(actual >> 32), (uint32_t)(expected >> 32));
    assert_int_equal((uint32_t)actual, (uint32_t)expected);
}

static char printed[DP_NUMBER_TEXT_MAX + 1];

static dp_span finish(size_t length)
{
    printed[length] = '\0';
    return (dp_span){printed, length};
}

static uint64_t random_bits(uint32_t *seed)
{
    uint64_t high = random_next(seed);
    return high << 32 | random_next(seed);
}

TEST(scanning_takes_the_longest_number_and_knows_json)
{
    static const struct {
        const char *text;
        uint8_t length;
        bool is_json;
        bool is_plain;
    } cases[] = {
        {"0,", 1, true, true},        {"-12]", 3, true, true},
        {"-0.25 ", 5, true, true},    {"0.123456789}", 11, true, true},
        {"1.2.3", 3, true, true},     {"1,5", 1, true, true},
        {"7", 1, true, false},        {"75", 2, true, false},
        {"7.5", 3, true, false},      {"1e3,", 3, true, false},
        {"1.5E-03,", 7, true, false}, {"1e", 1, true, false},
        {"1e+,", 1, true, false},     {"18446744073709551616,", 20, true, false},
        {"+1,", 2, false, false},     {"01,", 2, false, false},
        {"-.5,", 3, false, false},    {"1.,", 2, false, false},
        {"1.", 2, false, false},      {"1.e2,", 4, false, false},
        {"-", 0, false, false},       {"-x", 0, false, false},
        {".,", 0, false, false},      {"e1", 0, false, false},
        {"nan", 0, false, false},     {"\xb1 ", 0, false, false},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *text = cases[i].text;
        const char *end = text + strlen(text);
        dp_decimal any;
        dp_decimal plain;
        const char *after = dp_decimal_scan(text, end, &any);
        assert_true(after == (cases[i].length != 0 ? text + cases[i].length : NULL));
        assert_true(after == NULL || any.is_json == cases[i].is_json);
        const char *after_plain = dp_decimal_scan_plain(text, end, &plain);
        assert_true(after_plain == (cases[i].is_plain ? after : NULL));
        assert_true(after_plain == NULL ||
                    (plain.digits == any.digits && plain.exponent == any.exponent &&
                     plain.negative == any.negative));
        assert_null(dp_decimal_scan(end, end, &any));
    }
}

TEST(integers_are_exact)
{
    static const struct {
        const char *text;
        dp_status status;
        uint64_t magnitude;
    } cases[] = {
        {"010", DP_OK, 10},
        {"-12.0", DP_OK, 12},
        {"+1e3", DP_OK, 1000},
        {"1200e-2", DP_OK, 12},
        {"0e99999999999999999999999", DP_OK, 0},
        {"-0.0", DP_OK, 0},
        {"5.", DP_OK, 5},
        {"9007199254740993", DP_OK, 9007199254740993},
        {"18446744073709551615", DP_OK, UINT64_MAX},
        {"1844674407370955161.5000e1", DP_OK, UINT64_MAX},
        {"0.000000000000000000000000000017e30", DP_OK, 17},
        {"3.000000000000000000000000000000", DP_OK, 3},
        {"18446744073709551616", DP_OUT_OF_RANGE, UNTOUCHED},
        {"2e19", DP_OUT_OF_RANGE, UNTOUCHED},
        {"1e99999999999999999999999", DP_OUT_OF_RANGE, UNTOUCHED},
        {"1.5", DP_BAD_VALUE, UNTOUCHED},
        {"1e-99999999999999999999999", DP_BAD_VALUE, UNTOUCHED},
        {"3.000000000000000000000000000001", DP_BAD_VALUE, UNTOUCHED},
        {"", DP_BAD_SYNTAX, UNTOUCHED},
        {"0x10", DP_BAD_SYNTAX, UNTOUCHED},
        {"1 ", DP_BAD_SYNTAX, UNTOUCHED},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        dp_integer value = {UNTOUCHED, false};
        assert_status(dp_parse_integer(dp_span_of(cases[i].text), &value), cases[i].status);
        assert_bits(value.magnitude, cases[i].magnitude);
        assert_int_equal(value.negative, cases[i].text[0] == '-');
    }
}

TEST(fixed_point_rounds_to_even_and_prints_short)
{
    static const struct {
        const char *text;
        unsigned fraction_bits;
        uint64_t magnitude;
        const char *shortest; /* NULL if out of range */
    } cases[] = {
        {"-1.25", 16, 0x14000, "-1.25"},
        {"0.1", 16, 6554, "0.1"},
        {"12.0", 8, 3072, "12"},
        {"0.5", 0, 0, "0"},
        {"1.5", 0, 2, "2"},
        {"2.5", 0, 2, "2"},
        {"0.25", 2, 1, "0.2"},
        {"0.75", 2, 3, "0.8"},
        {"-1e-400", 16, 0, "0"},
        {"0.00000762939453125", 16, 0, "0"},
        {"0.000007629394531250000000000000000000001", 16, 1, "0.00002"},
        {"32767.99999", 16, 0x7fffffff, "32767.99998"},
        {"18446744073709551615.49", 0, UINT64_MAX, "18446744073709551615"},
        {"0.99999999999999999997", 64, UINT64_MAX, "0.99999999999999999995"},
        {"3e-20", 64, 1, "0.00000000000000000005"},
        {"18446744073709551615.5", 0, UNTOUCHED, NULL},
        {"0.99999999999999999998", 64, UNTOUCHED, NULL},
        {"1", 64, UNTOUCHED, NULL},
        {"1e400", 1, UNTOUCHED, NULL},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        dp_integer value = {UNTOUCHED, false};
        assert_status(dp_parse_fixed(dp_span_of(cases[i].text), cases[i].fraction_bits, &value),
                      cases[i].shortest != NULL ? DP_OK : DP_OUT_OF_RANGE);
        assert_bits(value.magnitude, cases[i].magnitude);
        finish(dp_print_fixed(value, cases[i].fraction_bits, printed));
        if (cases[i].shortest != NULL)
            assert_string_equal(printed, cases[i].shortest);
    }
    dp_integer value;
    assert_status(dp_parse_fixed(dp_span_of("1,5"), 16, &value), DP_BAD_SYNTAX);
}

TEST(random_integers_and_fixed_point_read_back)
{
    uint32_t seed = 1;
    for (unsigned round = 0; round < 1300; round++) {
        dp_integer value = {random_bits(&seed) >> round % 64 | 1, round % 3 == 0};
        dp_integer back;
        assert_ok(dp_parse_integer(finish(dp_print_integer(value, printed)), &back));
        assert_bits(back.magnitude, value.magnitude);
        assert_int_equal(back.negative, value.negative);
        unsigned bits = round % 65;
        assert_ok(dp_parse_fixed(finish(dp_print_fixed(value, bits, printed)), bits, &back));
        assert_bits(back.magnitude, value.magnitude);
        assert_int_equal(back.negative, value.negative);
    }
}

#if DP_CONFIG_FLOATS
typedef struct real_case {
    const char *text;
    uint64_t bits;
    const char *shortest; /* NULL if out of range */
} real_case;

TEST(floats_round_correctly_and_print_short)
{
    static const real_case cases[] = {
        {"0.0", 0, "0"},
        {"-0", 0x80000000, "-0.0"},
        {"0.10", 0x3dcccccd, "0.1"},
        {"-1.5", 0xbfc00000, "-1.5"},
        {"1e2", 0x42c80000, "100"},
        {"16777217", 0x4b800000, "16777216"},
        {"16777219", 0x4b800002, "16777220"},
        {"16777217.00000000000000000000001", 0x4b800001, "16777218"},
        {"1.0000000596046447753906251", 0x3f800001, "1.0000001"},
        {"1e-5", 0x3727c5ac, "0.00001"},
        {"0.000001", 0x358637bd, "1e-6"},
        {"7e-46", 0, "0"},
        {"7.1e-46", 1, "1e-45"},
        {"1.17549435e-38", 0x00800000, "1.1754944e-38"},
        {"340282356779733661637539395458142568447", 0x7f7fffff, "3.4028235e38"},
        {"340282356779733661637539395458142568448", UNTOUCHED, NULL},
        {"-1e300", UNTOUCHED, NULL},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        uint32_t bits = UNTOUCHED;
        assert_status(dp_parse_float(dp_span_of(cases[i].text), &bits),
                      cases[i].shortest != NULL ? DP_OK : DP_OUT_OF_RANGE);
        assert_bits(bits, cases[i].bits);
        finish(dp_print_float(bits, printed));
        if (cases[i].shortest != NULL)
            assert_string_equal(printed, cases[i].shortest);
    }
}

TEST(doubles_round_correctly_and_print_short)
{
    static const real_case cases[] = {
        {"-1e-999", 0x8000000000000000, "-0.0"},
        {".1", 0x3fb999999999999a, "0.1"},
        {"0.30000000000000004", 0x3fd3333333333334, "0.30000000000000004"},
        {"9007199254740993", 0x4340000000000000, "9007199254740992"},
        {"10000000000000000", 0x4341c37937e08000, "1e16"},
        {"1e23", 0x44b52d02c7e14af6, "1e23"},
        {"2.4703282292062327208828e-324", 0, "0"},
        {"2.4703282292062327208829e-324", 1, "5e-324"},
        {"1e-323", 2, "1e-323"},
        {"2.2250738585072011e-308", 0x000fffffffffffff, "2.225073858507201e-308"},
        {"-2.2250738585072012e-308", 0x8010000000000000, "-2.2250738585072014e-308"},
        {"1.797693134862315807937e308", 0x7fefffffffffffff, "1.7976931348623157e308"},
        {"1.797693134862315807938e308", UNTOUCHED, NULL},
        {"9999999999999999999e308", UNTOUCHED, NULL},
        {"1e309", UNTOUCHED, NULL},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        uint64_t bits = UNTOUCHED;
        assert_status(dp_parse_double(dp_span_of(cases[i].text), &bits),
                      cases[i].shortest != NULL ? DP_OK : DP_OUT_OF_RANGE);
        assert_bits(bits, cases[i].bits);
        finish(dp_print_double(bits, printed));
        if (cases[i].shortest != NULL)
            assert_string_equal(printed, cases[i].shortest);
    }
}

TEST(reals_of_every_exponent_read_back_but_infinity_and_nan_are_refused)
{
    uint32_t seed = 2;
    uint32_t narrow;
    uint64_t wide;
    for (uint32_t field = 0; field < 0x7ff; field++) {
        uint64_t bits = (random_bits(&seed) & 0x800fffffffffffff) | (uint64_t)field << 52;
        assert_ok(dp_parse_double(finish(dp_print_double(bits, printed)), &wide));
        assert_bits(wide, bits);
        bits = (random_next(&seed) & 0x807fffff) | field % 0xff << 23;
        assert_ok(dp_parse_float(finish(dp_print_float((uint32_t)bits, printed)), &narrow));
        assert_bits(narrow, bits);
    }
    assert_int_equal(dp_print_float(0xff800000, printed), 0);
    assert_int_equal(dp_print_double(0x7ff8000000000000, printed), 0);
    assert_status(dp_parse_float(dp_span_of("inf"), &narrow), DP_BAD_SYNTAX);
    assert_status(dp_parse_double(dp_span_of("NaN"), &wide), DP_BAD_SYNTAX);
}

#define REAL_CASES \
    CASE(floats_round_correctly_and_print_short), CASE(doubles_round_correctly_and_print_short), \
        CASE(reals_of_every_exponent_read_back_but_infinity_and_nan_are_refused)
#else
TEST(reals_are_unsupported)
{
    uint32_t narrow;
    uint64_t wide;
    assert_status(dp_parse_float(dp_span_of("1"), &narrow), DP_UNSUPPORTED);
    assert_status(dp_parse_double(dp_span_of("1"), &wide), DP_UNSUPPORTED);
    assert_int_equal(dp_print_float(0, printed) + dp_print_double(0, printed), 0);
}

#define REAL_CASES CASE(reals_are_unsupported)
#endif

RUN_TESTS(CASE(scanning_takes_the_longest_number_and_knows_json), CASE(integers_are_exact),
          CASE(fixed_point_rounds_to_even_and_prints_short),
          CASE(random_integers_and_fixed_point_read_back), REAL_CASES)
