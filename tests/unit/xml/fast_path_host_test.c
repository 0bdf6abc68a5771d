/* A source in memory is read by fast paths, and one behind a callback never is: so the second says
 * what the first must give. Text lies at the end of a heap block, where ASan sees any overrun. */
#include <stdio.h>
#include <stdlib.h>

#include "fixtures.h"
#include "property/value.h"
#include "test.h"
#include "type/defaults.h"

/* No fast path is taken this near the end of a file. */
#define PADDING 64

static const struct example {
    const char *xml;  /* follows "<l" */
    const char *json; /* the same value, or NULL */
    dp_status status;
} examples[] = {
    {"><on>true</on>\r\n\t<u8>200</u8> <i64>-9007199254740993</i64><real>-0.25</real></l>",
     "{\"on\":true,\"u8\":200,\"i64\":-9007199254740993,\"real\":-0.25}", DP_OK},
    {" on='true' u8=\"7\"\n real='1e2'  label=\"a'b\" text='x&lt;\ty' />",
     "{\"on\":true,\"u8\":7,\"real\":100,\"label\":\"a'b\",\"text\":\"x< y\"}", DP_OK},
    {"><u8>1<!---->2</u8><i64> 3 </i64 ><text>a]b\r\n\xc3\xa9</text><on>1</on></l>",
     "{\"u8\":12,\"i64\":3,\"text\":\"a]b\\n\\u00e9\",\"on\":true}", DP_OK},
    {"><text>longer than two strides of any width</text><label>abc</label><mood>cross</mood></l>",
     "{\"text\":\"longer than two strides of any width\",\"label\":\"abc\",\"mood\":1}", DP_OK},
    {" mood='cross '><text></text></l>", "{\"mood\":1}", DP_OK},
    {"><a-b.c:d_012345678>2</a-b.c:d_012345678><a-b.c:d_01234567>1</a-b.c:d_01234567></l>",
     "{\"a-b.c:d_01234567\":1,\"a-b.c:d_012345678\":2}", DP_OK},
    {"><a_name_that_is_longer_than_the_margin_of_any_scan>1"
     "</a_name_that_is_longer_than_the_margin_of_any_scan></l>",
     "{\"a_name_that_is_longer_than_the_margin_of_any_scan\":1}", DP_OK},
    {"><item _key='pos' x='1'/><item>2</item><BYTE>3</BYTE></l>",
     "{\"pos\":{\"x\":1},\"item\":2,\"u8\":3}", DP_OK},
    {"><pos x='1'><y>2</y></pos><caption id='1'> </caption></l>",
     "{\"pos\":{\"x\":1,\"y\":2},\"caption\":{\"id\":1,\"body\":\" \"}}", DP_OK},
    {" pair='1 -2'><cells>1,2 ,\n3, 4<!---->0,5</cells><switches>true false 1</switches></l>",
     "{\"pair\":[1,-2],\"cells\":[1,2,3,40,5],\"switches\":[true,false,true]}", DP_OK},
    {"><cells>1 2<![CDATA[ 3 4]]>0 5</cells></l>", "{\"cells\":[1,2,3,40,5]}", DP_OK},
    {"><cells count='2'><i>1</i><i>2</i></cells><on>true</on><cells><n>3</n> <n>4</n></cells></l>",
     "{\"cells\":[1,2,3,4],\"on\":true}", DP_OK},
    {"><spots x='1'/><cells>7</cells><spots><x>2</x></spots><spots> <s y='3'/><s/></spots></l>",
     "{\"spots\":[{\"x\":1},{\"x\":2},{\"y\":3},{}],\"cells\":[7]}", DP_OK},
    {"><spots>\r\n\t<s/>\r\n\t<s><x>1</x></s>\r\n\t<s>&#32;</s><s y='2'/>\r\n</spots></l>",
     "{\"spots\":[{},{\"x\":1},{},{\"y\":2}]}", DP_OK},
    {">\n                 <on>true</on>\n                 <u8>1</u8>\n <i64>2</i64></l>",
     "{\"on\":true,\"u8\":1,\"i64\":2}", DP_OK},
    {"><spots>\n<item><x>1</x></item></spots><rooms><item>5</item></rooms><spots/></l>",
     "{\"spots\":[{\"x\":1}],\"rooms\":[{\"item\":5}]}", DP_OK},
    {"><scores><a>1</a><item _key='b c'>2</item><i xml:lang='' _key='&amp;'>3</i></scores></l>",
     "{\"scores\":{\"a\":1,\"b c\":2,\"&\":3}}", DP_OK},
    {"><marks><item _key=\"a\" x='1'/><b y='2'></b></marks></l>",
     "{\"marks\":{\"a\":{\"x\":1},\"b\":{\"y\":2}}}", DP_OK},
    {"><marks><i x='1' _key='a' y='2'/><b x='3' /></marks></l>",
     "{\"marks\":{\"a\":{\"x\":1,\"y\":2},\"b\":{\"x\":3}}}", DP_OK},
    {" text='' a-b.c:d_01234567='1' a-b.c:d_012345678='2'/>",
     "{\"a-b.c:d_01234567\":1,\"a-b.c:d_012345678\":2}", DP_OK},
    {"><shape size='1'><pad a='1'><b>t</b><c d=\"\"/> </pad><_type>frame</_type></shape></l>",
     "{\"shape\":{\"_type\":\"frame\",\"size\":1}}", DP_OK},
    {"><u8>201</u8></l>", NULL, DP_OUT_OF_RANGE},
    {"><label>abcd</label></l>", NULL, DP_TOO_LONG},
    {"><switches>1 1 1 1</switches></l>", NULL, DP_TOO_LONG},
    {"><2d>1</2d></l>", NULL, DP_BAD_SYNTAX},
    {"><item _key='2d'>1</item><a b>1</a b></l>", NULL, DP_BAD_SYNTAX},
    {"><item _key='a b'>1</item><3d>1</3d></l>", NULL, DP_BAD_SYNTAX},
    {"><spots><y_/><y_/><y>1</y></spots></l>", NULL, DP_UNKNOWN_KEY},
    {"><text>]]></text></l>", NULL, DP_BAD_SYNTAX},
    {" text='<'/>", NULL, DP_BAD_SYNTAX},
    {" u8='1'on='true'/>", NULL, DP_BAD_SYNTAX},
    {"><a-b.c:d_012345678>2</a-b.c:d_012345679></l>", NULL, DP_BAD_SYNTAX},
    {" u8='1' on='true' u8='2'/>", NULL, DP_DUPLICATE_KEY},
    {" u8='1'><u8>2</u8></l>", NULL, DP_DUPLICATE_KEY},
    {" cells='1'><cells>2</cells></l>", NULL, DP_DUPLICATE_KEY},
    {"><marks><a x='1' y='2' x='3'/></marks></l>", NULL, DP_DUPLICATE_KEY},
    {"><scores><i z='1' _key='a'>1</i></scores></l>", NULL, DP_UNKNOWN_KEY},
    {" 2d='1'/>", NULL, DP_BAD_SYNTAX},
    {"><marks><i _key='a' _key='b'/></marks></l>", NULL, DP_DUPLICATE_KEY},
    {"><scores><a>1</a><i _key='a'>2</i></scores></l>", NULL, DP_DUPLICATE_KEY},
    {"><pos _key='a'/></l>", NULL, DP_UNKNOWN_KEY},
    {"><caption/></l>", NULL, DP_MISSING},
    {"><cells>1,2 3</cells></l>", NULL, DP_BAD_VALUE},
    {"><cells>1,2,,3</cells></l>", NULL, DP_BAD_VALUE},
    {"><cells><i>1</i><j>2</j></cells></l>", NULL, DP_BAD_VALUE},
    {"><cells count='1'><i>1</i><i>2</i></cells></l>", NULL, DP_BAD_VALUE},
};

typedef struct outcome {
    level value;
    dp_status status;
    dp_error error;
    char memory[16 * 1024];
} outcome;

static outcome quick, general;
static char text[2048];

static bool read_part(void *context, size_t offset, void *into, size_t count)
{
    memcpy(into, (const char *)context + offset, count);
    return true;
}

static void load(outcome *into, dp_source source, const dp_read_options *options)
{
    dp_arena arena = dp_arena_over("test", into->memory, sizeof into->memory);
    dp_apply_defaults(DP_TYPE(level), &into->value);
    into->status =
        dp_read(DP_PROPERTY(level, &into->value), &source, &arena, options, &into->error);
}

static bool agree(void)
{
    if (quick.status != general.status)
        return false;
    if (quick.status == DP_OK)
        return dp_values_equal(DP_TYPE(level), &quick.value, &general.value, 0);
#if DP_CONFIG_MESSAGES
    if (strcmp(quick.error.path, general.error.path) != 0 ||
        strcmp(quick.error.cause, general.error.cause) != 0)
        return false;
#endif
    return quick.error.line == general.error.line && quick.error.column == general.error.column;
}

static void read_both_ways(size_t length, const dp_read_options *options)
{
    char *exact = malloc(length);
    assert_non_null(exact);
    memcpy(exact, text, length);
    load(&quick, (dp_source){.name = "text", .bytes = exact, .size = length}, options);
    load(&general, (dp_source){"text", NULL, length, read_part, exact, 0}, options);
    free(exact);
    if (!agree())
        fail_msg("%s from memory and %s from a callback: %.*s", dp_status_text(quick.status),
                 dp_status_text(general.status), (int)length, text);
}

static size_t spell(const char *before, const char *xml)
{
    return (size_t)snprintf(text, sizeof text, "%s<l%s%*s", before, xml, PADDING, "");
}

TEST(each_example_gives_its_value_or_its_error)
{
    static const char *const openings[] = {"", "\xef\xbb\xbf",
                                           "<?xml version='1.0' encoding='UTF-8'?>\n"};
    for (const struct example *each = examples; each != examples + COUNT_OF(examples); each++) {
        for (size_t at = 0; at < COUNT_OF(openings); at++) {
            read_both_ways(spell(openings[at], each->xml), NULL);
            general.status = each->status;
            if (each->json)
                load(&general, dp_source_from_text("json", each->json), NULL);
            if (quick.status != each->status || !agree())
                fail_msg("%s: %s", dp_status_text(quick.status), text);
        }
    }
}

TEST(a_file_may_end_anywhere)
{
    for (const struct example *each = examples; each != examples + COUNT_OF(examples); each++)
        for (size_t length = spell("", each->xml); length > 0; length--)
            read_both_ways(length, NULL);
}

TEST(any_byte_may_be_wrong)
{
    static const char damage[] = "<>/=\"'&] \t,-.:1ex_@[`{\x01\x7f\xc3";
    static const dp_read_options options[] = {{0}, {.strict = true}, {.skip_unknown = true}};
    for (const struct example *each = examples; each != examples + COUNT_OF(examples); each++) {
        for (size_t at = 1; at < 2 + strlen(each->xml); at++) {
            for (size_t kind = 0; kind < sizeof damage; kind++) {
                size_t length = spell("", each->xml);
                text[at] = damage[kind];
                read_both_ways(length, &options[(at + kind) % COUNT_OF(options)]);
            }
        }
    }
}

TEST(a_run_of_any_length_may_end_the_file)
{
    static const char *const runs[][2] = {{"<l><", "a"},
                                          {"<l ", "a"},
                                          {"<l", " "},
                                          {"<l>", "\n"},
                                          {"<l><text>", "a"},
                                          {"<l text='", "a"},
                                          {"<l><i64>", "1"},
                                          {"<l cells='", "1 "},
                                          {"<l><pos></", "p"},
                                          {"<l text='' a-b.c:d_01234567='", "1"},
                                          {"<l><text>a</text><a-b.c:d_01234567>", "1"},
                                          {"<l><marks><i", " a=''"},
                                          {"<l><scores><i _key='", "a"}};
    for (size_t at = 0; at < COUNT_OF(runs); at++) {
        size_t length = (size_t)snprintf(text, sizeof text, "%s", runs[at][0]);
        while (length < 3 * PADDING) {
            length += (size_t)snprintf(text + length, sizeof text - length, "%s", runs[at][1]);
            read_both_ways(length, NULL);
            assert_int_not_equal(quick.status, DP_OK);
        }
    }
}

TEST(a_repeat_is_found_among_any_number_of_attributes)
{
    static const char *const tags[] = {"<l", "<l><marks><i", "<l><unknown"};
    static const char *const lasts[] = {"_key", "name0", "z"};
    for (size_t form = 0; form < COUNT_OF(tags) * COUNT_OF(lasts); form++) {
        const char *last = lasts[form % COUNT_OF(lasts)];
        size_t start = (size_t)snprintf(text, sizeof text, "%s", tags[form / COUNT_OF(lasts)]);
        for (int count = 0; count < 20; count++) {
            start += (size_t)snprintf(text + start, sizeof text - start, " name%d=''", count);
            int rest = snprintf(text + start, sizeof text - start, " %s='a' %s=''/>%*s", last, last,
                                PADDING, "");
            read_both_ways(start + (size_t)rest, &(dp_read_options){.skip_unknown = true});
            assert_status(quick.status, DP_DUPLICATE_KEY);
        }
    }
}

/* The innermost floor is `pairs` lists and items below the root. */
static void nest(size_t pairs, const char *innermost)
{
    size_t length = (size_t)snprintf(text, sizeof text, "<l>");
    for (size_t at = 0; at <= 2 * pairs; at++)
        length += (size_t)snprintf(text + length, sizeof text - length, "%s",
                                   at < pairs    ? "<floors><f>"
                                   : at == pairs ? innermost
                                                 : "</f></floors>");
    length += (size_t)snprintf(text + length, sizeof text - length, "</l>%*s", PADDING, "");
    read_both_ways(length, NULL);
}

TEST(depth_is_bounded)
{
    nest(DP_CONFIG_MAX_DEPTH / 2 - 1, "<u8>1</u8><pos x='1'/>");
    assert_ok(quick.status);
    nest(DP_CONFIG_MAX_DEPTH / 2 - 1, "<scores><i xml:lang='' _key='a'>1</i><b>2</b></scores>");
    assert_ok(quick.status);
    nest(DP_CONFIG_MAX_DEPTH / 2 - 1, "<marks><a/></marks>");
    assert_status(quick.status, DP_TOO_DEEP);
    nest(DP_CONFIG_MAX_DEPTH / 2, "");
    assert_status(quick.status, DP_TOO_DEEP);
}

RUN_TESTS(CASE(each_example_gives_its_value_or_its_error), CASE(a_file_may_end_anywhere),
          CASE(any_byte_may_be_wrong), CASE(a_run_of_any_length_may_end_the_file),
          CASE(a_repeat_is_found_among_any_number_of_attributes), CASE(depth_is_bounded))
