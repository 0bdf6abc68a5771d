/* Random values of every kind come back bit for bit, through either format and any source. */
#include <dataport/reader.h>

#include "kinds.h"
#include "property/fields.h"
#include "property/value.h"
#include "random_value.h"
#include "test.h"
#include "type/defaults.h"

#if __STDC_HOSTED__
#define ROUNDS 1500
#define SCALE 3
#else
#define ROUNDS 40
#define SCALE 1
#endif

static DP_ARENA(originals, 512 * SCALE);
static DP_ARENA(copies, 3584 * SCALE);
static char text[4096 * SCALE];
static everything original, copy;
_Static_assert(sizeof(oddities) <= sizeof(everything), "they share storage");
static dp_error error;

static const void *find_target(void *context, const char *name, const dp_type *type)
{
    (void)context;
    for (size_t at = 0; at < TARGET_COUNT && type == DP_TYPE(shape); at++)
        if (dp_span_is(dp_span_of(name), target_names[at]))
            return &targets[at];
    return NULL;
}

static bool read_part(void *context, size_t offset, void *into, size_t count)
{
    memcpy(into, (const char *)context + offset, count);
    return true;
}

/* A `buffer_size` of 0 reads from memory. */
static dp_status read_back(const dp_type *type, size_t length, size_t buffer_size, bool strict)
{
    dp_source source = {.name = "text", .bytes = text, .size = length};
    if (buffer_size != 0)
        source = (dp_source){"text", NULL, length, read_part, text, buffer_size};
    dp_arena_clear(&copies);
    dp_apply_defaults(type, &copy);
    dp_read_options options = {.strict = strict, .find = find_target};
    return dp_read((dp_property){type, &copy, false}, &source, &copies, &options, &error);
}

/* A failure shows the cause if there is one, and then the text. */
static void assert_reads_back(const dp_type *type, size_t length, size_t buffer_size, bool strict)
{
    if (read_back(type, length, buffer_size, strict) != DP_OK) {
        assert_cause(error, text);
        assert_ok(error.status);
    }
    assert_string_equal(dp_values_equal(type, &original, &copy, DP_FIELD_NOT_SAVED_) ? "" : text,
                        "");
}

static size_t write_random(const dp_type *type, bool as_xml, uint32_t *seed)
{
    for (;;) {
        dp_arena_clear(&originals);
        memset(&original, 0, sizeof original);
        randomise(type, &original, &originals, seed);
        dp_write_options options = {.compact = random_below(seed, 2), .name_of = name_of_target};
        size_t length;
        dp_status status = (as_xml ? dp_write_xml : dp_write_json)(
            (dp_property){type, &original, true}, text, sizeof text, &length, &options, &error);
        if (status != DP_FULL) {
            assert_ok(status);
            return length;
        }
    }
}

static void check_round_trips(const dp_type *type, bool as_xml, uint32_t rounds)
{
    uint32_t seed = 1;
    for (uint32_t round = 0; round < rounds; round++) {
        size_t length = write_random(type, as_xml, &seed);
        assert_reads_back(type, length, 0, round % 2);
        assert_reads_back(type, length, 1 + random_below(&seed, 70), round % 2 == 0);
    }
}

TEST(everything_survives_json)
{
    check_round_trips(DP_TYPE(everything), false, ROUNDS);
    check_round_trips(DP_TYPE(oddities), false, ROUNDS / 4);
}

TEST(everything_survives_xml)
{
    check_round_trips(DP_TYPE(everything), true, ROUNDS);
    check_round_trips(DP_TYPE(oddities), true, ROUNDS);
}

TEST(every_kind_survives_as_a_whole_document)
{
    for (dp_fields fields = dp_fields_of(DP_TYPE(everything)); dp_fields_next(&fields);) {
        check_round_trips(fields.field->type, false, ROUNDS / 20);
        check_round_trips(fields.field->type, true, ROUNDS / 20);
    }
}

TEST(the_deepest_value_that_is_written_is_read)
{
    static tree chain[DP_CONFIG_MAX_DEPTH / 2];
    for (size_t at = 0; at + 1 < COUNT_OF(chain); at++)
        chain[at] = (tree){&chain[at + 1], 1};
    memcpy(&original, chain, sizeof *chain);
    size_t length;
    assert_ok(dp_write_json(DP_PROPERTY(tree, chain), text, sizeof text, &length, NULL, NULL));
    assert_reads_back(DP_TYPE(tree), length, 0, true);
    assert_ok(dp_write_xml(DP_PROPERTY(tree, chain), text, sizeof text, &length, NULL, NULL));
    assert_reads_back(DP_TYPE(tree), length, 0, true);
}

TEST(a_damaged_file_fares_the_same_from_memory_and_from_a_callback)
{
    static const char damage[] = "\"'<>&/\\{}[],:=x1 \n\xff";
    uint32_t seed = 2;
    for (uint32_t round = 0; round < ROUNDS; round++) {
        size_t length = write_random(DP_TYPE(everything), round % 2, &seed);
        size_t at = random_below(&seed, (uint32_t)length);
        if (round % 8 < 2)
            length = at;
        text[at] = damage[random_below(&seed, sizeof damage)];
        dp_status status = read_back(DP_TYPE(everything), length, 0, false);
        const dp_error expected = error;
        assert_status(read_back(DP_TYPE(everything), length, 1 + random_below(&seed, 70), false),
                      status);
        if (status != DP_OK) {
            assert_int_equal(error.line, expected.line);
            assert_int_equal(error.column, expected.column);
#if DP_CONFIG_MESSAGES
            assert_string_equal(error.path, expected.path);
            assert_string_equal(error.cause, expected.cause);
#endif
        }
    }
}

RUN_TESTS(CASE(everything_survives_json), CASE(everything_survives_xml),
          CASE(every_kind_survives_as_a_whole_document),
          CASE(the_deepest_value_that_is_written_is_read),
          CASE(a_damaged_file_fares_the_same_from_memory_and_from_a_callback))
