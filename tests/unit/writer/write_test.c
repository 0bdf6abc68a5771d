/* The exact text that is written, and what is refused. */
#include "kinds.h"
#include "serial/writer.h"
#include "test.h"
#include "xml/xml_writer.h"
#include "json/json_writer.h"

typedef dp_status write_call(dp_property, char *, size_t, size_t *, const dp_write_options *,
                             dp_error *);

static write_call *const both_formats[] = {dp_write_json, dp_write_xml};
static const dp_write_options compact = {.compact = true, .name_of = name_of_target};
static const dp_write_options indented = {.name_of = name_of_target};
static char text[3072];
static size_t text_length;
static dp_error error;

static const char *written(write_call *write, dp_property value, const dp_write_options *options)
{
    assert_ok(write(value, text, sizeof text, &text_length, options, &error));
    assert_int_equal(text_length, strlen(text));
    return text;
}

static void assert_writes(dp_property value, const char *json, const char *xml)
{
    assert_string_equal(written(dp_write_json, value, &compact), json);
    assert_string_equal(written(dp_write_xml, value, &compact), xml);
}

static void assert_has(const everything *value, const char *json, const char *xml)
{
    assert_contains(written(dp_write_json, DP_PROPERTY(everything, value), &compact), json);
    assert_contains(written(dp_write_xml, DP_PROPERTY(everything, value), &compact), xml);
}

static void assert_refuses(const everything *value, dp_status status, const char *path)
{
    for (size_t at = 0; at < COUNT_OF(both_formats); at++) {
        assert_status(both_formats[at](DP_PROPERTY(everything, value), text, sizeof text,
                                       &text_length, &compact, &error),
                      status);
        assert_status(error.status, status);
        assert_path(error, path);
        assert_true(text_length == 0 && text[0] == '\0');
    }
}

TEST(scalars_are_written_in_their_own_terms)
{
    const scalars value = {true, -8, 16, INT32_MIN, INT64_MIN, UINT64_MAX, 0.1f, -0.0,   -384,
                           1,    1,  7,  0,         0xfffe,    "hi",       NULL, targets};
    assert_writes(
        DP_PROPERTY(scalars, &value),
        "{\"flag\":true,\"8 bits\":-8,\"_key\":16,\"gr\xc3\xb6\xc3\x9f\x65\":-2147483648,"
        "\"i64\":-9223372036854775808,\"u64\":18446744073709551615,\"f32\":0.1,\"f64\":-0.0,"
        "\"q8\":-1.5,\"q40\":0.000000000001,\"mood\":\"very <cross>\","
        "\"options\":[\"both\",\"r&d\"],\"wide_options\":[],\"inverted\":1,\"label\":\"hi\","
        "\"text\":\"\",\"target\":\"sun\"}",
        "<scalars><flag>true</flag><item _key=\"8 bits\">-8</item><item _key=\"_key\">16</item>"
        "<item _key=\"gr\xc3\xb6\xc3\x9f\x65\">-2147483648</item><i64>-9223372036854775808</i64>"
        "<u64>18446744073709551615</u64><f32>0.1</f32><f64>-0.0</f64><q8>-1.5</q8>"
        "<q40>0.000000000001</q40><mood>very &lt;cross&gt;</mood><options>both|r&amp;d</options>"
        "<wide_options/><inverted>1</inverted><label>hi</label><text/><target>sun</target>"
        "</scalars>");
}

TEST(values_without_names_are_numbers)
{
    const everything value = {.base = {.mood = -7, .options = -127, .wide_options = 24}};
    assert_has(&value, "\"mood\":-7,\"options\":[\"low bit\",-128],\"wide_options\":[24]",
               "<mood>-7</mood><options>low bit|-128</options><wide_options>24</wide_options>");
}

TEST(strings_are_escaped)
{
    dp_text string = "\"\\/\t\n\r<&>'\x7f\xe2\x82\xac";
    assert_writes(DP_PROPERTY(dp_text, &string), "\"\\\"\\\\/\\t\\n\\r<&>'\x7f\xe2\x82\xac\"",
                  "<dp_text>\"\\/\t\n&#13;&lt;&amp;&gt;'\x7f\xe2\x82\xac</dp_text>");
    const tallies keys = {{{"\"\t\n\r<", 1}, {"", 2}}, 2};
    assert_writes(DP_PROPERTY(tallies, &keys), "{\"\\\"\\t\\n\\r<\":1,\"\":2}",
                  "<tallies><item _key=\"&quot;&#9;&#10;&#13;&lt;\">1</item>"
                  "<item _key=\"\">2</item></tallies>");
}

TEST(an_escape_is_found_at_any_place_in_a_string_of_any_length)
{
    static const char *const cases[][2] = {{"\"", "\\\""}, {"\\", "\\\\"}, {"\x1f", "\\u001f"}};
    for (size_t length = 1; length < 20; length++) {
        for (size_t at = 0; at < length * COUNT_OF(cases); at++) {
            char string[20] = "";
            dp_text value = memset(string, ' ', length);
            const char *const *escape = cases[at / length];
            string[at % length] = *escape[0];
            written(dp_write_json, DP_PROPERTY(dp_text, &value), &compact);
            assert_int_equal(text_length, length + 1 + strlen(escape[1]));
            assert_memory_equal(text + 1 + at % length, escape[1], strlen(escape[1]));
            string[at % length] = '\xff';
            assert_status(dp_write_json(DP_PROPERTY(dp_text, &value), NULL, 0, NULL, NULL, NULL),
                          DP_BAD_ENCODING);
        }
    }
}

TEST(xml_refuses_text_that_json_can_carry)
{
    static const char *const cases[][2] = {{"\x01\x1f\b\f", "\"\\u0001\\u001f\\b\\f\""},
                                           {"\xef\xbf\xbe", "\"\xef\xbf\xbe\""},
                                           {"a\xef\xbf\xbf", "\"a\xef\xbf\xbf\""}};
    for (size_t at = 0; at < COUNT_OF(cases); at++) {
        assert_string_equal(written(dp_write_json, DP_PROPERTY(dp_text, cases[at]), &compact),
                            cases[at][1]);
        const words list = {cases[at], 1};
        assert_status(dp_write_xml(DP_PROPERTY(words, &list), NULL, 0, NULL, NULL, &error),
                      DP_BAD_VALUE);
        assert_path(error, "[0]");
    }
    const scalars padded = {.target = &targets[TARGET_COUNT + 1]};
    assert_contains(written(dp_write_json, DP_PROPERTY(scalars, &padded), &compact), "\"padded \"");
    assert_status(dp_write_xml(DP_PROPERTY(scalars, &padded), NULL, 0, NULL, &compact, &error),
                  DP_BAD_VALUE);
    assert_path(error, "target");
}

TEST(collections_keep_their_empty_and_null_items)
{
    static const dp_text strings[] = {"", " "};
    static const slot slots[] = {{1, true}};
    everything value = {.grid = {{1, 2}, {3, 4}}, .lines = {{0}, {strings, 2}}, .line_count = 2};
    assert_has(&value, "\"grid\":[[1,2],[3,4]],\"lines\":[[],[\"\",\" \"]]",
               "<grid><item>1 2</item><item>3 4</item></grid>"
               "<lines><item/><item><item/><item> </item></item></lines>");
    value = (everything){.targets = {NULL, targets}, .target_count = 2, .nothing_count = 1};
    assert_has(&value, "\"targets\":[null,\"sun\"]", "<targets><item/><item>sun</item></targets>");
    assert_has(&value, "\"nothings\":[{}]", "<nothings><item/></nothings>");
    value = (everything){.slots = slots, .slot_count = 1, .repeated = {5, 6}, .repeated_count = 2};
    assert_has(&value, "\"slots\":[{\"Item\":1,\"item_\":true}],\"a:b\":[5,6]",
               "<slots><item__><Item>1</Item><item_>true</item_></item__></slots>"
               "<item _key=\"a:b\">5</item><item _key=\"a:b\">6</item><captions/>");
}

TEST(polymorphic_values_start_with_their_type)
{
    static const circle round = {{1}, 2};
    const everything value = {.shapes = {{&round.base, DP_TYPE(circle)}},
                              .shape_count = 2,
                              .tagged = {targets, DP_TYPE(shape)},
                              .repeated_shapes = {{targets, DP_TYPE(shape)}},
                              .repeated_shape_count = 1};
    assert_has(&value,
               "\"shapes\":[{\"_type\":\"circle\",\"id\":1,\"radius\":2},null],"
               "\"tagged\":{\"$type\":\"shape\",\"id\":1},"
               "\"repeated_shapes\":[{\"kind\":\"shape\",\"id\":1}]",
               "<shapes><item _type=\"circle\"><id>1</id><radius>2</radius></item><item/></shapes>"
               "<tagged><item _key=\"$type\">shape</item><id>1</id></tagged>"
               "<repeated_shapes kind=\"shape\"><id>1</id></repeated_shapes>");
}

typedef struct labelled {
    shape base;
    char kind[12];
} labelled;

DP_DERIVED(labelled, shape, base, DP_FIELD(labelled, kind));

TEST(a_field_with_the_tags_key_is_not_written_twice)
{
    static const labelled held = {{1}, "labelled"};
    const everything value = {.repeated_shapes = {{&held.base, DP_TYPE(labelled)}},
                              .repeated_shape_count = 1};
    assert_has(&value, "[{\"kind\":\"labelled\",\"id\":1}]",
               "<repeated_shapes kind=\"labelled\"><id>1</id></repeated_shapes>");
}

TEST(xml_text_stands_beside_attributes_when_it_can)
{
    assert_string_equal(
        written(dp_write_xml, DP_PROPERTY(chunk, (&(chunk){"csv", 5, {1, 2}, 2})), NULL),
        "<chunk encoding=\"csv\" options=\"low bit|r&amp;d\">1 2</chunk>\n");
    assert_writes(DP_PROPERTY(caption, (&(caption){"a", 1})), "{\"words\":\"a\",\"size\":1}",
                  "<caption size=\"1\">a</caption>");
    assert_writes(DP_PROPERTY(caption, (&(caption){" ", 1})), "{\"words\":\" \",\"size\":1}",
                  "<caption><words> </words><size>1</size></caption>");
}

TEST(indented_text_has_a_line_for_each_member)
{
    static const tree leaf = {0};
    const tree root = {&leaf, 1};
    assert_string_equal(written(dp_write_json, DP_PROPERTY(tree, &root), NULL),
                        "{\n  \"branches\": [\n    {\n      \"branches\": []\n    }\n  ]\n}\n");
    assert_string_equal(written(dp_write_xml, DP_PROPERTY(tree, &root), NULL),
                        "<tree>\n  <branches>\n    <item>\n      <branches/>\n    </item>\n"
                        "  </branches>\n</tree>\n");
    assert_string_equal(
        written(dp_write_json, DP_PROPERTY(chunk, (&(chunk){"", 5, {1, 2}, 2})), NULL),
        "{\n  \"cells\": [1, 2],\n  \"encoding\": \"\",\n  \"options\": [\"low bit\", "
        "\"r&d\"]\n}\n");
}

TEST(what_could_not_be_read_back_is_refused_by_path)
{
    static const double reals[] = {1, __builtin_inf()};
    static const circle round = {{1}, __builtin_nanf("")};
    static const dp_text strings[] = {"good", "cut \xe2\x82"};
    static const named_words index[] = {{"a key", {strings, 2}}};
    everything value = {.reals = reals, .real_count = 2};
    assert_refuses(&value, DP_BAD_VALUE, "reals[1]");
    value = (everything){.tagged = {&round.base, DP_TYPE(circle)}};
    assert_refuses(&value, DP_BAD_VALUE, "tagged.radius");
    value = (everything){.index = index, .index_count = 1};
    assert_refuses(&value, DP_BAD_ENCODING, "index[\"a key\"][1]");
    value = (everything){.base.target = &targets[TARGET_COUNT]};
    assert_refuses(&value, DP_NOT_FOUND, "target");
    value = (everything){.tables = {{.count = 1}}, .table_count = 1};
    memset(value.tables[0].entries[0].key, 'k', sizeof value.tables[0].entries[0].key);
    assert_refuses(&value, DP_TOO_LONG, "tables[0].kkkkkk");
    memset(value.base.label, 'x', sizeof value.base.label);
    assert_refuses(&value, DP_TOO_LONG, "label");
}

typedef struct texture {
    int32_t handle;
} texture;

typedef struct sprite {
    texture image;
    uint8_t frame;
} sprite;

DP_OPAQUE(texture);
DP_STRUCT(sprite, DP_FIELD(sprite, image, DP_AS(texture)), DP_FIELD(sprite, frame));

TEST(some_things_have_no_text)
{
    const sprite value = {{1}, 2};
    assert_writes(DP_PROPERTY(sprite, &value), "{\"frame\":2}",
                  "<sprite><frame>2</frame></sprite>");
    assert_status(dp_write_json(DP_PROPERTY(texture, &value.image), NULL, 0, NULL, NULL, NULL),
                  DP_UNSUPPORTED);
    assert_status(dp_write_json((dp_property){0}, NULL, 0, NULL, NULL, NULL), DP_NOT_FOUND);
    const scalars pointing = {.target = targets};
    assert_status(dp_write_json(DP_PROPERTY(scalars, &pointing), NULL, 0, NULL, NULL, &error),
                  DP_NOT_FOUND);
    assert_cause(error, "name_of");
}

TEST(nesting_stops_at_the_limit)
{
    static tree chain[DP_CONFIG_MAX_DEPTH / 2 + 1];
    for (size_t at = 0; at + 1 < COUNT_OF(chain); at++)
        chain[at] = (tree){&chain[at + 1], 1};
    dp_property one_past = {DP_TYPE(tree)->as.object.fields[0].type, chain, true};
    for (size_t at = 0; at < COUNT_OF(both_formats); at++) {
        written(both_formats[at], DP_PROPERTY(tree, &chain[1]), NULL);
        assert_contains(text, at == 0 ? "\"branches\": []" : "<branches/>");
        /* The last tree lies at the limit, so its list is left out while it is empty. */
        assert_status(both_formats[at](one_past, NULL, 0, NULL, NULL, NULL), DP_FULL);
        chain[COUNT_OF(chain) - 1] = (tree){chain, 1};
        assert_status(both_formats[at](one_past, NULL, 0, NULL, NULL, NULL), DP_TOO_DEEP);
        chain[COUNT_OF(chain) - 1] = (tree){NULL, 0};
    }
}

TEST(a_short_buffer_gives_the_size_needed)
{
    const caption value = {"twelve bytes", 1};
    size_t length = strlen(written(dp_write_json, DP_PROPERTY(caption, &value), NULL));
    for (size_t size = 0; size <= length + 1; size++) {
        memset(text, '#', length + 2);
        assert_status(dp_write_json(DP_PROPERTY(caption, &value), size ? text : NULL, size,
                                    &text_length, NULL, &error),
                      size > length ? DP_OK : DP_FULL);
        assert_int_equal(text_length, length);
        assert_int_equal(text[size], '#');
        assert_true(size == 0 || strlen(text) == (size > length ? length : 0));
    }
}

static int calls_left;

static bool collect(void *context, const char *bytes, size_t count)
{
    (void)context;
    assert_true(calls_left >= 0);
    memcpy(text + text_length, bytes, count);
    text[text_length += count] = '\0';
    return calls_left-- > 0;
}

static dp_sink sink_for(int calls)
{
    calls_left = calls;
    text_length = 0;
    return (dp_sink){collect, NULL};
}

/* Each length puts the end of the emitter's buffer at another byte of an escape or a character. */
TEST(long_strings_cross_the_buffer_whole)
{
    static char string[DP_EMIT_BUFFER_SIZE + 24];
    dp_text value = string;
    for (size_t plain = DP_EMIT_BUFFER_SIZE - 24; plain < DP_EMIT_BUFFER_SIZE + 8; plain++) {
        memset(string, 'a', plain);
        memcpy(string + plain, "\x01\xe2\x82\xac\"", 6);
        assert_ok(dp_write_json_to(DP_PROPERTY(dp_text, &value), sink_for(9), &compact, NULL));
        assert_memory_equal(text + 1, string, plain);
        assert_string_equal(text + 1 + plain, "\\u0001\xe2\x82\xac\\\"\"");
    }
    assert_status(dp_write_json_to(DP_PROPERTY(dp_text, &value), sink_for(0), NULL, &error),
                  DP_IO_FAILED);
    assert_status(dp_write_xml_to(DP_PROPERTY(dp_text, &value), sink_for(9), NULL, &error),
                  DP_BAD_VALUE);
    assert_int_equal(text_length, 0);
}

static dp_status write_pack(const dp_write_format *format, float radius)
{
    dp_writer writer;
    dp_writer_start(&writer, format, sink_for(9), &compact, &error);
    dp_writer_open_pack(&writer);
    dp_writer_open_definition(&writer, "moon", DP_TYPE(circle));
    dp_writer_fields(&writer, DP_TYPE(circle), &(circle){{1}, radius});
    dp_writer_close(&writer);
    dp_writer_open_definition(&writer, "a\"b", DP_TYPE(group));
    dp_writer_close(&writer);
    dp_writer_close(&writer);
    return dp_writer_finish(&writer);
}

TEST(packs_name_their_definitions)
{
    assert_ok(write_pack(&dp_json_writing, 2));
    assert_string_equal(text, "[{\"_name\":\"moon\",\"_type\":\"circle\",\"id\":1,\"radius\":2},"
                              "{\"_name\":\"a\\\"b\",\"_type\":\"shape group\"}]");
    assert_ok(write_pack(&dp_xml_writing, 2));
    assert_string_equal(text, "<pack><circle _name=\"moon\"><id>1</id><radius>2</radius></circle>"
                              "<item _name=\"a&quot;b\" _type=\"shape group\"/></pack>");
    assert_status(write_pack(&dp_xml_writing, __builtin_inff()), DP_BAD_VALUE);
    assert_path(error, "moon.radius");
}

TEST(an_object_can_be_written_member_by_member)
{
    dp_writer writer;
    dp_writer_start(&writer, &dp_json_writing, sink_for(9), &indented, NULL);
    writer.writes_unsaved = true;
    dp_writer_open_object(&writer);
    dp_writer_open_member(&writer, "moon", DP_ROLE_FIELD);
    dp_writer_entry(&writer, "spare", DP_TYPE(nothing), &(nothing){7});
    dp_writer_close(&writer);
    dp_writer_close(&writer);
    assert_ok(dp_writer_finish(&writer));
    assert_string_equal(text,
                        "{\n  \"moon\": {\n    \"spare\": {\n      \"cache\": 7\n    }\n  }\n}\n");
}

RUN_TESTS(CASE(scalars_are_written_in_their_own_terms), CASE(values_without_names_are_numbers),
          CASE(strings_are_escaped),
          CASE(an_escape_is_found_at_any_place_in_a_string_of_any_length),
          CASE(xml_refuses_text_that_json_can_carry),
          CASE(collections_keep_their_empty_and_null_items),
          CASE(polymorphic_values_start_with_their_type),
          CASE(a_field_with_the_tags_key_is_not_written_twice),
          CASE(xml_text_stands_beside_attributes_when_it_can),
          CASE(indented_text_has_a_line_for_each_member),
          CASE(what_could_not_be_read_back_is_refused_by_path), CASE(some_things_have_no_text),
          CASE(nesting_stops_at_the_limit), CASE(a_short_buffer_gives_the_size_needed),
          CASE(long_strings_cross_the_buffer_whole), CASE(packs_name_their_definitions),
          CASE(an_object_can_be_written_member_by_member))
