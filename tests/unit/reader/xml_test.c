#include "cases.h"

#define NINE(p) \
    " " p "1='' " p "2='' " p "3='' " p "4='' " p "5='' " p "6='' " p "7='' " p "8='' " p "9=''"

// clang-format off
TEST(scalars_are_attributes_or_elements)
{
    static const good_case cases[] = {
        {"<s max-speed = \"25\" percent=' 7 '><label>x</label></s >", "'percent':7,'max-speed':25,'label':'x'", 0},
        {"<s flag='True'/>", "{'flag':true", 0},
        {"<s roles='command|escort' colour='#3b97d3'><pos x='1.5' y='-2'/></s>",
         "'roles':['command','escort'],'colour':'#3b97d3','pos':{'x':1.5,'y':-2}", STRICT},
        {"<s><HULL> Cruiser </HULL><roles><r>escort</r><r>1</r></roles></s>",
         "'hull':'cruiser','roles':['command','escort']", 0},
        {"<s><text> a &amp; <![CDATA[<b>&]]]><!-- c --><?pi x?>&#x41;&#66;</text></s>", "' a & <b>&]AB'", 0},
        {"<s><text>a\r\nb\rc&#13;é&lt;&gt;</text></s>", "'a\\nb\\nc\\ré<>'", 0},
        {"<s text='a\r\nb\tc&#10;&apos;'/>", "'a b c\\n''", 0},
        {"<s><text> </text><label/><roles/><pos/></s>", "'label':'','text':' '", 0},
        {"<s xmlns='u' xmlns:xsi='v'><u8 xml:lang='en'>1</u8><pos> <!---->\n</pos></s>", "'u8':1", STRICT},
        {"<s a='1'><é·x b='2'>t<c/></é·x><u8 unit='m'>2</u8>words</s>", "'u8':2", SKIP},
        {"<s" NINE("a") NINE("b") " u8='3'/>", "'u8':3", SKIP},
    };
    CHECK_GOOD(sample, NULL, cases);
}

TEST(the_prolog_is_skipped)
{
    static const good_case cases[] = {
        {"<?xml version='1.0' encoding='ISO-8859-1'?><s><text>caf\xe9</text></s>", "'café'", 0},
        {"<?xml version='1.0' encoding='utf-8' standalone='no' ?>\n<s u8='1'/>", "'u8':1", AS_IT_IS},
        {"<?xml-stylesheet?><!-- a --><s u8='1'/><!-- b --><?c?>\n", "'u8':1", 0},
        {"<!DOCTYPE s SYSTEM 's.dtd'><s u8='1'/>", "'u8':1", 0},
        {"<!DOCTYPE s PUBLIC '-//a' \"b\" [<!ENTITY % e '>]'>%e;<!--]--><!ELEMENT s ANY>] ><s u8='1'/>",
         "'u8':1", 0},
    };
    CHECK_GOOD(sample, NULL, cases);
}

TEST(lists_are_wrapped_repeated_or_text)
{
    static const good_case cases[] = {
        {"<s><points><item><x>1</x></item><item y='2'/></points></s>", "[{'x':1,'y':0},{'x':0,'y':2}]", 0},
        {"<s><points count='2'><p x='1'/><p/></points></s>", "[{'x':1,'y':0},{'x':0,'y':0}]", 0},
        {"<s><points x='1'/><reals>5</reals><points><y>2</y></points><reals>6 7</reals><reals/></s>",
         "'reals':[5,6,7],'points':[{'x':1,'y':0},{'x':0,'y':2}]", 0},
        {"<s><points><z/><x>1</x></points></s>", "'points':[{'x':1,'y':0}]", SKIP},
        {"<s><triple>1</triple><small><li>1</li><li>2</li></small><triple>2 3</triple></s>",
         "'triple':[1,2,3],'small':[1,2]", 0},
        {"<s triple='1, 2 ,3' small=''><reals>\n0,1,\n2<!---->5,<![CDATA[3]]>,\n</reals></s>",
         "'triple':[1,2,3],'small':[],'floats':[],'reals':[0,1,25,3]", 0},
        {"<s><children><reals>1</reals><reals>2</reals></children><children u8='1'/></s>", "'reals':[1,2]", 0},
        {"<s><scores a='1'><Steel>25</Steel><item _key='b &amp; c'>3</item></scores></s>",
         "'scores':{'a':1,'Steel':25,'b & c':3}", 0},
    };
    CHECK_GOOD(sample, NULL, cases);
    static const good_case over[] = {
        {"<s><reals>3</reals><reals>4</reals><points/><scores/></s>", "[3,4],'points':[],'scores':{'a':1}", 0},
    };
    CHECK_GOOD(sample, "{'reals':[1,2],'points':[{}],'scores':{'a':1}}", over);
}

TEST(every_other_kind_reads)
{
    static const good_case cases[] = {
        {"<m><tiles id='1'><data encoding='csv'>\n4,5\n</data></tiles><tilt>1</tilt><decor/></m>",
         "'id':1,'data':{'encoding':'csv','items':[4,5]}},{'type':'decor'", 0},
        {"<m><layers><decor id='1'/><item id='2' TYPE='tiles'/><item/></layers></m>",
         "'depth':3},{'type':'tiles','id':2,'data':{'encoding':'','items':[]}},null]", 0},
        {"<m><layers><item_/><item__ id='1' type='tiles'/></layers></m>", "[null,{'type':'tiles','id':1", 0},
        {"<m><layers><id>4</id><type>tiles</type></layers></m>", "[{'type':'tiles','id':4", 0},
        {"<m><top xmlns='u'><decor depth='1'/></top></m>", "'top':{'_type':'decor','id':0,'type':'','depth':1}", 0},
        {"<m><top id='2' _type='tiles'/></m>", "'top':{'_type':'tiles','id':2", 0},
        {"<m gun=' laser '><top/><guns><g/><g>laser</g></guns></m>", "null,'gun':'laser','guns':[null,'laser']", 0},
        {"<m><title size='2'> hi </title><notes>a</notes><notes size='1'> </notes></m>",
         "{'words':' hi ','size':2},'notes':[{'words':'a','size':0},{'words':' ','size':1}]", 0},
        {"<m title='hi' guns='laser' names='' lock=' '/>", "'guns':['laser'],'title':{'words':'hi'", 0},
        {"<m><names>a, b</names><names> c</names><rows><r>1 2</r><r/></rows></m>",
         "'rows':[[1,2],[]],'names':['a, b',' c']", 0},
        {"<m><wrapped><x/></wrapped><repeated/></m>", "'wrapped':[{'x':0,'y':0}],'repeated':[{'x':0,'y':0}]", 0},
        {"<m weathers='light rain , sun'><item _key='open sides'>left</item></m>",
         "'weathers':['light rain','sun'],'open sides':['left']", 0},
        {"<m editor='x'><spots><item x='1' _key='a'/></spots><__value><a/></__value></m>", "{'a':{'x':1,'y':0}}", 0},
    };
    CHECK_GOOD(map, NULL, cases);
    static const good_case rows[] = {{"<row>1 2</row>", "[1,2]", 0}};
    CHECK_GOOD(row, NULL, rows);
    static const good_case lone[] = {{"<n>-12</n>", "-12", 0}};
    CHECK_GOOD(int32_t, NULL, lone);
}

TEST(what_would_lose_data_is_refused)
{
    static const bad_case cases[] = {
        {"<s u8='1'><u8>2</u8></s>", DP_DUPLICATE_KEY, 11, "u8", "twice", 0},
        {"<s small='1'><small>2</small></s>", DP_DUPLICATE_KEY, 14, "small", "twice", 0},
        {"<s><scores a='1'><a>2</a></scores></s>", DP_DUPLICATE_KEY, 18, "scores.a", "twice", 0},
        {"<s><children>\n<percnet>1</percnet><u8>1</u8></children></s>", DP_UNKNOWN_KEY, 1001, "children[0]", "percent", 0},
        {"<s><points z='1'/></s>", DP_UNKNOWN_KEY, 12, "points", "\"z\"", 0},
        {"<s><u8 unit='m'>1</u8></s>", DP_UNKNOWN_KEY, 8, "u8", "unit", 0},
        {"<s>\n<u8/></s>", DP_BAD_VALUE, 1001, "u8", "", 0},
        {"<s u8='256'/>", DP_OUT_OF_RANGE, 8, "u8", "255", 0},
        {"<s><u8><b>1</b></u8></s>", DP_WRONG_TYPE, 8, "u8", "<b>", 0},
        {"<s><pos>1 2</pos></s>", DP_WRONG_TYPE, 9, "pos", "1 2", 0},
        {"<s><scores>1</scores></s>", DP_WRONG_TYPE, 12, "scores", "\"1\"", 0},
        {"<s><roles><escort/></roles></s>", DP_BAD_VALUE, 11, "roles", "flag", 0},
        {"<s><reals>1,5 2,5</reals></s>", DP_BAD_VALUE, 15, "reals", "mixes", 0},
        {"<s><reals>1,,2</reals></s>", DP_BAD_VALUE, 13, "reals", "comma", 0},
        {"<s><reals>1\n2\nx</reals></s>", DP_BAD_VALUE, 2001, "reals[2]", "x", 0},
        {"<s><small><a>1</a><b>2</b></small></s>", DP_BAD_VALUE, 19, "small", "<b>", 0},
        {"<s><small count='2'>1</small></s>", DP_BAD_VALUE, 4, "small", "count", 0},
        {"<s><small>1 2 3</small><small>4 5</small></s>", DP_TOO_LONG, 33, "small", "4", 0},
        {"<s><triple>1</triple><triple>2</triple></s>", DP_BAD_VALUE, 4, "triple", "exactly 3", 0},
    };
    CHECK_BAD(sample, cases);
    static const bad_case maps[] = {
        {"<m><layers><tils id='1'/></layers></m>", DP_WRONG_TYPE, 12, "layers[0]", "tiles", 0},
        {"<m><top id='1'/></m>", DP_MISSING, 4, "top", "_type", 0},
        {"<m><lock teeth='1'/></m>", DP_MISSING, 4, "lock.code", "required", 0},
        {"<m><title words='a'>b</title></m>", DP_DUPLICATE_KEY, 21, "title.words", "twice", 0},
        {"<m inner='1'/>", DP_UNSUPPORTED, 4, "inner", "opaque", 0},
    };
    CHECK_BAD(map, maps);
}

TEST(what_is_not_well_formed_is_located)
{
    static const bad_case cases[] = {
        {"<s>\n<u8>1</i8></s>", DP_BAD_SYNTAX, 1006, "u8", "</u8>", 0},
        {"<s><a_name_of_more_than_24_letters_1></a_name_of_more_than_24_letters_2></s>", DP_BAD_SYNTAX, 38, "", "mismatched", SKIP},
        {"<s><u8>1</u8>", DP_BAD_SYNTAX, 14, "", "cut off", AS_IT_IS},
        {"<s/><s/>", DP_BAD_SYNTAX, 5, "", "the end of the file", 0},
        {"<!-- a -->text", DP_BAD_SYNTAX, 11, "", "root", 0},
        {"<1/>", DP_BAD_SYNTAX, 2, "", "a name", 0},
        {"<s u8/>", DP_BAD_SYNTAX, 6, "", "'='", 0},
        {"<s u8=1/>", DP_BAD_SYNTAX, 7, "", "quotes", 0},
        {"<s u8='1'i8='1'/>", DP_BAD_SYNTAX, 10, "", "a space", 0},
        {"<s/ >", DP_BAD_SYNTAX, 4, "", "'>'", 0},
        {"<s a='' a=''/>", DP_DUPLICATE_KEY, 9, "", "\"a\"", SKIP},
        {"<s" NINE("a") NINE("b") " b9=''/>", DP_DUPLICATE_KEY, 112, "", "\"b9\"", SKIP},
        {"<s text='<'/>", DP_BAD_SYNTAX, 10, "text", "&lt;", 0},
        {"<s text='a & b'/>", DP_BAD_SYNTAX, 12, "text", "&amp;", 0},
        {"<!DOCTYPE s [<!ENTITY maker 'x'>]><s text='&maker;'/>", DP_BAD_SYNTAX, 44, "text", "&maker;", 0},
        {"<s text='&#0;'/>", DP_BAD_SYNTAX, 10, "text", "NUL", 0},
        {"<s text='&#x100000041;'/>", DP_BAD_SYNTAX, 10, "text", "reference", 0},
        {"<s text='\x01'/>", DP_BAD_SYNTAX, 10, "text", "control", 0},
        {"<s text='\xef\xbf\xbf'/>", DP_BAD_SYNTAX, 10, "text", "U+FFFF", 0},
        {"<s text='\xe9'/>", DP_BAD_ENCODING, 10, "text", "UTF-8", 0},
        {"<s><text>]]></text></s>", DP_BAD_SYNTAX, 10, "text", "]]&gt;", 0},
        {"<s><!-- a -- b --></s>", DP_BAD_SYNTAX, 13, "", "comment", 0},
        {"<s><?a=?></s>", DP_BAD_SYNTAX, 7, "", "?>", 0},
        {"<!----><?xml version='1.0'?><s/>", DP_BAD_SYNTAX, 8, "", "declaration", 0},
        {"<?xml encoding='UTF-8'?><s/>", DP_BAD_SYNTAX, 1, "", "version", 0},
        {"<?xml version='1 0'?><s/>", DP_BAD_SYNTAX, 17, "", "quote", 0},
        {"<?xml version='1.0' standalone='0'?><s/>", DP_BAD_SYNTAX, 33, "", "standalone", 0},
        {"<?xml version='1.0' encoding='KOI8-R'?><s text='\xc1'/>", DP_BAD_ENCODING, 31, "", "KOI8-R", 0},
        {"<?xml version='1.0' encoding='UTF-16'?><s/>", DP_BAD_ENCODING, 31, "", "not UTF-16", AS_IT_IS},
        {"<?xml version='1.0' encoding='US-ASCII'?><s text='é'/>", DP_BAD_ENCODING, 51, "text", "ASCII", 0},
        {"<!DOCTYPE s PUBLIC '{' 'b'><s/>", DP_BAD_SYNTAX, 21, "", "public", 0},
        {"<!DOCTYPE s SYSTEM a><s/>", DP_BAD_SYNTAX, 20, "", "quotes", 0},
        {"<!DOCTYPE s [text]><s/>", DP_BAD_SYNTAX, 14, "", "DOCTYPE", 0},
        {"<!DOCTYPE s [<!ELEMENT s ANY]><s/>", DP_BAD_SYNTAX, 29, "", "'>'", 0},
        {"<!DOCTYPE s s><s/>", DP_BAD_SYNTAX, 13, "", "DOCTYPE", 0},
    };
    CHECK_BAD(sample, cases);
}

RUN_TESTS(CASE(scalars_are_attributes_or_elements), CASE(the_prolog_is_skipped),
          CASE(lists_are_wrapped_repeated_or_text), CASE(every_other_kind_reads),
          CASE(what_would_lose_data_is_refused), CASE(what_is_not_well_formed_is_located))
// clang-format on
