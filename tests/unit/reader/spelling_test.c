/* The spellings that other tools use, which are forgiven unless reading is strict. */
#include "cases.h"

#define DECLARED(encoding) "<?xml version='1.0' encoding='" encoding "'?>"
#define MARK "\xef\xbb\xbf"

// clang-format off
TEST(integers_may_be_hexadecimal)
{
    static const good_case good[] = {
        {"{'i8':-0x80,'u8':0XfF,'i16':'-0x10'}", "'i8':-128,'u8':255,'i16':-16", 0},
        {"{'u64':0x000ffffffffffffffff,'f32':0x1e,'fix':0x2}", "18446744073709551615,'f32':30,'f64':0,'fix':2", 0},
        {"{'small':[0x1,2,0xA],'other':0x48}", "'small':[1,2,10]", SKIP},
        {"{'hull':0x1,'roles':'0x1|escort'}", "'cruiser','roles':['command','escort']", 0},
        {"<s u8='0x48'><small>0x1, 0xb</small></s>", "'small':[1,11]", 0},
    };
    static const bad_case bad[] = {
        {"{'i8':0xff}", DP_OUT_OF_RANGE, 7, "i8", "0xff is out of range", 0},
        {"{'u64':0x10000000000000000}", DP_OUT_OF_RANGE, 8, "u64", "out of range", 0},
        {"{'u8':0x}", DP_BAD_SYNTAX, 7, "u8", "0x is not", 0},
        {"{'f32':'0x1.8'}", DP_BAD_VALUE, 8, "f32", "0x1.8", 0},
        {"{'u8':0x48}", DP_BAD_SYNTAX, 7, "u8", "0x48", STRICT},
        {"<s u8='0x48'/>", DP_BAD_VALUE, 8, "u8", "0x48", STRICT},
        {"<s f32='0x48'/>", DP_BAD_VALUE, 9, "f32", "0x48", STRICT},
    };
    CHECK_GOOD(sample, NULL, good);
    CHECK_BAD(sample, bad);
}

TEST(flags_and_accessor_items_split_on_spaces)
{
    static const good_case flags[] = {
        {"<s><roles>\n command\n\tescort\n</roles></s>", "['command','escort']", 0},
        {"<s roles='command  escort|missile'/>", "['command','missile','escort']", 0},
    };
    static const good_case items[] = {
        {"<m tints='#ff0000 #00ff00'/>", "'tints':['#ff0000','#00ff00']", 0},
        {"<m><tints>\n#ff0000,\n#00ff00\n</tints></m>", "'tints':['#ff0000','#00ff00']", 0},
        {"<m tints='dark red'/>", "'tints':['#800000']", 0},
    };
    static const bad_case bad[] = {
        {"<s roles='command escort'/>", DP_BAD_VALUE, 11, "roles", "command escort", STRICT},
        {"<s roles='command escrot'/>", DP_BAD_VALUE, 11, "roles", "\"escrot\"", 0},
    };
    CHECK_GOOD(sample, NULL, flags);
    CHECK_GOOD(palette, NULL, items);
    CHECK_BAD(sample, bad);
}

TEST(nil_is_null)
{
    static const good_case kept[] = {
        {"<s><percent xsi:nil='true'/><u8 xsi:nil='false'>3</u8></s>", "'percent':50", 0},
        {"<s><text xmlns:xsi='x' xsi:nil='1'></text></s>", "'text':'old'", 0},
        {"<s><reals xsi:nil='true'/></s>", "'reals':[1]", 0},
        {"<s><pos xsi:nil='true'/><u8>1</u8></s>", "'pos':{'x':2", 0},
        {"<s><small><i>1</i><i xsi:nil='true'/></small></s>", "'small':[1,0]", 0},
        {"<s xsi:nil='true'/>", "'text':'old'", 0},
    };
    static const good_case cleared[] = {
        {"<m><gun xsi:nil='true'/><lock xsi:nil='true'/></m>", "'gun':null", 0},
        {"<m><repeated x='1'/><repeated xsi:nil='true'/></m>", "'repeated':[{'x':1,'y':0},{'x':0,'y':0}]", 0},
    };
    static const bad_case bad[] = {
        {"<m><lock><code xsi:nil='true'/></lock></m>", DP_MISSING, 10, "lock.code", "cannot be null", 0},
        {"<m><tilt xsi:nil='true'>1</tilt></m>", DP_BAD_VALUE, 25, "tilt", "xsi:nil", 0},
        {"<m><lock code='1' xsi:nil='true'/></m>", DP_BAD_VALUE, 28, "lock", "xsi:nil", 0},
        {"<m><tilt xsi:nil='true'/></m>", DP_UNKNOWN_KEY, 10, "tilt", "xsi:nil", STRICT},
    };
    CHECK_GOOD(sample, "{'text':'old','reals':[1],'pos':{'x':2}}", kept);
    CHECK_GOOD(map, "{'gun':'laser'}", cleared);
    CHECK_BAD(map, bad);
}

TEST(the_schema_type_is_a_tag)
{
    static const good_case good[] = {
        {"<m><top id='2' xsi:type='decor'/></m>", "'top':{'_type':'decor','id':2", 0},
        {"<m><layers><layer xsi:type='g:decor'><id>1</id></layer></layers></m>", "[{'type':'decor','id':1", 0},
        {"<m><top xsi:type='other' _type='decor'/></m>", "'top':{'_type':'decor'", 0},
        {"<m><decor xsi:type='other' depth='4'/></m>", "'depth':4", SKIP},
        {"<m xsi:type='map'><tilt xsi:type='xsd:int'>2</tilt></m>", "'tilt':2", 0},
    };
    static const bad_case bad[] = {
        {"<m><top xsi:type='other'/></m>", DP_WRONG_TYPE, 4, "top", "other", 0},
        {"<m><top xsi:type='decor'/></m>", DP_MISSING, 4, "top", "_type", STRICT},
    };
    CHECK_GOOD(map, NULL, good);
    CHECK_BAD(map, bad);
}

TEST(ascii_may_declare_what_extends_it)
{
    static const good_case good[] = {
        {DECLARED("utf8") "<s text='é'/>", "'é'", 0},
        {DECLARED("Windows-1252") "<s text='a&#233;'/>", "'aé'", AS_IT_IS},
        {DECLARED("Shift_JIS") "<s text='a'/>", "'a'", AS_IT_IS},
        {MARK "<?xml version='1.0' encoding='ISO-8859-1'?><s text='a'/>", "'a'", 0},
    };
    static const bad_case bad[] = {
        {DECLARED("windows-1252") "<s text='\xe9'/>", DP_BAD_ENCODING, 31, "", "windows-1252", 0},
        {DECLARED("windows-1252") "<s/>", DP_BAD_ENCODING, 31, "", "windows-1252", STRICT},
        {DECLARED("UTF-32") "<s/>", DP_BAD_ENCODING, 31, "", "UTF-32", 0},
        {DECLARED("IBM037") "<s/>", DP_BAD_ENCODING, 31, "", "IBM037", 0},
        {MARK DECLARED("iso-8859-1") "<s text='é'/>", DP_BAD_ENCODING, 31, "", "byte order mark", 0},
    };
    CHECK_GOOD(sample, NULL, good);
    CHECK_BAD(sample, bad);
}
// clang-format on

RUN_TESTS(CASE(integers_may_be_hexadecimal), CASE(flags_and_accessor_items_split_on_spaces),
          CASE(nil_is_null), CASE(the_schema_type_is_a_tag),
          CASE(ascii_may_declare_what_extends_it))
