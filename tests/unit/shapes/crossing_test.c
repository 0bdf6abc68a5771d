/* Every shape, as a row of one table, through every feature. */
#include <dataport/facts.h>
#include <dataport/save.h>

#include "gear.h"
#include "test.h"

/* Texts have ' for ", and are values of the field `key`. */
typedef struct row {
    const char *key;
    const char *initial;
    const char *given; /* in JSON, */
    const char *xml;   /* as the inside of an element, */
    const char *cell;  /* and in a table */
    const char *first; /* what each of those gives */
    const char *change;
    const char *merged; /* `change` over `first` */
    const char *alone;  /* and over the defaults */
    const char *bad;
    /* A scalar inside `first`, a text for it, and the result. */
    const char *path, *text, *tweaked;
    /* For a number there: what `_add` takes, to give the same result. */
    const char *added;
} row;

// clang-format off
static const row rows[] = {
    {"spell", "{'kind':'none','chance':0}",
     "{'amount':4,'chance':2,'kind':'heal'}", "<spell amount='4' chance='2'><kind>heal</kind></spell>",
     "'{''amount'':4,''chance'':2,''kind'':''heal''}'", "{'kind':'heal','chance':2,'amount':4}",
     "{'kind':'say','line':'hi'}", "{'kind':'say','chance':2,'line':'hi'}",
     "{'kind':'say','chance':0,'line':'hi'}", "{'kind':'heal','line':'hi'}",
     "spell.amount", "6", "{'kind':'heal','chance':2,'amount':6}", "{'amount':2}"},
    {"spell", "{'kind':'none','chance':0}",
     "{'kind':'say','line':'yo'}", "<spell xsi:type='a:say' line='yo'/>",
     "'{''kind'':''say'',''line'':''yo''}'", "{'kind':'say','chance':0,'line':'yo'}",
     "{'stops':[[1,2]],'kind':'walk'}", "{'kind':'walk','chance':0,'stops':[[1,2]],'speed':2}",
     "{'kind':'walk','chance':0,'stops':[[1,2]],'speed':2}", "{'kind':9}",
     "spell.kind", "heal", "{'kind':'heal','chance':0,'amount':10}", NULL},
    {"sort", "'trinket'", "'blade','edge':7", "<edge>7</edge><sort>blade</sort>", "blade", "'blade'",
     "'scroll'", "'scroll'", "'scroll'", "'scroll','edge':1", "sort", "scroll", "'scroll'", NULL},
    {"wear", "null", "0", "<wear>0</wear>", "0", "0", "null", "null", "null", "101",
     "wear", "7", "7", "7"},
    {"grip", "null", "{'x':1}", "<grip x='1'/>", "1", "[1,9]", "{'y':2}", "[1,2]", "[8,2]", "[1,2,3]",
     "grip.y", "4", "[1,4]", "{'y':-5}"},
    {"charges", "null", "[1,2]", "<charges>1 2</charges>", "1|2", "[1,2]", "[]", "[]", "[]", "[256]",
     "charges[1]", "5", "[1,5]", NULL},
    {"tier", "0", "7", "<tier>7</tier>", "7", "7", "2", "2", "2", "8", "tier", "5", "5", "-2"},
    {"bias", "0", "-8", "<bias>-8</bias>", "-8", "-8", "7", "7", "7", "-9", "bias", "-1", "-1", "7"},
    {"is_cursed", "false", "true", "<is_cursed>true</is_cursed>", "TRUE", "true", "false", "false",
     "false", "2", "is_cursed", "false", "false", NULL},
    {"value", "300", "8191", "<value>8191</value>", "8191", "8191", "4097", "4097", "4097", "8192",
     "value", "258", "258", "-7933"},
    {"school", "'fire'", "'ice'", "<school>ice</school>", "ice", "'ice'", "0", "'fire'", "'fire'", "3",
     "school", "fire", "'fire'", NULL},
    {"size", "'small'", "-3", "<size>tiny</size>", "tiny", "'tiny'", "'large'", "'large'", "'large'", "0",
     "size", "large", "'large'", NULL},
    {"resist", "{'fire':0,'ice':0}", "[1,-2]", "<resist ice='-2' fire='1'/>", "1|-2",
     "{'fire':1,'ice':-2}", "{'ICE':5}", "{'fire':1,'ice':5}", "{'fire':0,'ice':5}", "{'water':1}",
     "resist.ice", "3", "{'fire':1,'ice':3}", "{'ice':5}"},
    {"hands", "{'left':[0,0],'the right':[0,0]}", "{'the right':[1,2]}",
     "<hands><item _key='the right'>1,2</item></hands>", "'{''the right'':[1,2]}'",
     "{'left':[0,0],'the right':[1,2]}", "{'the right':{'y':3}}", "{'left':[0,0],'the right':[1,3]}",
     "{'left':[0,0],'the right':[0,3]}", "{'neither':[1,1]}",
     "hands.left.x", "4", "{'left':[4,0],'the right':[1,2]}", "{'left':{'x':4}}"},
    {"cell", "[0,0]", "[4,-2]", "<cell>4 -2</cell>", "'4,-2'", "[4,-2]", "[7]", "[7,0]", "[7,0]",
     "[1,2,3]", "cell.y", "1", "[4,1]", "{'y':3}"},
    {"origin", "[8,9]", "[1]", "<origin>1</origin>", "1", "[1,9]", "{'y':0}", "[1,0]", "[8,0]", "true",
     "origin.x", "2", "[2,9]", "{'x':1}"},
    {"route", "[]", "[[0,1],{'x':4,'y':-2}]", "<route>0,1 4, -2</route>", "'0,1 4,-2'",
     "[[0,1],[4,-2]]", "[[5]]", "[[5,0]]", "[[5,0]]", "[1,2]", "route[1].x", "6", "[[0,1],[6,-2]]", NULL},
    {"costs", "[]", "[['r&d',2],'twig']", "<costs>r&amp;d,2 twig</costs>", "'r&d,2 twig'",
     "[['r&d',2],['twig',1]]", "'old nail, bent'", "[['old nail, bent',1]]", "[['old nail, bent',1]]",
     "[['a',1,1]]", "costs[1].what", "ore", "[['r&d',2],['ore',1]]", NULL},
    {"sound", "{'file':'click','volume':5}", "{'file':'zap','volume':9}", "<sound volume='9'>zap</sound>",
     "'{''file'':''zap'',''volume'':9}'", "{'file':'zap','volume':9}", "'hum'",
     "{'file':'hum','volume':9}", "{'file':'hum','volume':5}", "['hum']",
     "sound.volume", "1", "{'file':'zap','volume':1}", "{'volume':-8}"},
    {"heights", "''", "[1,-2,258]", "<heights>AQD+\n /wIB</heights>", "AQD+/wIB", "'AQD+/wIB'",
     "'5, 6'", "'BQAGAA=='", "'BQAGAA=='", "'AQD+'", "heights[0]", "3", "'AwD+/wIB'", NULL},
    {"masks", "'AAAAAAAAAAA='", "[1,2147483898]", "<masks>1,2147483898</masks>", "AQAAAPoAAIA=",
     "'AQAAAPoAAIA='", "'AgAAAAMAAAA'", "'AgAAAAMAAAA='", "'AgAAAAMAAAA='", "'AQAAAA=='",
     "masks[1]", "0", "'AQAAAAAAAAA='", NULL},
    {"extra", "null", "{ 'a': [1.50, 0xfF, TRUE, '\\u00e9\\n'], 'b': {} }",
     "<extra>{ 'a': [1.50, 255, true, '\\u00e9\\n'], 'b': {} }</extra>",
     "'{''a'': [1.50, 255, true, ''\\u00e9\\n''], ''b'': {}}'", "{'a':[1.50,255,true,'\xc3\xa9\\n'],'b':{}}",
     "{'c':16}", "{'c':16}", "{'c':16}", "[0x12345678123456789]", "extra", "{oops", "'{oops'", NULL},
    {"note", "null", "'1 up'", "<note>1 up</note>", "1 up", "'1 up'", "null", "null", "null",
     "[1,2,3,4,5,6,7,8]", "note", "[ 1 ]", "[1]", NULL},
    {"tint", "[255,191,0]", "[1,2,3]", "<tint>1 2 3</tint>", "1|2|3", "[1,2,3]", "[4,5,6]", "[4,5,6]",
     "[4,5,6]", "[1]", "tint[2]", "9", "[1,2,9]", NULL},
    {"decals", "[]", "[{'width':2},{'new':[1],'is':'glow'},{'is':'decal'}]",
     "<decals><item width='2'/><glow new='1'/><decal/></decals>",
     "'[{''width'':2},{''is'':''glow''},{''is'':''decal''}]'",
     "[{'is':'stripe','layer':0,'width':2},{'is':'decal','layer':0}]", "[{'is':'glow'}]", "[]", "[]",
     "[{'depth':1}]", "decals[0].width", "4",
     "[{'is':'stripe','layer':0,'width':4},{'is':'decal','layer':0}]", NULL},
};

DP_FAMILY(gears, DP_POOLED(gear, 3));
// clang-format on

#define EACH_ROW for (at = rows; at < rows + COUNT_OF(rows); at++)
#define WORD sizeof(void *)

static DP_MANAGER(ports, 6, 0);
static DP_LIBRARY(library, &ports, &gears);
static DP_PACK(mod, 160 * WORD);
static DP_ARENA(arena, 560 * WORD);
static DP_CONSOLE(console, 160, 400 * WORD, DP_ALL_COMMANDS, dp_tuning_commands);
static DP_PACK(pack, 200 * WORD);
static const dp_format *const formats[] = {&dp_csv, &dp_xml, &dp_json, NULL};
static const row *at;
static dp_error error;
static gear value, again;
static char text[1100], reply[256];
static size_t reply_length;

/* Puts each part where the form has a %, and " for '. */
static const char *fill(char *into, const char *form, const char *const *parts)
{
    char *to = into;
    for (; *form; form++) {
        size_t length = *form == '%' ? strlen(*parts) : 1;
        memcpy(to, *form == '%' ? *parts++ : form, length);
        for (; length > 0; length--, to++)
            *to = (char)(*to == '\'' ? '"' : *to);
    }
    *to = '\0';
    return into;
}
#define TEXT(form, ...) fill(text, form, (const char *const[]){__VA_ARGS__})

static void check(dp_status status, int line)
{
#if DP_CONFIG_MESSAGES
    if (status != DP_OK)
        assert_string_equal(TEXT("%: %: %", at->key, error.path, error.cause), "");
#endif
    assert_int_equal(status ? line : 0, 0);
}
#define CHECK(call) check(call, __LINE__)

static dp_property field_of(const gear *object)
{
    return dp_property_by_key(DP_PROPERTY(gear, object), at->key);
}

static const char *shown(const gear *object)
{
    CHECK(dp_write_json(field_of(object), reply, sizeof reply, NULL,
                        &(dp_write_options){.compact = true}, &error));
    return reply;
}
#define assert_holds(object, expected) assert_string_equal(shown(object), TEXT("%", expected))

static dp_status read_over(gear *object, const char *source_text, bool from_defaults)
{
    dp_source source = dp_source_from_text("text", source_text);
    return dp_read(DP_PROPERTY(gear, object), &source, &arena,
                   &(dp_read_options){.from_defaults = from_defaults}, &error);
}

static void read_first(void)
{
    dp_arena_clear(&arena);
    CHECK(read_over(&value, TEXT("{'%':%}", at->key, at->given), true));
}

static dp_status mount(dp_pack *into, const char *name, const char *source_text)
{
    dp_source source = dp_source_from_text(name, source_text);
    dp_arena_clear(&arena);
    return dp_mount_as(formats, &library, into, &source, 1, &(dp_mount_options){.scratch = &arena},
                       &error);
}

static void mount_first(const char *more)
{
    CHECK(mount(&pack, "base", TEXT("{'a':{'_type':'gear','%':%}%}", at->key, at->given, more)));
}

static const gear *defined(const char *name)
{
    const gear *found = NULL;
    assert_ok(dp_library_find(&library, name, gear, &found));
    return found;
}

static bool collect(void *context, const char *bytes, size_t count)
{
    size_t size = context == text ? sizeof text : sizeof reply;
    assert_in_range(reply_length + count, 0, size - 1);
    memcpy((char *)context + reply_length, bytes, count);
    ((char *)context)[reply_length += count] = '\0';
    return true;
}

static void start_console(bool is_terminal)
{
    reply_length = 0;
    dp_console_start(&console, &ports, (dp_sink){collect, reply},
                     &(dp_console_options){.library = &library, .is_terminal = is_terminal});
}

static const char *type_in(const char *typed)
{
    reply[reply_length = 0] = '\0';
    dp_console_feed(&console, typed, strlen(typed));
    return reply;
}

/* Only the row's own field may differ from the defaults. */
static void assert_rest_is_initial(const gear *object)
{
    const row *own = at;
    EACH_ROW
    {
        if (strlen(at->key) != strlen(own->key) || !text_contains(at->key, own->key))
            assert_holds(object, at->initial);
    }
    at = own;
}

static bool read_piece(void *context, size_t offset, void *into, size_t count)
{
    memcpy(into, (const char *)context + offset, count);
    return true;
}

TEST(each_format_reads_it)
{
    EACH_ROW
    {
        read_first();
        assert_holds(&value, at->first);
        assert_rest_is_initial(&value);
        CHECK(dp_property_check(DP_PROPERTY(gear, &value), &error));
        CHECK(read_over(&value, TEXT("{'%':%}", at->key, at->change), false));
        assert_holds(&value, at->merged);
        CHECK(read_over(&value, TEXT("{'%':%}", at->key, at->change), true));
        assert_holds(&value, at->alone);
        CHECK(read_over(&value, TEXT("<gear>%</gear>", at->xml), true));
        assert_holds(&value, at->first);
        CHECK(mount(&pack, "a.csv", TEXT("_name,_type,%\na,gear,%\n", at->key, at->cell)));
        assert_holds(defined("a"), at->first);
        CHECK(dp_unmount(&library, &pack, &error));
    }
}

TEST(it_reads_in_pieces_and_strictly)
{
    EACH_ROW
    {
        for (int form = 0; form < 3; form++) {
            dp_arena_clear(&arena);
            const char *whole = form == 2 ? TEXT("<gear>%</gear>", at->xml)
                                          : TEXT("{'%':%}", at->key, form ? at->given : at->first);
            dp_source source = {"pieces", NULL, strlen(whole), read_piece, text, 16};
            dp_read_options options = {.strict = form == 0, .from_defaults = true};
            CHECK(dp_read(DP_PROPERTY(gear, &value), &source, &arena, &options, &error));
            assert_holds(&value, at->first);
        }
    }
}

TEST(a_bad_value_is_named_and_changes_nothing)
{
    EACH_ROW
    {
        read_first();
        memcpy(&again, &value, sizeof value);
        size_t used = dp_arena_usage(&arena).used;
        assert_true(read_over(&value, TEXT("{'%':%}", at->key, at->bad), false) != DP_OK);
#if DP_CONFIG_MESSAGES
        if (!text_contains(at->bad, "edge"))
            assert_contains(error.path, at->key);
#endif
        assert_memory_equal(&again, &value, sizeof value);
        assert_int_equal(dp_arena_usage(&arena).used, used);
    }
}

TEST(each_format_gives_it_back)
{
    static const dp_format *const written[] = {&dp_json, &dp_xml, &dp_cbor};
    EACH_ROW
    {
        for (size_t form = 0; form < 2 * COUNT_OF(written); form++) {
            read_first();
            if (form % 2)
                CHECK(read_over(&value, TEXT("{'%':%}", at->key, at->change), false));
            reply_length = 0;
            CHECK(dp_write_as(written[form / 2], DP_PROPERTY(gear, &value),
                              (dp_sink){collect, text}, &(dp_write_options){.compact = true},
                              &error));
            dp_source source = {.name = "again", .bytes = text, .size = reply_length};
            CHECK(dp_read_as((const dp_format *const[]){written[form / 2], NULL},
                             DP_PROPERTY(gear, &again), &source, &arena,
                             &(dp_read_options){.from_defaults = true}, &error));
            assert_holds(&again, form % 2 ? at->merged : at->first);
            assert_rest_is_initial(&again);
        }
    }
}

TEST(children_and_patches_merge_it)
{
    EACH_ROW
    {
        mount_first(fill(reply, ",'b':{'_extends':'a','%':%},'c':{'_extends':'a'}",
                         (const char *const[]){at->key, at->change}));
        assert_holds(defined("a"), at->first);
        assert_holds(defined("b"), at->merged);
        assert_holds(defined("c"), at->first);
        CHECK(dp_unmount(&library, &pack, &error));
    }
}

static void check_patch(const char *form, const char *given, const char *expected)
{
    CHECK(mount(&mod, "mod", TEXT(form, at->key, given)));
    assert_holds(defined("a"), expected);
    assert_rest_is_initial(defined("a"));
    CHECK(dp_unmount(&library, &mod, &error));
    assert_holds(defined("a"), at->first);
}

TEST(a_later_pack_patches_it_with_directives)
{
    EACH_ROW
    {
        mount_first("");
        check_patch("{'a':{'_patch':true,'%':%}}", at->change, at->merged);
        check_patch("{'a':{'_patch':true,'_replace':{'%':%}}}", at->change, at->alone);
        if (at->added)
            check_patch("{'a':{'_patch':true,'_add':{'%':%}}}", at->added, at->tweaked);
        CHECK(dp_unmount(&library, &pack, &error));
    }
}

TEST(properties_set_copy_and_reset_it)
{
    EACH_ROW
    {
        read_first();
        CHECK(dp_pack_add(&library, &pack, "copy", gear, &value, &error));
        dp_property leaf;
        CHECK(dp_property_find(DP_PROPERTY(gear, &value), at->path, &leaf, &error));
        CHECK(dp_property_set_text(leaf, at->text, &arena, &error));
        assert_holds(&value, at->tweaked);
        assert_holds(defined("copy"), at->first);
        CHECK(dp_unmount(&library, &pack, &error));

        CHECK(read_over(&value, TEXT("{'wear':1,'tier':6,'%':%}", "school", "1"), false));
        CHECK(dp_property_reset(dp_property_by_key(DP_PROPERTY(gear, &value), at->key), &error));
        assert_holds(&value, at->initial);
        assert_int_equal(value.has_wear + (value.tier == 6) + value.school,
                         3 - text_contains("wear tier school", at->key));
    }
}

TEST(the_console_sets_it_and_tweaks_give_it_again)
{
    EACH_ROW
    {
        for (int is_whole = 0; is_whole < 2; is_whole++) {
            const char *expected = is_whole ? at->merged : at->tweaked;
            mount_first("");
            start_console(false);
            assert_string_equal(type_in(is_whole ? TEXT("set a % %\n", at->key, at->change)
                                                 : TEXT("set a % %\n", at->path, at->text)),
                                "");
            type_in(TEXT("get a %\n", at->key));
            assert_string_equal(reply, TEXT("%\n", expected));
            assert_rest_is_initial(defined("a"));
            static char tweaks[sizeof reply];
            memcpy(tweaks, type_in("tweaks\n"), sizeof tweaks);
            CHECK(dp_unmount(&library, &pack, &error));

            mount_first("");
            CHECK(mount(&mod, "tweaks", tweaks));
            assert_holds(defined("a"), expected);
            CHECK(dp_unmount(&library, &mod, &error));
            CHECK(dp_unmount(&library, &pack, &error));
        }
    }
}

TEST(the_console_sets_part_of_an_absent_optional)
{
    at = rows;
    mount_first("");
    start_console(false);
    assert_contains(type_in("set a grip.z 1\n"), "error:");
    assert_contains(type_in("set a grip.y 1e9\n"), "error:");
    assert_string_equal(type_in("get a grip\n"), "null\n");
    assert_string_equal(type_in("set a grip.y 1\nget a grip\n"), "[8,1]\n");
    CHECK(dp_unmount(&library, &pack, &error));
}

TEST(diff_prints_commands_that_give_it_again)
{
    EACH_ROW
    {
        read_first();
        assert_ok(dp_register(&ports, DP_NAME("own"), gear, &value));
        start_console(false);
        memcpy(text, type_in("diff\n"), sizeof reply);
        assert_string_equal(type_in("defaults own\n"), "");
        assert_string_equal(type_in("diff\n"), "");
        assert_string_equal(type_in(text), "");
        assert_holds(&value, at->first);
        assert_rest_is_initial(&value);
        assert_ok(dp_deregister(&ports, DP_NAME("own"), gear));
    }
}

TEST(tab_completes_the_way_into_it)
{
    EACH_ROW
    {
        size_t length = strlen(at->path);
        if (at->path[length - 1] == ']' || at->path[length - 2] == '.')
            continue;
        mount_first("");
        start_console(true);
        TEXT("get a %", at->path);
        memcpy(text + strlen(text) - 1, "\t", 2);
        assert_contains(type_in(text), at->path + length - 2);
        type_in("\x03");
        CHECK(dp_unmount(&library, &pack, &error));
    }
}

RUN_TESTS(CASE(each_format_reads_it), CASE(it_reads_in_pieces_and_strictly),
          CASE(a_bad_value_is_named_and_changes_nothing), CASE(each_format_gives_it_back),
          CASE(children_and_patches_merge_it), CASE(a_later_pack_patches_it_with_directives),
          CASE(properties_set_copy_and_reset_it),
          CASE(the_console_sets_it_and_tweaks_give_it_again),
          CASE(the_console_sets_part_of_an_absent_optional),
          CASE(diff_prints_commands_that_give_it_again), CASE(tab_completes_the_way_into_it))
