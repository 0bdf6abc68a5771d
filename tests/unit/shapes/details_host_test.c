/* The corners of single shapes, which the crossing test's rows do not reach. */
#include <dataport/facts.h>

#include "gear.h"
#include "test.h"

static DP_ARENA(arena, 16384);
DP_FAMILY(gears, DP_POOLED(gear, 2));
static DP_MANAGER(ports, 2, 0);
static DP_LIBRARY(library, &ports, &gears);
static DP_PACK(pack, 8192);
static dp_error error;
static gear value;
static char text[4096];

static dp_status read_gear(const char *source_text)
{
    dp_arena_clear(&arena);
    dp_source source = dp_source_from_text("text", source_text);
    return dp_read(DP_PROPERTY(gear, &value), &source, &arena,
                   &(dp_read_options){.from_defaults = true}, &error);
}

static dp_property field(const char *key)
{
    return dp_property_by_key(DP_PROPERTY(gear, &value), key);
}

static const char *json_of(const char *key)
{
    assert_ok(dp_write_json(field(key), text, sizeof text, NULL,
                            &(dp_write_options){.compact = true}, &error));
    return text;
}

TEST(text_has_several_spellings)
{
    static const char *const cases[][3] = {
        {"<g route='0 1 4 -2'/>", "route", "[[0,1],[4,-2]]"},
        {"<g route=' 0 ,1\n4,  -2 '/>", "route", "[[0,1],[4,-2]]"},
        {"<g><route>0,1</route><route x='4'/></g>", "route", "[[0,1],[4,0]]"},
        {"<g><route><p>1 2</p><p>3,4</p></route></g>", "route", "[[1,2],[3,4]]"},
        {"<g route=''/>", "route", "[]"},
        {"{\"route\": \"0,1 4,-2\"}", "route", "[[0,1],[4,-2]]"},
        {"{\"cell\": \"0x10 -2\"}", "cell", "[16,-2]"},
        {"{\"origin\": [null, 1]}", "origin", "[8,1]"},
        {"<g><costs><c>iron rope</c><c>ore 2</c></costs></g>", "costs",
         "[[\"iron rope\",1],[\"ore\",2]]"},
        {"<g costs='&lt;a,2 &lt;b &lt;c,3'/>", "costs", "[[\"<a\",2],[\"<b\",1],[\"<c\",3]]"},
        {"<g sound='zap'/>", "sound", "{\"file\":\"zap\",\"volume\":5}"},
        {"<g resist='1 2'/>", "resist", "{\"fire\":1,\"ice\":2}"},
        {"<g><resist>1,2</resist></g>", "resist", "{\"fire\":1,\"ice\":2}"},
        {"<g><resist><item>1</item><item>2</item></resist></g>", "resist",
         "{\"fire\":1,\"ice\":2}"},
        {"<g><resist><Ice>2</Ice></resist></g>", "resist", "{\"fire\":0,\"ice\":2}"},
        {"<g><resist/></g>", "resist", "{\"fire\":0,\"ice\":0}"},
        {"<g><heights><item>1</item></heights></g>", "heights", "\"AQA=\""},
        {"<g heights='AQD-_w'/>", "heights", "\"AQD+/w==\""},
        {"{\"heights\": \"AQD+\\/w==\"}", "heights", "\"AQD+/w==\""},
        {"<g><grip xsi:nil='true'/></g>", "grip", "null"},
        {"<g><grip/></g>", "grip", "[8,9]"},
        {"<g><spell><amount>1</amount><KIND>Heal</KIND></spell></g>", "spell",
         "{\"kind\":\"heal\",\"chance\":0,\"amount\":1}"},
        {"<g extra='&lt;b&gt; \"x\"'/>", "extra", "\"<b> \\\"x\\\"\""},
        {"<g extra='[1,]'/>", "extra", "\"[1,]\""},
        {"<g extra='007'/>", "extra", "\"007\""},
        {"<g extra='\"\\ud83c\"'/>", "extra", "\"\\\"\\\\ud83c\\\"\""},
        {"<g extra=' [-1e+2, \"\\ud83c\\udfc1\\/\\u0001\"] '/>", "extra",
         "[-1e+2,\"\xf0\x9f\x8f\x81/\\u0001\"]"},
        {"{\"extra\": [/* a */ -0xffffffffffffffff, \"\\u0000\", [], ]}", "extra",
         "[-18446744073709551615,\"\\u0000\",[]]"},
        {"{\"extra\": \"\"}", "extra", "\"\""},
    };
    for (size_t at = 0; at < COUNT_OF(cases); at++) {
        assert_string_equal(read_gear(cases[at][0]) == DP_OK ? "" : cases[at][0], "");
        assert_string_equal(json_of(cases[at][1]), cases[at][2]);
    }
}

TEST(errors_name_the_place_and_the_cause)
{
    static const char *const cases[][3] = {
        {"{\"spell\": {\"kind\": \"hael\"}}", "spell.kind", "did you mean \"heal\""},
        {"{\"spell\": {\"kind\": \"say\"}}", "spell.line", "\"line\" is required"},
        {"{\"spell\": {\"kind\": \"heal\", \"KIND\": \"say\"}}", "spell.kind", "twice"},
        {"{\"size\": 2}", "size", "must have a name"},
        {"{\"tier\": 8}", "tier", "from 0 to 7"},
        {"{\"resist\": {\"ise\": 1}}", "resist", "did you mean \"ice\""},
        {"<g><resist ise='1'/></g>", "resist", "did you mean \"ice\""},
        {"{\"resist\": {\"ice\": 1, \"ice\": 2}}", "resist.ice", "twice"},
        {"{\"hands\": {\"left\": [1, 1e9]}}", "hands.left.y", "out of range"},
        {"{\"route\": [[1, 2], [1, 2, 3]]}", "route[1]", "at most 2"},
        {"<g route='1,2 3,z'/>", "route[1].y", "not a whole number"},
        {"<g route='1 2 3'/>", "route", "whole tuples"},
        {"<g><cell x='1'>2,3</cell></g>", "cell", "both as text"},
        {"<g cell='1 2,3'/>", "cell.x", "not a whole number"},
        {"{\"heights\": \"AQ==AQ==\"}", "heights", "not base64"},
        {"{\"heights\": \"AQAB\"}", "heights", "whole item"},
        {"{\"heights\": \"AAAAAAAAA\"}", "heights", "whole item"},
        {"{\"heights\": \"AAAAfw==\"}", "heights[1]", "out of range"},
        {"{\"heights\": \"1,,2\"}", "heights[1]", "empty"},
        {"{\"masks\": \"1,2,3\"}", "masks", "exactly 2"},
        {"<g note='sixteen letters'/>", "note", "at most 15"},
    };
    for (size_t at = 0; at < COUNT_OF(cases); at++) {
        assert_string_equal(read_gear(cases[at][0]) == DP_OK ? cases[at][0] : "", "");
        assert_cause(error, cases[at][2]);
        assert_path(error, cases[at][1]);
    }
}

TEST(a_new_case_in_a_definition_needs_its_required_fields)
{
    dp_source lacking = dp_source_from_text(
        "text", "{\"a\": {\"_type\": \"gear\", \"spell\": {\"kind\": \"say\"}}}");
    assert_status(dp_mount(&library, &pack, &lacking, 1, NULL, &error), DP_MISSING);
    assert_cause(error, "\"line\" is required");
    dp_source inherited = dp_source_from_text(
        "text", "<p><gear _name='a'><spell kind='say' line='hi'/></gear>"
                "<gear _name='b' _extends='a'><spell kind='say' chance='1'/></gear></p>");
    assert_ok(dp_mount(&library, &pack, &inherited, 1, NULL, &error));
    assert_ok(dp_unmount(&library, &pack, &error));
}

TEST(optionals_are_set_and_cleared_through_properties)
{
    assert_ok(read_gear("{}"));
    int64_t number = 0;
    assert_int_equal(dp_property_kind(field("wear")), DP_KIND_OPTIONAL);
    assert_status(dp_property_get_int(field("wear"), &number), DP_NOT_FOUND);
    assert_status(dp_property_get_text(field("wear"), text, sizeof text, NULL), DP_NOT_FOUND);
    assert_status(dp_property_set_int(field("wear"), 101, NULL), DP_OUT_OF_RANGE);
    assert_status(dp_property_set_text(field("wear"), "x", NULL, NULL), DP_BAD_VALUE);
    assert_false(value.has_wear);
    assert_ok(dp_property_set_int(field("wear"), 9, NULL));
    assert_ok(dp_property_get_int(field("wear"), &number));
    assert_true(value.has_wear && value.wear == 9 && number == 9);

    dp_property grip;
    value.has = 1;
    assert_null(dp_property_target(field("grip")).type);
    assert_int_equal(dp_property_count(field("grip")), 0);
    assert_ok(dp_property_make_present(field("grip"), &grip, NULL));
    assert_ptr_equal(grip.data, &value.grip);
    assert_ok(dp_property_set_int(dp_property_by_key(field("grip"), "y"), 3, NULL));
    assert_true(value.has == (GEAR_HAS_GRIP | 1) && value.grip.x == 8 && value.grip.y == 3);
    assert_ok(dp_property_clear(field("grip"), NULL));
    assert_int_equal(value.has, 1);
    assert_status(dp_property_make_present(field("tier"), NULL, NULL), DP_WRONG_TYPE);
}

/* The compiler's own code is the model. */
TEST(bit_fields_hold_what_c_holds)
{
    uint32_t seed = 1;
    assert_ok(read_gear("{}"));
    gear model = value;
    for (int round = 0; round < 500; round++) {
        unsigned bits = random_next(&seed);
        int64_t number = 0;
        if (round % 3 == 0)
            assert_ok(dp_property_set_int(field("tier"), model.tier = bits & 7, NULL));
        else if (round % 3 == 1)
            assert_ok(dp_property_set_int(field("bias"), model.bias = (int)(bits & 15) - 8, NULL));
        else
            assert_ok(dp_property_set_int(field("value"), model.value = bits & 0x1fff, NULL));
        assert_memory_equal(&value, &model, sizeof model);
        assert_ok(dp_property_get_int(field("bias"), &number));
        assert_int_equal(number, model.bias);
    }
}

TEST(what_a_game_wrote_is_written_safely)
{
    assert_ok(read_gear("{}"));
    value.extra = "1, \"injected\": 2";
    assert_string_equal(json_of("extra"), "\"1, \\\"injected\\\": 2\"");
    value.spell.kind = 77;
    assert_string_equal(json_of("spell"), "{\"kind\":77,\"chance\":0}");
    assert_status(dp_property_check(field("spell"), &error), DP_OUT_OF_RANGE);
}

/* Every size of arena either serves or is refused cleanly. */
TEST(a_short_arena_is_refused)
{
    static const char *const texts[] = {
        "{\"extra\": {\"a\\n\": [1, \"\\u00e9\"]}, \"resist\": {\"ice\": 1}, \"heights\": "
        "\"AQ\\nA=\","
        " \"costs\": [[\"a\\n\", 2], \"b\"], \"decals\": [{\"is\": \"x\"}, {}]}",
        "<g extra='{\"a\\n\": [1, \"&#233;\"]}' heights='AQ&#10;A=' costs='&#97;,2 b'>"
        "<resist ice='1'/><decals><x/><item width='0'/></decals></g>"};
    for (size_t each = 0; each < COUNT_OF(texts); each++) {
        dp_source source = dp_source_from_text("text", texts[each]);
        dp_status status = DP_FULL;
        for (size_t size = 0; status == DP_FULL; size++) {
            dp_arena small = dp_arena_over("small", arena.bytes, size);
            status = dp_read(DP_PROPERTY(gear, &value), &source, &small,
                             &(dp_read_options){.from_defaults = true}, &error);
        }
        assert_ok(status);
        assert_string_equal(json_of("extra"), "{\"a\\n\":[1,\"\xc3\xa9\"]}");
        assert_string_equal(json_of("heights"), "\"AQA=\"");
        assert_true(value.cost_count == 2 && value.decal_count == 1 && value.resist[1] == 1);
        assert_string_equal(value.costs[1].what, "b");
    }
}

RUN_TESTS(CASE(text_has_several_spellings), CASE(errors_name_the_place_and_the_cause),
          CASE(a_new_case_in_a_definition_needs_its_required_fields),
          CASE(optionals_are_set_and_cleared_through_properties),
          CASE(bit_fields_hold_what_c_holds), CASE(what_a_game_wrote_is_written_safely),
          CASE(a_short_arena_is_refused))
