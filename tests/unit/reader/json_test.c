#include "cases.h"

// clang-format off
TEST(scalars_are_exact)
{
    static const good_case cases[] = {
        {"{}", "'percent':50,'max-speed':0,'label':'','text':'','hull':'corvette','roles':[]", 0},
        {"{'i64':-9223372036854775808,'u64':18446744073709551615}",
         "'i64':-9223372036854775808,'u64':18446744073709551615", STRICT},
        {"{'i8':127,'u8':255,'i16':-32768,'u16':65535,'i32':2147483647,'u32':2147483656}",
         "'i8':127,'u8':255,'i16':-32768,'u16':65535,'i32':2147483647,'u32':2147483656", STRICT},
        {"{'i64':9223372036854775807,'u64':7}", "'i64':9223372036854775807,'u64':7", 0},
        {"{'f32':0.1,'f64':1.7976931348623157e308}", "'f32':0.1,'f64':1.7976931348623157e308", 0},
        {"{'f32':-0.0,'f64':-2.5,'fix':0.1}", "'f32':-0.0,'f64':-2.5,'fix':0.1", STRICT},
        {"{'floats':[262.666666666667,16777217,1E+2]}", "'floats':[262.66666,16777216,100]", 0},
        {"{'flag':true,'fix':-1.25}", "{'flag':true", STRICT},
        {"{'flag':false}", "{'flag':false", STRICT},
        {"{'top_speed':310,'percent':100}", "'percent':100,'max-speed':310", STRICT},
        {"{'colour':'#3b97d3'}", "'colour':'#3b97d3'", STRICT},
        {"{'hull':'battleship','roles':['escort',8]}", "'hull':'battleship','roles':['escort',8]", STRICT},
        {"{'hull':7,'roles':3}", "'hull':7,'roles':['command','missile']", STRICT},
        {"{'label':'123456789012345','text':''}", "'label':'123456789012345','text':''", 0},
        {"{'text':'\\ud83d\\ude80 \\u00E9 \\/ \\\\ \\n Zoë €'}", "'text':'🚀 é / \\\\ \\n Zoë €'", STRICT},
        {"{'text':'a string that is longer than any stride, and then some more'}",
         "'a string that is longer than any stride, and then some more'", 0},
    };
    CHECK_GOOD(sample, NULL, cases);
}

TEST(files_as_people_save_them_load)
{
    static const good_case cases[] = {
        {"\xef\xbb\xbf{\r\n\t'u8' : 7\r\n}\r\n", "'u8':7", 0},
        {"// ships\r{'small':[/**/1 , 2,], /* * / */ 'u8':/*é*/3 // x\n,} //", "'small':[1,2]", 0},
        {"{'Hull':'CRUISER','ROLES':['Escort',null],'flag':True}", "'hull':'cruiser','roles':['escort']", 0},
        {"{'u8':'010','i16':12.0,'u16':1e3}", "'u8':10,'i16':12,'u16':1000", 0},
        {"{'flag':1}", "{'flag':true", 0},
        {"{'\\u00758':7}", "'u8':7", STRICT},
        {"{'small':4,'points':{'x':1}}", "'small':[4],'floats':[],'reals':[],'points':[{'x':1,'y':0}]", 0},
        {"{'roles':'missile | command, escort'}", "'roles':['command','missile','escort']", 0},
        {"{'percent':null,'pos':NULL}", "'percent':50", 0},
        {"{'children':[null]}", "'children':[{'flag':false", 0},
        {"{'extra':{'a':[1,{'b':'}\\u0000'},[]]},'u8':2}", "'u8':2", SKIP},
        {"{\n                                        'u8':\n 2}", "'u8':2", 0},
    };
    CHECK_GOOD(sample, NULL, cases);
}

TEST(collections_nest)
{
    static const good_case cases[] = {
        {"{'triple':[1,-2,3],'small':[1,2,3,4]}", "'triple':[1,-2,3],'small':[1,2,3,4]", STRICT},
        {"{'scores':{'idle 0.png':1,'_type':2,'':3,'A':4,'a':null}}",
         "'scores':{'idle 0.png':1,'_type':2,'':3,'A':4,'a':0}", 0},
        {"{'children':[{'reals':[1,2],'text':'a'},{'reals':[3]}],'reals':[4]}",
         "'reals':[3],'points':[],'scores':{},'children':[]}]}", 0},
        {"{'children':[{'percent':1},{}]}", "'children':[]},{'flag':false,'i8':0,'u8':0,'i16':0,"
         "'u16':0,'i32':0,'u32':0,'i64':0,'u64':0,'f32':0,'f64':0,'fix':0,'percent':50", 0},
        {"{'points':[{'y':1,'x':2},{'y':3},{}]}", "[{'x':2,'y':1},{'x':0,'y':3},{'x':0,'y':0}]", 0},
    };
    CHECK_GOOD(sample, NULL, cases);
}

TEST(every_other_kind_reads)
{
    static const good_case cases[] = {
        {"{'layers':[{'id':1,'data':{'items':[4,5]},'type':'tiles'},null,{'type':'decor'}]}",
         "[{'type':'tiles','id':1,'data':{'encoding':'','items':[4,5]}},null,{'type':'decor'", 0},
        {"{'top':{'type':'x','_TYPE':'Decor'}}", "'top':{'_type':'decor','id':0,'type':'x','depth':3}", 0},
        {"{'gun':'laser','guns':[null,'l\\u0061ser'],'top':null}", "'gun':'laser','guns':[null,'laser']", STRICT},
        {"{'spots':{'abc':{'y':1},'b':{}}}", "'spots':{'abc':{'x':0,'y':1},'b':{'x':0,'y':0}}", 0},
        {"{'rows':[[1,2],[],3],'names':['a','','b']}", "'rows':[[1,2],[],[3]],'names':['a','','b']", 0},
        {"{'open sides':['right'],'tilt':-5,'zoom':2}", "'open sides':['right'],'tilt':-5,'zoom':2", 0},
        {"{'editor':{'a':1},'__value':[],'editor':2,'tilt':5}", "'tilt':5", STRICT},
        {"{'keys':[{'code':1}],'weathers':['light rain','sun']}", "'weathers':['light rain','sun']", 0},
    };
    CHECK_GOOD(map, NULL, cases);
    static const good_case rows[] = {{"[1,2,3]", "[1,2,3]", 0}, {"5", "[5]", 0}};
    CHECK_GOOD(row, NULL, rows);
    static const good_case lone[] = {{" -12", "-12", 0}};
    CHECK_GOOD(int32_t, NULL, lone);
    static const good_case wides[] = {{"{'k55':1,'k03':2,'k54':3}", "'k54':3,'k55':1", 0}};
    CHECK_GOOD(wide, NULL, wides);
}

TEST(objects_and_dictionaries_merge_and_lists_replace)
{
    static const good_case samples[] = {
        {"{'pos':{'y':5},'small':[9]}", "'pos':{'x':1,'y':5},'triple':[0,0,0],'small':[9]", 0},
        {"{'scores':{'c':3,'a':4,'b':null}}", "'scores':{'a':4,'b':2,'c':3}", 0},
        {"{'points':[{'y':1}],'reals':null}", "'reals':[7],'points':[{'x':0,'y':1}]", 0},
        {"{'reals':[],'roles':['escort']}", "'roles':['escort']", 0},
    };
    CHECK_GOOD(sample, "{'pos':{'x':1},'small':[1,2],'scores':{'a':1,'b':2},'points':[{'x':1}],"
               "'reals':[7],'roles':1}", samples);
    static const good_case maps[] = {
        {"{'top':{'depth':1},'gun':null}", "{'_type':'decor','id':9,'type':'','depth':1},'gun':null", 0},
        {"{'top':{'_type':null}}", "'top':{'_type':'decor','id':9", 0},
        {"{'top':{'_type':'tiles'}}", "'top':{'_type':'tiles','id':0", 0},
        {"{'spots':{'a':{'y':2}}}", "'spots':{'a':{'x':1,'y':2}}", 0},
    };
    CHECK_GOOD(map, "{'top':{'_type':'decor','id':9},'gun':'laser','spots':{'a':{'x':1}}}", maps);
}

TEST(what_would_lose_data_is_refused)
{
    static const bad_case cases[] = {
        {"{\n'children': [\n{'percnet': 1}]}", DP_UNKNOWN_KEY, 2002, "children[0]", "\"percent\"", 0},
        {"{'u8':1,\r\n'u8':2}", DP_DUPLICATE_KEY, 1001, "u8", "twice", 0},
        {"{'max-speed':1,\r'TOP_speed':2}", DP_DUPLICATE_KEY, 1001, "max-speed", "TOP_speed", 0},
        {"{'scores':{'a b':1,'c':2,'a b':3}}", DP_DUPLICATE_KEY, 26, "scores[\"a b\"]", "twice", 0},
        {"{'text':'é€','u8':256}", DP_OUT_OF_RANGE, 19, "u8", "255", 0},
        {"{'i8':128}", DP_OUT_OF_RANGE, 7, "i8", "127", 0},
        {"{'u32':-1}", DP_OUT_OF_RANGE, 8, "u32", "-1", 0},
        {"{'i64':9223372036854775808}", DP_OUT_OF_RANGE, 8, "i64", "", 0},
        {"{'percent':101}", DP_OUT_OF_RANGE, 12, "percent", "100", 0},
        {"{'flag':2}", DP_OUT_OF_RANGE, 9, "flag", "", 0},
        {"{'f32':1e39}", DP_OUT_OF_RANGE, 8, "f32", "1e39", 0},
        {"{'i32':1.9}", DP_BAD_VALUE, 8, "i32", "1.9", 0},
        {"{'f32':'1,5'}", DP_BAD_VALUE, 8, "f32", "1,5", 0},
        {"{'f32':1,5}", DP_BAD_SYNTAX, 10, "f32", "point", 0},
        {"{'label':'1234567890123456'}", DP_TOO_LONG, 10, "label", "15", 0},
        {"{'small':[1,2,3,4,5]}", DP_TOO_LONG, 19, "small", "4", 0},
        {"{'triple':[1,2]}", DP_BAD_VALUE, 11, "triple", "exactly 3", 0},
        {"{'triple':[1,2,3,4]}", DP_TOO_LONG, 18, "triple", "exactly 3", 0},
        {"{'triple':1}", DP_WRONG_TYPE, 11, "triple", "3 items", 0},
        {"{'reals':[1,2,true]}", DP_WRONG_TYPE, 15, "reals[2]", "found true", 0},
        {"{'hull':'cruser'}", DP_BAD_VALUE, 9, "hull", "cruiser", 0},
        {"{'roles':['escort',[]]}", DP_WRONG_TYPE, 20, "roles", "name of a flag", 0},
        {"{'colour':'blue'}", DP_BAD_VALUE, 11, "colour", "blue", 0},
        {"{'text':12}", DP_WRONG_TYPE, 9, "text", "found 12", 0},
        {"{'text':{}}", DP_WRONG_TYPE, 9, "text", "found an object", 0},
        {"{'pos':'1 2'}", DP_WRONG_TYPE, 8, "pos", "\"1 2\"", 0},
        {"{'scores':[]}", DP_WRONG_TYPE, 11, "scores", "found a list", 0},
        {"{'text':'a\\u0000'}", DP_BAD_VALUE, 9, "text", "NUL", 0},
        {"{'scores':{'\\u0000':1}}", DP_BAD_VALUE, 12, "scores", "NUL", 0},
    };
    CHECK_BAD(sample, cases);
    static const bad_case maps[] = {
        {"{'top':{'id':1}}", DP_MISSING, 8, "top", "\"_type\"", 0},
        {"{'top':{'_type':'tils'}}", DP_WRONG_TYPE, 17, "top", "tiles", 0},
        {"{'top':{'_type':'layer'}}", DP_WRONG_TYPE, 17, "top", "abstract", 0},
        {"{'top':{'_type':1}}", DP_WRONG_TYPE, 17, "top", "found 1", 0},
        {"{'top':{'_type':'tiles','_type':'tiles'}}", DP_DUPLICATE_KEY, 25, "top", "_type", 0},
        {"{'guns':['lazer']}", DP_NOT_FOUND, 10, "guns[0]", "weapon named \"lazer\"", 0},
        {"{'gun':'laser\\u0000'}", DP_BAD_VALUE, 8, "gun", "NUL", 0},
        {"{'lock':{'teeth':1}}", DP_MISSING, 9, "lock.code", "required", 0},
        {"{'keys':[{'code':1},{'code':null}]}", DP_MISSING, 29, "keys[1].code", "null", 0},
        {"{'keys':[{'code':1},{'code':1},{}]}", DP_TOO_LONG, 32, "keys", "2", 0},
        {"{'spots':{'abcd':{}}}", DP_TOO_LONG, 11, "spots", "3", 0},
        {"{'spots':{'a':{},'b':{},'c':{}}}", DP_TOO_LONG, 25, "spots", "2", 0},
        {"{'open sides':[]}", DP_BAD_VALUE, 16, "[\"open sides\"]", "", 0},
        {"{'tilt':6}", DP_OUT_OF_RANGE, 9, "tilt", "5", 0},
        {"{'zoom':0.25}", DP_OUT_OF_RANGE, 9, "zoom", "0.5", 0},
        {"{'inner':1}", DP_UNSUPPORTED, 10, "inner", "opaque", 0},
    };
    CHECK_BAD(map, maps);
    static const bad_case wides[] = {{"{'k54':1,'k54':2}", DP_DUPLICATE_KEY, 10, "k54", "twice", 0}};
    CHECK_BAD(wide, wides);
}

TEST(bad_syntax_is_located)
{
    static const bad_case cases[] = {
        {"", DP_BAD_SYNTAX, 1, "", "empty", 0},
        {"\n/**/", DP_BAD_SYNTAX, 1, "", "empty", 0},
        {"{'u8':1\n'i8':2}", DP_BAD_SYNTAX, 1001, "", "a comma or '}'", 0},
        {"{'small':[1 2]}", DP_BAD_SYNTAX, 13, "small", "a comma or ']'", 0},
        {"{'u8':1 2}", DP_BAD_SYNTAX, 9, "", "a comma or '}'", 0},
        {"{'small':[1}", DP_BAD_SYNTAX, 12, "small", "a comma or ']'", 0},
        {"{'small':[,1]}", DP_BAD_SYNTAX, 11, "small[0]", "a value", 0},
        {"{,'u8':1}", DP_BAD_SYNTAX, 2, "", "a key", 0},
        {"{u8:1}", DP_BAD_SYNTAX, 2, "", "double quotes", 0},
        {"{'u8' 1}", DP_BAD_SYNTAX, 7, "", "':'", 0},
        {"{'u8':12x}", DP_BAD_SYNTAX, 7, "u8", "12x", 0},
        {"{'u8':01}", DP_BAD_SYNTAX, 7, "u8", "01", 0},
        {"{'f32':1.}", DP_BAD_SYNTAX, 8, "f32", "1.", 0},
        {"{'f32':-}", DP_BAD_SYNTAX, 8, "f32", "-0.5", 0},
        {"{'f32':1e+}", DP_BAD_SYNTAX, 8, "f32", "1e+", 0},
        {"{'f32':NaN}", DP_BAD_SYNTAX, 8, "f32", "finite", 0},
        {"{'flag':truer}", DP_BAD_SYNTAX, 9, "flag", "truer", 0},
        {"{'flag':valse}", DP_BAD_SYNTAX, 9, "flag", "valse", 0},
        {"{'text':'abc", DP_BAD_SYNTAX, 13, "text", "cut off", AS_IT_IS},
        {"{'text':'a\nb'}", DP_BAD_SYNTAX, 11, "text", "a line end", 0},
        {"{'text':'a\tb'}", DP_BAD_SYNTAX, 11, "text", "a tab", 0},
        {"{'text':'C:\\data'}", DP_BAD_SYNTAX, 13, "text", "backslash", 0},
        {"{'text':'\\u12g4'}", DP_BAD_SYNTAX, 14, "text", "hexadecimal", 0},
        {"{'text':'\\ud83d!'}", DP_BAD_ENCODING, 10, "text", "surrogate", 0},
        {"{'text':'caf\xe9'}", DP_BAD_ENCODING, 13, "text", "UTF-8", 0},
        {"{'text':'\xe2\x82", DP_BAD_ENCODING, 10, "text", "UTF-8", AS_IT_IS},
        {"{\xff}", DP_BAD_SYNTAX, 2, "", "UTF-8", 0},
        {"{\xc2\xa0}", DP_BAD_SYNTAX, 2, "", "no-break space", 0},
        {"{\x01}", DP_BAD_SYNTAX, 2, "", "control character", 0},
        {"{} /* open", DP_BAD_SYNTAX, 4, "", "cut off", 0},
        {"{} / 2", DP_BAD_SYNTAX, 4, "", "comment", 0},
        {"{'u8':1}{}", DP_BAD_SYNTAX, 9, "", "the end of the file", 0},
        {"{'x':[1 2]}", DP_BAD_SYNTAX, 9, "", "comma", SKIP},
    };
    CHECK_BAD(sample, cases);
}

TEST(strict_reading_forgives_nothing)
{
    static const bad_case cases[] = {
        {"{} // x", DP_BAD_SYNTAX, 4, "", "comments", STRICT},
        {"{'u8':1,}", DP_BAD_SYNTAX, 9, "", "trailing comma", STRICT},
        {"{'small':[1,]}", DP_BAD_SYNTAX, 13, "small", "trailing comma", STRICT},
        {"\xef\xbb\xbf{}", DP_BAD_ENCODING, 1, "", "byte order mark", STRICT},
        {"{'U8':1}", DP_UNKNOWN_KEY, 2, "", "\"u8\"", STRICT},
        {"{'flag':True}", DP_BAD_SYNTAX, 9, "flag", "True", STRICT},
        {"{'flag':1}", DP_BAD_VALUE, 9, "flag", "", STRICT},
        {"{'hull':'Cruiser'}", DP_BAD_VALUE, 9, "hull", "cruiser", STRICT},
        {"{'u8':'12'}", DP_WRONG_TYPE, 7, "u8", "\"12\"", STRICT},
        {"{'u8':12.0}", DP_BAD_VALUE, 7, "u8", "12.0", STRICT},
        {"{'u8':null}", DP_WRONG_TYPE, 7, "u8", "null", STRICT},
        {"{'small':4}", DP_WRONG_TYPE, 10, "small", "list", STRICT},
        {"{'roles':[null]}", DP_WRONG_TYPE, 11, "roles", "name of a flag", STRICT},
    };
    CHECK_BAD(sample, cases);
}

RUN_TESTS(CASE(scalars_are_exact), CASE(files_as_people_save_them_load), CASE(collections_nest),
          CASE(every_other_kind_reads), CASE(objects_and_dictionaries_merge_and_lists_replace),
          CASE(what_would_lose_data_is_refused), CASE(bad_syntax_is_located),
          CASE(strict_reading_forgives_nothing))
// clang-format on
