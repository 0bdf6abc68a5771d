/* Random documents in random layouts, whole and damaged, read by the fast paths and by the general
 * path, which is all that a buffer of one byte can use. */
#include "cases.h"

#include "../../../src/property/value.h"

#define ROUNDS (__STDC_HOSTED__ ? 4000 : 150)
#define PICK(...) \
    ((const char *const[]){__VA_ARGS__})[random_below( \
        &seed, sizeof((const char *const[]){__VA_ARGS__}) / sizeof(char *))]

static uint32_t seed = 1;
static size_t size;
static bool is_xml;
static const char *indent;
static sample values[2];
static dp_error errors[2];

static bool one_in(uint32_t count)
{
    return random_below(&seed, count) == 0;
}

static void put(const char *text)
{
    while (*text != '\0' && size < sizeof document - PADDING)
        document[size++] = *text++;
}

static void put_digits(uint32_t most)
{
    static const char digits[] = "9\0008\0007\0006\0005\0004\0003\0002\0001\0000";
    for (uint32_t at = 0, count = 1 + random_below(&seed, most); at < count; at++)
        put(digits + 2 * random_below(&seed, at == 0 && count > 1 ? 9 : 10));
}

static void put_gap(void)
{
    put(one_in(40) ? is_xml ? " <!-- c --> " : " /* c */ " : one_in(20) ? " \t\r\n \n" : indent);
}

static void put_real(void)
{
    put(one_in(3) ? "-" : "");
    put_digits(one_in(8) ? 9 : 3);
    put(".");
    put(one_in(4) ? "00" : "");
    put_digits(7);
    put(one_in(30) ? "e2" : "");
}

static void put_text(uint32_t most)
{
    put(is_xml ? "" : "\"");
    for (uint32_t left = random_below(&seed, most + 1); left > 0; left--) {
        if (one_in(2))
            put(PICK("a", "word ", "é", "меч", "護", "\xe0\xa4\x85", "\xed\x9e\xa3", "😀", "\x7f"));
        else if (is_xml)
            put(PICK("some", " ", "&amp;", "&#233;", "]", ">", "longer than a stride"));
        else
            put(PICK("\\n", "\\\"", "\\\\", "\\/", "\\b", "\\u0041", "\\u00E9", "\\u8b77",
                     "\\uffff", "\\ud83d\\ude00", "\xef\xbf\xbf", "longer than a stride"));
    }
    put(is_xml ? "" : "\"");
}

static void put_numbers(uint32_t count, void (*put_one)(void))
{
    const char *gap = is_xml && one_in(2) ? PICK(" ", "\n") : PICK(",", ", ", ",\r\n\t", " , ");
    put(is_xml ? "" : "[");
    for (uint32_t at = 0; at < count; at++) {
        put(at > 0 ? gap : "");
        put_one();
    }
    put(is_xml ? "" : "]");
}

static void put_small(void)
{
    put_digits(2);
}

static void put_key(const char *key)
{
    put("\"");
    put(key);
    put(one_in(8)          ? PICK("\"\t:\n", "\"  :   ")
        : indent[0] == ' ' ? "\" : "
        : indent[0]        ? "\": "
                           : "\":");
}

static void put_point(const char *name)
{
    bool has_children = one_in(3);
    put(!is_xml ? "{" : "<");
    put(!is_xml ? "" : name);
    put(!is_xml ? "\"x\":" : has_children ? "><x>" : one_in(4) ? "\ny=\"" : " x=\"");
    put_real();
    put(!is_xml ? "}" : has_children ? "</x></" : PICK("\"/>", "\" />"));
    put(is_xml && has_children ? name : "");
    put(is_xml && has_children ? ">" : "");
}

static const char *const keys[] = {"flag", "i8",   "u16",   "i32",     "u64",
                                   "f32",  "f64",  "fix",   "percent", "label",
                                   "text", "hull", "roles", "triple",  "floats"};

static void put_value(size_t key)
{
    if (key == 0) {
        put(PICK("true", "false", "1"));
    } else if (key <= 4 || key == 8) {
        put(key % 2 && one_in(2) ? "-" : "");
        put_digits(key == 3 ? 9 : key == 4 ? 19 : key == 2 ? 4 : 2);
    } else if (key == 7) {
        put(PICK("1.5", "-20.125", "3"));
    } else if (key < 7) {
        put_real();
    } else if (key <= 10) {
        put_text(key == 9 ? one_in(4) : 6);
    } else if (key <= 12) {
        put(is_xml ? "" : "\"");
        put(key == 11 ? PICK("cruiser", "Corvette") : "escort");
        put(is_xml ? "" : "\"");
    } else {
        put_numbers(key == 13 ? 3 : random_below(&seed, 7), key == 13 ? put_small : put_real);
    }
}

static void put_sample(void)
{
    size_t first = one_in(2) ? 0 : random_below(&seed, COUNT_OF(keys));
    size_t attributes = is_xml ? random_below(&seed, COUNT_OF(keys)) : 0;
    put(is_xml ? "<s" : "{");
    for (size_t at = 0; at < COUNT_OF(keys); at++) {
        size_t key = (first + at) % COUNT_OF(keys);
        put(is_xml && at == attributes ? ">" : "");
        if (one_in(3))
            continue;
        if (!is_xml) {
            put_gap();
            put_key(keys[key]);
            put_value(key);
            put(one_in(10) ? " ," : ",");
        } else if (at < attributes) {
            const char *quote = PICK("\"", "\"", "'");
            put(PICK(" ", " ", " ", "\n  ")), put(keys[key]), put("="), put(quote);
            put_value(key);
            put(quote);
        } else {
            put_gap();
            put("<"), put(keys[key]), put(">");
            put_value(key);
            put("</"), put(keys[key]), put(">");
        }
    }
    bool is_wrapped = is_xml && one_in(2);
    put(!is_xml ? "\"points\": [" : is_wrapped ? "<points>" : "");
    for (uint32_t left = random_below(&seed, 4); left > 0; left--) {
        put_gap();
        put_point(is_wrapped ? "p" : "points");
        put(is_xml || left == 1 ? "" : ",");
    }
    put(!is_xml ? "], \"scores\": {\"é\": 1, \"b\" : 2}" : is_wrapped ? "</points>" : "");
    put_gap();
    put(is_xml ? "</s>" : "}");
}

static dp_status read_one(const dp_type *type, size_t way, const dp_source *source, size_t room,
                          const dp_read_options *options, size_t *peak)
{
    dp_arena arena = dp_arena_over("arena", arena_bytes + way * ARENA_SIZE / 2, room);
    memset(&values[way], 0, sizeof *values);
    dp_status status =
        dp_read((dp_property){type, &values[way], false}, source, &arena, options, &errors[way]);
    *peak = dp_arena_usage(&arena).peak;
    return status;
}

static void assert_same(const dp_type *type, dp_status fast, dp_status general)
{
    assert_status(fast, general);
    assert_true(dp_values_equal(type, &values[0], &values[1], 0));
    if (general == DP_OK)
        return;
    assert_int_equal(errors[0].line, errors[1].line);
    assert_int_equal(errors[0].column, errors[1].column);
#if DP_CONFIG_MESSAGES
    assert_string_equal(errors[0].path, errors[1].path);
    assert_string_equal(errors[0].cause, errors[1].cause);
#endif
}

/* Perhaps damages the document, and moves it to its array's end, where an overrun is caught. */
static const char *finish_document(void)
{
    static const char damage[] = "\"\\,:{}[]<>/=' \n0-.eu\x80\xe2\xff";
    if (one_in(3))
        document[random_below(&seed, (uint32_t)size)] = damage[random_below(&seed, sizeof damage)];
    if (one_in(8)) {
        size = 1 + random_below(&seed, (uint32_t)size);
    } else if (one_in(2)) {
        memset(document + size, ' ', PADDING);
        size += PADDING;
    }
    return memmove(document + sizeof document - size, document, size);
}

static bool compare_paths(const dp_type *type)
{
    const char *text = finish_document();
    dp_read_options options = {.strict = one_in(8), .skip_unknown = one_in(4)};
    device slow = {text, size, 1, SIZE_MAX}, windowed = {text, size, 120, SIZE_MAX};
    dp_source sources[] = {source_on(&slow), source_on(&windowed), {.bytes = text, .size = size}};
    size_t peak;
    dp_status general = read_one(type, 1, &sources[0], ARENA_SIZE / 2, &options, &peak);
    for (size_t at = is_xml ? 2 : 1; at < COUNT_OF(sources); at++)
        assert_same(type, read_one(type, 0, &sources[at], ARENA_SIZE / 2, &options, &peak),
                    general);
    /* The peak is enough, though the fast paths then lack their slack. */
    if (general == DP_OK)
        assert_same(type, read_one(type, 0, &sources[2], (peak + 7) / 8 * 8, &options, &peak),
                    DP_OK);
    return general == DP_OK;
}

static void start_document(void)
{
    size = 0;
    is_xml = DP_CONFIG_XML && one_in(2);
    indent = PICK("", " ", "\n", "\n ", "\n  ", "\n   ", "\r\n    ", "\n\t", "\r\n\t\t\t\t\t",
                  "\n                  ");
}

TEST(every_kind_agrees_in_every_layout)
{
    size_t good = 0;
    for (size_t round = 0; round < ROUNDS; round++) {
        start_document();
        put_sample();
        good += compare_paths(DP_TYPE(sample));
    }
    assert_in_range(good, ROUNDS / 4, ROUNDS * 7 / 8);
}

typedef struct runs {
    const uint32_t *wide;
    const int16_t *signed_ones;
    uint8_t bytes[24];
    uint8_t wide_count, signed_count, byte_count;
    int8_t ranged[12];
} runs;

_Static_assert(sizeof(runs) <= sizeof(sample), "it is read in a sample's place");

DP_STRUCT(runs, DP_ARENA_LIST(runs, wide, wide_count, DP_KEY("a")),
          DP_ARENA_LIST(runs, signed_ones, signed_count, DP_KEY("b")),
          DP_LIST(runs, bytes, byte_count, DP_KEY("c")),
          DP_ARRAY(runs, ranged, DP_KEY("d"), DP_RANGE(-20, 99)));

static void put_cell(void)
{
    if (one_in(25))
        put(PICK("255", "256", "-1", "-0", "-20", "-21", "100", "32767", "32768", "-32768",
                 "-32769", "999999999", "4294967295", "4294967296", "0x10", "1.0", "1e1", "07"));
    else
        put_small();
}

TEST(long_runs_of_integers_agree)
{
    size_t good = 0;
    for (size_t round = 0; round < ROUNDS; round++) {
        const char *key = PICK("a", "b", "c", "d");
        start_document();
        put(is_xml ? "<r><" : "{\""), put(key), put(is_xml ? ">" : "\":");
        put_numbers(*key == 'd' ? 12u + one_in(8) : random_below(&seed, *key == 'c' ? 28 : 60),
                    put_cell);
        put(is_xml ? "</" : ""), put(is_xml ? key : ""), put(is_xml ? "></r>" : "}");
        good += compare_paths(DP_TYPE(runs));
    }
    assert_in_range(good, ROUNDS / 5, ROUNDS * 7 / 8);
}

/* Short floats are rounded by a route of their own, which must give way near a tie. */
TEST(short_floats_round_as_long_ones_do)
{
    for (size_t round = 0; round < ROUNDS; round++) {
        size = 0;
        is_xml = false;
        put(PICK("{\"floats\":", "{\"floats\":", "{\"reals\":"));
        put_numbers(16, put_real);
        put("}");
        (void)compare_paths(DP_TYPE(sample));
    }
}

RUN_TESTS(CASE(every_kind_agrees_in_every_layout), CASE(long_runs_of_integers_agree),
          CASE(short_floats_round_as_long_ones_do))
