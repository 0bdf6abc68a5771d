/* Reals agree with the C library, bit for bit. */
#include <math.h>

#include "harness.h"

#define NUMBERS_AN_INPUT 6

static void check_real(dp_property value, const dp_source *source, const void *expected,
                       bool is_finite)
{
    DP_ARENA(arena, 8192);
    dp_status status = dp_read(value, source, &arena, NULL, &fuzz_error);
    if (status == DP_FULL)
        return;
    REQUIRE(status == (is_finite ? DP_OK : DP_OUT_OF_RANGE));
    if (!is_finite)
        return;
    size_t size = dp_type_size(value.type);
    REQUIRE(memcmp(value.data, expected, size) == 0);

    char printed[40];
    REQUIRE(dp_property_get_text(value, printed, sizeof printed, NULL) == DP_OK);
    double wide = strtod(printed, NULL);
    float narrow = strtof(printed, NULL);
    REQUIRE(memcmp(size == sizeof wide ? (void *)&wide : &narrow, expected, size) == 0);
}

static void check_number(const char *number, const char *before, const char *after)
{
    fuzz_text text = {0};
    fuzz_append(&text, before, strlen(before));
    fuzz_append(&text, number, strlen(number));
    fuzz_append(&text, after, strlen(after));
    dp_source source = {.name = "number", .bytes = text.bytes, .size = text.length};

    double wide = 0, expected_wide = strtod(number, NULL);
    float narrow = 0, expected_narrow = strtof(number, NULL);
    check_real(DP_PROPERTY(double, &wide), &source, &expected_wide, isfinite(expected_wide));
    check_real(DP_PROPERTY(float, &narrow), &source, &expected_narrow, isfinite(expected_narrow));

    int64_t whole = 0;
    if (dp_property_set_text(DP_PROPERTY(int64_t, &whole), number, NULL, NULL) == DP_OK)
        REQUIRE((double)whole == expected_wide);
    free(text.bytes);
}

static const char *skip_digits(const char *at)
{
    return at + strspn(at, "0123456789");
}

/* The end of the JSON number whose first digit is at `at`. */
static const char *end_of_number(const char *at)
{
    at = *at == '0' ? at + 1 : skip_digits(at);
    if (*at == '.' && skip_digits(at + 1) > at + 1)
        at = skip_digits(at + 1);
    if (*at != 'e' && *at != 'E')
        return at;
    const char *digits = at + 1 + (at[1] == '+' || at[1] == '-');
    return skip_digits(digits) > digits ? skip_digits(digits) : at;
}

void fuzz_check_numbers(const uint8_t *bytes, size_t size, const char *before, const char *after)
{
    fuzz_text input = {0};
    fuzz_append(&input, (const char *)bytes, size);
    const char *at = input.bytes;
    for (int count = 0; count < NUMBERS_AN_INPUT && (at = strpbrk(at, "0123456789")); count++) {
        const char *start = at - (at > input.bytes && at[-1] == '-');
        at = end_of_number(at);
        fuzz_text number = {0};
        fuzz_append(&number, start, (size_t)(at - start));
        check_number(number.bytes, before, after);
        free(number.bytes);
    }
    free(input.bytes);
}
