/* The fast paths against the general path, which is all that a buffer of one byte can use. */
#include "cases.h"

#include "../../../src/property/value.h"

static sample values[2];
static dp_error errors[2];

static void assert_same_error(void)
{
    assert_int_equal(errors[0].line, errors[1].line);
    assert_int_equal(errors[0].column, errors[1].column);
#if DP_CONFIG_MESSAGES
    assert_string_equal(errors[0].path, errors[1].path);
    assert_string_equal(errors[0].cause, errors[1].cause);
#endif
}

/* Reads the document both ways, into `values` unless only its syntax is to be checked. */
static dp_status compare_ways(size_t size, const dp_read_options *options, bool is_syntax)
{
    memset(document + size, ' ', PADDING);
    device file = {document, size + PADDING, 1, SIZE_MAX};
    dp_source sources[] = {{.bytes = document, .size = file.size}, source_on(&file)};
    dp_status statuses[2];
    memset(values, 0, sizeof values);
    for (size_t way = 0; way < 2; way++) {
        dp_arena arena = dp_arena_over("arena", arena_bytes + way * ARENA_SIZE / 2, ARENA_SIZE / 2);
        statuses[way] = is_syntax ? dp_read_syntax(&sources[way], &arena, options, &errors[way])
                                  : dp_read_json(DP_PROPERTY(sample, &values[way]), &sources[way],
                                                 &arena, options, &errors[way]);
    }
    assert_status(statuses[0], statuses[1]);
    if (statuses[0] != DP_OK)
        assert_same_error();
    assert_true(dp_values_equal(DP_TYPE(sample), &values[0], &values[1], 0));
    return statuses[0];
}

static size_t append(size_t size, const char *text)
{
    while (*text != '\0')
        document[size++] = *text++;
    return size;
}

static size_t append_digits(size_t size, uint32_t *seed)
{
    for (uint32_t left = 1 + random_below(seed, 1 + random_below(seed, 10)); left > 0; left--)
        document[size++] = (char)('0' + random_below(seed, 10));
    return size;
}

TEST(numbers_of_every_length_agree)
{
    static const char *const keys[] = {"i8",  "u8",  "i16", "u16", "i32", "u32",     "i64",
                                       "f32", "f32", "f32", "f64", "fix", "percent", "flag"};
    uint32_t seed = 1;
    size_t good = 0;
    size_t rounds = __STDC_HOSTED__ ? 20000 : 600;
    for (size_t round = 0; round < rounds; round++) {
        size_t size = append(append(0, "{\""), keys[random_below(&seed, COUNT_OF(keys))]);
        size = append_digits(append(size, random_below(&seed, 4) ? "\":" : "\":-"), &seed);
        if (random_below(&seed, 2))
            size = append_digits(append(size, "."), &seed);
        size = append(size, random_below(&seed, 16) ? "}" : "e1}");
        good += compare_ways(size, NULL, false) == DP_OK;
    }
    assert_in_range(good, rounds / 4, rounds * 3 / 4);
}

TEST(every_damaged_byte_gives_the_same_result)
{
    static const char text[] =
        "{\n  \"flag\": true,\n  \"i8\": -128, \"f32\": 10.25,\"max-speed\":0,\n  \"text\": "
        "\"a string of more than one stride\",\n  \"hull\": \"cruiser\", \"label\": null,\n"
        "  \"pos\": {\n    \"y\": 1\n  },\n  \"reals\": [1, 2.5,3], \"points\": [{}, {\"x\": 0.5}],"
        "\"scores\": {\"a\": 1,\"b\": 2},\"children\": [{\"flag\": false}], \"small\": []\n}";
    static const char damage[] = "\"\\,:{}[]/ \n0-+.eba\x80";
    size_t size = append(0, text);
    assert_ok(compare_ways(size, NULL, false));
    size_t step = __STDC_HOSTED__ ? 1 : 41;
    for (size_t round = 0; round < size * sizeof damage; round += step) {
        dp_read_options options = {.strict = round % 3 == 0, .skip_unknown = round % 5 == 0};
        append(0, text);
        document[round / sizeof damage] = damage[round % sizeof damage];
        (void)compare_ways(size, &options, false);
        (void)compare_ways(size, &options, true);
    }
}

RUN_TESTS(CASE(numbers_of_every_length_agree), CASE(every_damaged_byte_gives_the_same_result))
