/* Depth, memory, failing devices, encodings and the calls' own arguments. */
#include "cases.h"

static sample value;
static dp_arena arena;
static dp_error error;

static const char *const busy_files[] = {
    "{\"text\": \"a\\n\", \"children\": [{\"reals\": [1, 2, 3], \"scores\": {\"é\": 1, \"b\": 2}},"
    " {\"text\": \"second\"}], \"floats\": [1, 2, 3, 4, 5, 6, 7, 8, 9], \"u16\": 300}  // end",
    "<?xml version='1.0'?><s text='a&#10;' u16='300'><children><reals>1 2</reals><scores><é>1</é>"
    "<b>2</b></scores><reals>3</reals></children><floats>1,2,3,4,5,6,7,8,9</floats><children>"
    "<text>sec<?a b?>ond</text></children></s><!-- end -->"};

static dp_status read_fresh(const dp_source *source, size_t arena_size)
{
    memset(&value, 0, sizeof value);
    arena = dp_arena_over("level", arena_bytes, arena_size);
    return dp_read(DP_PROPERTY(sample, &value), source, &arena, NULL, &error);
}

static void assert_busy(void)
{
    assert_string_equal(value.text, "a\n");
    assert_int_equal(value.u16, 300);
    assert_int_equal(value.float_count, 9);
    assert_true(value.floats[8] == 9);
    assert_int_equal(value.child_count, 2);
    assert_true(value.children[0].reals[2] == 3);
    assert_string_equal(value.children[0].scores[0].key, "é");
    assert_string_equal(value.children[1].text, "second");
}

static void assert_untouched(void)
{
    for (size_t at = 0; at < sizeof value; at++)
        assert_int_equal(((const char *)&value)[at], 0);
    assert_int_equal(dp_arena_usage(&arena).used, 0);
}

TEST(any_arena_holds_the_value_or_is_full)
{
    for (size_t at = 0; at < 2 * COUNT_OF(busy_files); at++) {
        const char *text = busy_files[at / 2];
        device file = {text, strlen(text), 16, SIZE_MAX};
        dp_source source = at % 2 ? source_on(&file) : dp_source_from_text("in", text);
        assert_ok(read_fresh(&source, ARENA_SIZE));
        size_t peak = dp_arena_usage(&arena).peak;
        for (size_t size = 0; size < peak + 32; size += __STDC_HOSTED__ ? 1 : 23) {
            if (read_fresh(&source, size) == DP_OK) {
                assert_true(size + 16 > peak);
                assert_busy();
                continue;
            }
            /* The arena's end may need more padding than it did. */
            assert_true(size < peak + 16);
            assert_status(error.status, DP_FULL);
            assert_cause(error, "\"level\"");
            assert_untouched();
        }
    }
}

TEST(a_read_that_fails_at_any_point_changes_nothing)
{
    for (size_t at = 0; at < COUNT_OF(busy_files); at++) {
        for (size_t reads = 0;; reads++) {
            device file = {busy_files[at], strlen(busy_files[at]), __STDC_HOSTED__ ? 1 : 9, reads};
            dp_source source = source_on(&file);
            if (read_fresh(&source, ARENA_SIZE) == DP_OK)
                break;
            assert_status(error.status, DP_IO_FAILED);
            assert_string_equal(error.file, "in");
            assert_untouched();
        }
        assert_busy();
    }
}

TEST(a_file_cut_anywhere_is_refused)
{
    for (size_t at = 0; at < COUNT_OF(busy_files); at++) {
        size_t whole = strlen(busy_files[at]) - (at == 0 ? 8 : 12);
        for (size_t size = 0; size < whole; size++) {
            dp_source source = {.bytes = busy_files[at], .size = size};
            assert_true(read_fresh(&source, ARENA_SIZE) != DP_OK);
            assert_int_equal(error.line, 1);
            assert_untouched();
        }
    }
}

static size_t repeat(size_t at, const char *text, size_t times)
{
    for (; times > 0; times--)
        for (const char *next = text; *next != '\0'; next++)
            document[at++] = *next;
    return at;
}

static dp_source nest(const char *open, const char *middle, const char *close, size_t times)
{
    size_t size = repeat(repeat(repeat(0, open, times), middle, 1), close, times);
    return (dp_source){.bytes = document, .size = size};
}

TEST(nesting_stops_at_the_limit)
{
    arena = dp_arena_over("level", arena_bytes, ARENA_SIZE);
    for (size_t past = 0; past < 2; past++) {
        dp_status expected = past ? DP_TOO_DEEP : DP_OK;
        dp_source source = nest("[", "1", "]", DP_CONFIG_MAX_DEPTH + past);
        assert_status(dp_read_syntax(&source, &arena, NULL, &error), expected);
        source = nest("<a b='1'>", "1", "</a>", DP_CONFIG_MAX_DEPTH + past);
        assert_status(dp_read_syntax(&source, &arena, NULL, &error), expected);

        /* A list of one counts, though it has no marks of its own. */
        size_t times = DP_CONFIG_MAX_DEPTH / 2 - 1 + past;
        chain links = {0};
        source = nest("{\"next\":[", "{\"next\":[]}", "]}", times);
        assert_status(dp_read(DP_PROPERTY(chain, &links), &source, &arena, NULL, &error), expected);
        source = nest("{\"next\":", "{\"next\":[]}", "}", times);
        assert_status(dp_read(DP_PROPERTY(chain, &links), &source, &arena, NULL, &error), expected);
        source = nest("<next><i>", "<next/>", "</i></next>", times);
        memmove(document + 3, document, source.size);
        source.size = repeat(repeat(0, "<c>", 1) + source.size, "</c>", 1);
        assert_status(dp_read(DP_PROPERTY(chain, &links), &source, &arena, NULL, &error), expected);
    }
    assert_cause(error, "too deeply");
}

TEST(an_arena_list_stops_where_its_count_does)
{
    row numbers = {0};
    arena = dp_arena_over("level", arena_bytes, ARENA_SIZE);
    for (size_t count = 255; count <= 256; count++) {
        dp_source source = {.bytes = document,
                            .size = repeat(repeat(repeat(0, "[", 1), "7,", count), "]", 1)};
        assert_status(dp_read_json(DP_PROPERTY(row, &numbers), &source, &arena, NULL, NULL),
                      count == 255 ? DP_OK : DP_TOO_LONG);
        assert_int_equal(numbers.count, 255);
    }
}

static dp_status read_text_from(const char *bytes, size_t size, const char **text)
{
    dp_source source = {.bytes = bytes, .size = size};
    arena = dp_arena_over("level", arena_bytes, ARENA_SIZE);
    return dp_read(DP_PROPERTY(dp_text, text), &source, &arena, NULL, &error);
}

#define READ_TEXT(literal, text) read_text_from(literal, sizeof(literal) - 1, text)

TEST(utf16_is_decoded_or_refused)
{
    const char *text = NULL;
    assert_ok(READ_TEXT("\xff\xfe\"\0\xeb\0\x3d\xd8\x80\xde\"\0", &text));
    assert_string_equal(text, "ë🚀");
    assert_ok(READ_TEXT("\xfe\xff\0<\x30\x42\0>\x20\xac\0<\0/\x30\x42\0>", &text));
    assert_string_equal(text, "€");
    assert_status(READ_TEXT("\xff\xfe\"\0\x3d\xd8\"\0", &text), DP_BAD_ENCODING);
    assert_cause(error, "UTF-16");
    assert_int_equal(error.column, 2);
    assert_status(READ_TEXT("\xff\xfe\"\0a", &text), DP_BAD_ENCODING);
    assert_status(READ_TEXT("\xff\xfe\0\0\"\0\0\0", &text), DP_BAD_SYNTAX);
    assert_cause(error, "UTF-32");
}

TEST(scratch_may_stand_in_for_the_arena)
{
    dp_arena scratch = dp_arena_over("scratch", arena_bytes, ARENA_SIZE / 2);
    dp_read_options options = {.scratch = &scratch};
    dp_source source = dp_source_from_text("in", "{\"u8\": 4}");
    memset(&value, 0, sizeof value);
    assert_status(dp_read(DP_PROPERTY(sample, &value), &source, NULL, NULL, &error), DP_FULL);
    assert_status(dp_read_syntax(&source, NULL, NULL, &error), DP_FULL);
    assert_ok(dp_read(DP_PROPERTY(sample, &value), &source, NULL, &options, &error));
    assert_int_equal(value.u8, 4);

    source = dp_source_from_text("in", busy_files[0]);
    assert_status(dp_read(DP_PROPERTY(sample, &value), &source, NULL, &options, &error), DP_FULL);
    assert_path(error, "text");
    arena = dp_arena_over("level", arena_bytes + ARENA_SIZE / 2, ARENA_SIZE / 2);
    assert_ok(dp_read(DP_PROPERTY(sample, &value), &source, &arena, &options, &error));
    assert_int_equal(dp_arena_usage(&scratch).used, 0);
    assert_int_equal(dp_arena_usage(&arena).peak, dp_arena_usage(&arena).used);
    memset(arena_bytes, 0, ARENA_SIZE / 2);
    assert_busy();
}

TEST(each_call_keeps_to_its_format_and_its_target)
{
    dp_source json = dp_source_from_text("in", "{\"gun\": \"laser\"}");
    dp_source xml = dp_source_from_text("in", "<m tilt='2'/>");
    dp_source empty = {0};
    map level = {0};
    dp_property target = DP_PROPERTY(map, &level);
    arena = dp_arena_over("level", arena_bytes, ARENA_SIZE);
    assert_status(dp_read_json(target, &xml, &arena, NULL, NULL), DP_BAD_SYNTAX);
    assert_status(dp_read_xml(target, &json, &arena, NULL, NULL), DP_BAD_SYNTAX);
    assert_status(dp_read_xml(target, &empty, &arena, NULL, &error), DP_BAD_SYNTAX);
    assert_cause(error, "empty");
    assert_status(dp_read_json(target, &json, &arena, NULL, &error), DP_NOT_FOUND);
    assert_status(dp_read(DP_PROPERTY(map, (const map *)&level), &xml, &arena, NULL, &error),
                  DP_READ_ONLY);
    assert_status(dp_read((dp_property){0}, &xml, &arena, NULL, &error), DP_NOT_FOUND);
    assert_int_equal(level.tilt, 0);
    assert_ok(dp_read_xml(target, &xml, &arena, NULL, NULL));
    assert_int_equal(level.tilt, 2);
}

RUN_TESTS(CASE(any_arena_holds_the_value_or_is_full),
          CASE(a_read_that_fails_at_any_point_changes_nothing),
          CASE(a_file_cut_anywhere_is_refused), CASE(nesting_stops_at_the_limit),
          CASE(an_arena_list_stops_where_its_count_does), CASE(utf16_is_decoded_or_refused),
          CASE(scratch_may_stand_in_for_the_arena),
          CASE(each_call_keeps_to_its_format_and_its_target))
