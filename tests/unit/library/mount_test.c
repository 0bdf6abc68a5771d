/* What a pack's files may say, and what each mistake in them is called. */
#include "fixtures.h"

#define FLEET \
    "{'laser':{'_type':'gun','damage':5},\n" \
    "'hull':{'_type':'craft','_abstract':true,'mass':10,'pos':{'x':1,'y':2},'text':'old'," \
    "'scores':{'a':1},'guns':['laser']},\n" \
    "'dart':{'_extends':'hull','pos':{'y':5},'scores':{'b':2}}}"
#define SEATED "'rank':1,'place':{'row':1}"

typedef struct good_case {
    const char *files[3];
    const char *names;
    const char *name; /* of a definition, whose JSON holds `part` */
    const char *part;
} good_case;

// clang-format off
static const good_case good_cases[] = {
    /* Parents: objects and dictionaries merge, lists replace, null leaves or clears. */
    {{FLEET}, "laser,dart", "dart", "{'mass':10,'pos':{'x':1,'y':5},'text':'old',"
                                    "'scores':{'a':1,'b':2},'guns':['laser'],'wingman':null}"},
    {{FLEET}, "laser,dart", "hull", "'pos':{'x':1,'y':2},'text':'old','scores':{'a':1},"},
    {{FLEET, "{'b':{'_extends':'dart','guns':[],'scores':{'a':7},'text':null}}"}, "laser,dart,b", "b",
     "'text':'old','scores':{'a':7,'b':2},'guns':[]"},
    {{"{'a':{'_type':'craft','wingman':'a'},'b':{'_extends':'a','wingman':null}}"}, "a,b", "b", "'wingman':null"},
    {{"{'a':{'_extends':'b','wingman':'b'},'b':{'_extends':'c','mass':3},'c':{'_type':'craft','wingman':'a'}}"},
     "a,b,c", "b", "{'mass':3,"},
    {{"{'g':{'_type':'gear','_abstract':true,'mass':8},'a':{'_type':'gun','_extends':'g'}}"}, "a", "a",
     "{'mass':8,'damage':2}"},
    {{"{'a':{'_type':'gun','_abstract':false,'_patch':false,'_extends':null}}"}, "a", "a", "{'mass':1,"},
    /* References: forward, to itself, in a ring, and to a later file. */
    {{"{'a':{'_type':'craft','wingman':'b'},'b':{'_type':'craft','wingman':'a'}}"}, "a,b", "a", "'wingman':'b'"},
    {{"{'a':{'_type':'craft','wingman':'a'}}"}, "a", "a", "'wingman':'a'"},
    {{"{'p':{'_type':'gun'},'a':{'_type':'craft','guns':['q','p']},'b':{'_extends':'a'}}", "{'q':{'_extends':'p'}}"},
     "p,a,b,q", "b", "'guns':['q','p']"},
    /* Underscore keys anywhere, in either form. */
    {{"[{'damage':9,'_name':'mine','_type':'gun'}]"}, "mine", "mine", "'damage':9"},
    {{"[{'_name':'a','_type':'gun'},{'_type':'gun','_name':'b','mass':4}]"}, "a,b", "b", "'mass':4"},
    {{FLEET, "{'b':{'_type':'craft','text':'new','wingman':'z','_extends':'dart'},'z':{'_extends':'b'}}"},
     "laser,dart,b,z", "b", "'y':5},'text':'new'"},
    {{"{'a':{'_type':'gun','mass':4,'_abstract':true},'b':{'_extends':'a','_name':'b'}}"}, "b", "b", "'mass':4"},
    {{"{'a':{'_type':'craft','scores':{'_type':1,'_name':2}}}"}, "a", "a", "{'_type':1,'_name':2}"},
    {{"{'$schema':'s.json','dlc.pack 2':{'_type':'gun'},'A':{'_type':'gun'},'a':{'_type':'gun'}}"},
     "dlc.pack 2,A,a", "a", "'mass':1"},
    {{"{'\\u00e4\\n':{'_TYPE':'Gun'}}"}, "\xc3\xa4\n", "\xc3\xa4\n", "'damage':2"},
    {{"{}", "[]", "{'a':{'_type':'gun'}}"}, "a", "a", "'damage':2"},
    /* Patches reach children, and apply in order. */
    {{FLEET, "{'hull':{'_patch':true,'mass':99}}"}, "laser,dart", "dart", "{'mass':99,'pos':{'x':1,'y':5}"},
    {{FLEET, "{'dart':{'scores':{'c':3},'mass':2,'_patch':true}}",
      "[{'_name':'dart','_patch':true,'scores':{'a':0,'d':4}},{'_name':'dart','_patch':true,'_type':'gear','scores':{'c':5}}]"},
     "laser,dart", "dart", "'scores':{'a':0,'b':2,'c':5,'d':4}"},
    /* Required fields may come from a parent or a patch. */
    {{"{'p':{'_type':'pilot','_abstract':true,'rank':2},'q':{'_extends':'p','place':{'row':3}},'r':{'_extends':'q'}}"},
     "q,r", "r", "'rank':2,'place':{'row':3}"},
    {{"{'p':{'_type':'pilot','place':{}}}", "{'p':{'_patch':true," SEATED "}}"}, "p", "p", "'rank':1"},
    /* The hook, which refuses rank 13, does not see an abstract definition. */
    {{"{'p':{'_type':'pilot','_abstract':true,'rank':13},'q':{'_extends':'p'," SEATED "}}"}, "q", "q", "'rank':1"},
#if DP_CONFIG_XML
    {{FLEET, "<pack><craft _name='b' _extends='dart' mass='3'><guns><item>laser</item><item>laser</item></guns></craft></pack>"},
     "laser,dart,b", "b", "'scores':{'a':1,'b':2},'guns':['laser','laser']"},
    {{"<any><gun _name='a' _abstract='true' damage='4'/><gun damage='3'><_name>b</_name></gun></any>",
      "{'c':{'_extends':'a'}}", "<pack><gun _name='a' _patch='1' mass='6'/></pack>"}, "b,c", "c", "{'mass':6,'damage':4}"},
    {{"<pack><craft _name='a'><guns>g</guns><text>t</text><guns>h</guns><_extends>b</_extends></craft>"
      "<craft _name='b' mass='2'><pos x='3'/></craft><gun _name='g'/><gun _name='h'/></pack>"},
     "a,b,g,h", "a", "{'mass':2,'pos':{'x':3,'y':0},'text':'t','scores':{},'guns':['g','h']"},
    {{"<pack><pilot _name='a' rank='1'><place row='2'/></pilot></pack>"}, "a", "a", "'row':2"},
    {{"<?xml version='1.0' encoding='ISO-8859-1'?><pack><craft _name='a' _extends='dart' text='\xe4'/></pack>", FLEET},
     "a,laser,dart", "a", "'text':'\xc3\xa4'"},
    {{"<pack xmlns='urn:x'>\n<!-- none -->\n<item _type='gun' _name='a'/><item _name='b' _extends='a'/></pack>", "<pack/>"},
     "a,b", "b", "'damage':2"},
#endif
};

typedef struct bad_case {
    const char *files[3]; /* the fault is in the last */
    dp_status status;
    uint32_t line;
    const char *path;
    const char *cause;
} bad_case;

static const bad_case bad_cases[] = {
    {{FLEET, "{\n'laser':{'_type':'gun'}}"}, DP_NAME_CLASH, 2, "laser", "_patch"},
    {{"[{'_name':'a','_type':'gun'},\n{'_name':'a','_type':'craft'}]"}, DP_NAME_CLASH, 2, "a", "already"},
    {{"{'a':{'_type':'craft',\n'guns':['lazer']},'laser':{'_type':'gun'}}"}, DP_NOT_FOUND, 2, "a.guns[0]",
     "\"lazer\"; did you mean \"laser\""},
    {{"{'a':{'_type':'craft',\n'guns':['a']}}"}, DP_WRONG_TYPE, 2, "a.guns[0]", "gun"},
    {{"{'a':{'_type':'craft',\n'wingman':'b'},'b':{'_type':'gun'}}"}, DP_WRONG_TYPE, 2, "a.wingman", "craft"},
    {{FLEET, "{'a':{'_type':'craft',\n'wingman':'hull'}}"}, DP_NOT_FOUND, 2, "a.wingman", "abstract"},
    {{"{'alpha':{'_type':'craft',\n'_extends':'beta'},'beta':{'_extends':'alpha'}}"}, DP_CYCLE, 2, "alpha",
     "\"alpha\" extends \"beta\", which extends \"alpha\""},
    {{"{'c':{'_extends':'a'},\n'a':{'_extends':'a'}}"}, DP_CYCLE, 2, "a", "\"a\" extends \"a\""},
    {{"{'a':{'_extends':'b'},'b':{'_extends':'c'},'c':{'_extends':'d'},'d':{'_extends':'e'},'e':{'_extends':'f'},"
      "'f':{'_extends':'g'},'g':{'_extends':'h'},'h':{'_extends':'i'},'i':{'_extends':'a'}}"}, DP_CYCLE, 1, "a", "\"h\""},
    {{FLEET, "{'a':{'mass':1,\n'_extends':'hul'}}"}, DP_NOT_FOUND, 2, "a", "\"hul\"; did you mean \"hull\""},
    {{FLEET, "{\n'a':{'_type':'gun','_extends':'hull'}}"}, DP_WRONG_TYPE, 2, "a", "\"hull\", whose type is craft"},
    {{FLEET, "{'a':{'_type':'gun',\n'_extends':'hull'}}"}, DP_WRONG_TYPE, 2, "a", "cannot extend"},
    {{"{'a':{'_type':'gun',\n'abstract':true}}"}, DP_UNKNOWN_KEY, 2, "a", "did you mean \"_abstract\""},
    {{"{'a':{'_type':'craft','pos':{\n'type':1}}}"}, DP_UNKNOWN_KEY, 2, "a.pos", "\"y\""},
    {{"{'a':{'_type':'gear'}}"}, DP_WRONG_TYPE, 1, "a", "gear, which is abstract"},
    {{"{'a':{'_type':'point'}}"}, DP_WRONG_TYPE, 1, "a", "no pool"},
    {{"{'a':{'_type':'int32_t'}}"}, DP_WRONG_TYPE, 1, "a", "fields"},
    {{"{'a':{\n'_type':'gnu'}}"}, DP_WRONG_TYPE, 2, "a", "did you mean \"gun\""},
    {{"{\n'a':{'mass':1}}"}, DP_MISSING, 2, "a", "_type"},
    {{"[\n{'_type':'gun'}]"}, DP_MISSING, 2, "", "_name"},
    {{"{'':{'_type':'gun'}}"}, DP_BAD_NAME, 1, "", "name"},
    {{"{'a':{'_type':'gun',\n'_name':'b'}}"}, DP_BAD_NAME, 2, "a", "\"b\""},
    {{"{'a':{'_type':'gun','mass':1,\n'_type':'gun'}}"}, DP_DUPLICATE_KEY, 2, "a", "_type"},
    {{"{'a':{'_type':'gun',\n'_abstract':'maybe'}}"}, DP_BAD_VALUE, 2, "a._abstract", "maybe"},
    {{"{'a':{'_type':'gun',\n'_extends':{}}}"}, DP_WRONG_TYPE, 2, "a._extends", "expected"},
    {{"{'a':{'_type':'gun',\n'_mass':1}}"}, DP_UNKNOWN_KEY, 2, NULL, "_mass"},
    {{"{'a':{'_type':'gun',\n'damage':1001}}"}, DP_OUT_OF_RANGE, 2, "a.damage", "1000"},
    {{"{'a':\n5}"}, DP_WRONG_TYPE, 2, "a", "object"},
    {{"\n5"}, DP_WRONG_TYPE, 2, "", "pack"},
    {{"{'a':{'_type':'gun'}}\nx"}, DP_BAD_SYNTAX, 2, "", ""},
    {{"{'a':{'_type':'gun',\n'mass':"}, DP_BAD_SYNTAX, 2, NULL, ""},
    {{"{'ghost':{'_patch':true,'mass':1}}"}, DP_NOT_FOUND, 1, "ghost", "earlier file"},
    {{"[{'_name':'a','_type':'gun'},\n{'_name':'a','_patch':true}]"}, DP_NOT_FOUND, 2, "a", "earlier file"},
    {{FLEET, "{'dart':{'_patch':true},\n'dart':{'_patch':true}}"}, DP_DUPLICATE_KEY, 2, "dart", "twice"},
    {{FLEET, "{\n'dart':{'_patch':true,'_type':'gun'}}"}, DP_WRONG_TYPE, 2, "dart", "patch"},
    {{FLEET, "{\n'dart':{'_patch':true,'_extends':'laser'}}"}, DP_BAD_VALUE, 2, "dart", "patch"},
    {{FLEET, "{\n'dart':{'_patch':true,'_abstract':true}}"}, DP_BAD_VALUE, 2, "dart", "patch"},
    {{FLEET, "{'laser':{'_patch':true,\n'damage':-1}}"}, DP_OUT_OF_RANGE, 2, "laser.damage", "-1"},
    {{"{\n'p':{'_type':'pilot','rank':null,'place':{'row':1}}}"}, DP_MISSING, 2, "p.rank", "required"},
    {{"{'p':{'_type':'pilot','_abstract':true,'rank':1},\n'q':{'_extends':'p','place':{}}}"}, DP_MISSING, 2, "q.place.row", "required"},
    {{"{\n'p':{'_type':'pilot','rank':13,'place':{'row':1}}}"}, DP_BAD_VALUE, 2, "p", ""},
    {{"{'a':{'_type':'gun'},'b':{'_extends':'a'},'c':{'_extends':'a'},'d':{'_extends':'a'},'e':{'_extends':'a'},"
      "'f':{'_extends':'a'},\n'g':{'_extends':'a'}}"}, DP_FULL, 2, "g", "pool of gun is full: it holds 6"},
#if DP_CONFIG_XML
    {{"<pack>\n<gnu _name='a'/></pack>"}, DP_WRONG_TYPE, 2, "a", "gnu"},
    {{"<pack><gun _name='a'/>\n<gnu _name='b' _extends='a'/></pack>"}, DP_WRONG_TYPE, 2, "b", "gnu"},
    {{"<gun\n_name='a'/>"}, DP_UNKNOWN_KEY, 2, "", "root"},
    {{"<pack><gun _name='a'/>text</pack>"}, DP_WRONG_TYPE, 1, "", "text"},
    {{"<pack><gun _name='a'/>\n<gun _name='b'></pack>"}, DP_BAD_SYNTAX, 2, NULL, ""},
    {{"<pack>\n<gun/></pack>"}, DP_MISSING, 2, "", "_name"},
    {{"<pack>\n<gun _name='a' _type='craft'/></pack>"}, DP_WRONG_TYPE, 2, "a", "craft"},
    {{"<pack><craft _name='a'>\n<wingman>b</wingman></craft></pack>"}, DP_NOT_FOUND, 2, "a.wingman", "\"b\""},
#endif
};
// clang-format on

TEST(good_packs_give_their_values)
{
    for (const good_case *test = good_cases; test < good_cases + COUNT_OF(good_cases); test++) {
        dp_status status = mount_files(&base, test->files[0], test->files[1], test->files[2]);
        assert_string_equal(status == DP_OK ? "" : test->part, "");
        assert_string_equal(names_listed(), test->names);
        assert_contains(json_of(test->name), test->part);
        clear_library();
    }
}

TEST(bad_packs_name_their_fault_and_leave_nothing)
{
    for (const bad_case *test = bad_cases; test < bad_cases + COUNT_OF(bad_cases); test++) {
        dp_status status = mount_files(&base, test->files[0], test->files[1], NULL);
        const char *faulty = test->files[test->files[1] != NULL];
        bool is_right =
            status == test->status && error.status == status && error.line == test->line;
        assert_string_equal(is_right ? "" : faulty, "");
        assert_string_equal(error.file, test->files[1] ? "2" : "1");
        assert_cause(error, test->cause);
        if (test->path)
            assert_path(error, test->path);
        assert_false(dp_pack_is_mounted(&base));
        clear_library();

        size_t count;
        const dp_source *files = sources_of(test->files[0], test->files[1], NULL, &count);
        assert_status(dp_mount(&library, &base, files, count, NULL, NULL), test->status);
    }
}

TEST(definitions_are_constant_and_found_by_name_type_and_address)
{
    assert_ok(mount(&base, FLEET));
    const gun *laser = NULL;
    const gear *any = NULL;
    const craft *dart = NULL;
    assert_ok(dp_library_find(&library, "laser", gun, &laser));
    assert_ok(dp_library_find(&library, "laser", gear, &any));
    assert_ptr_equal(any, laser);
    assert_status(dp_library_find(&library, "laser", craft, &dart), DP_WRONG_TYPE);
    assert_status(dp_library_find(&library, "hull", craft, &dart), DP_NOT_FOUND);
    assert_status(dp_library_find(&library, NULL, craft, &dart), DP_NOT_FOUND);
    assert_null(dart);
    assert_string_equal(dp_library_name_of(&library, laser), "laser");
    assert_null(dp_library_name_of(&library, &error));

    assert_ptr_equal(dp_library_reference_find(&library, "laser", DP_TYPE(gear)), laser);
    assert_null(dp_library_reference_find(&library, "laser", DP_TYPE(craft)));
    assert_null(dp_library_reference_find(&library, "hull", DP_TYPE(craft)));
    assert_null(dp_definition_property(&(dp_definition){0}).type);

    gun *writable;
    assert_status(dp_lookup(&ports, DP_NAME("laser"), gun, &writable), DP_READ_ONLY);
    assert_status(dp_lookup(&ports, DP_NAME("hull"), craft, &dart), DP_NOT_FOUND);
    assert_status(dp_deregister_forced(&ports, DP_NAME("laser"), gun), DP_WRONG_OWNER);

    dp_definition each = {0};
    assert_true(dp_library_next(&library, DP_TYPE(craft), &each));
    assert_string_equal(each.name, "dart");
    assert_true(dp_definition_property(&each).read_only);
    assert_false(dp_library_next(&library, DP_TYPE(craft), &each));
    each = (dp_definition){0};
    assert_true(dp_pack_next(&base, &each) && dp_pack_next(&base, &each));
    assert_true(each.is_abstract && !each.is_baked && each.pack == &base);
    assert_status(mount(&base, "{}"), DP_REFERENCED);
    clear_library();
}

TEST(keys_can_be_renamed_and_the_type_left_out)
{
    options = (dp_mount_options){.default_type = DP_TYPE(pilot),
                                 .type_key = "type",
                                 .name_key = "id",
                                 .extends_key = "copy-from",
                                 .abstract_key = "template",
                                 .patch_key = "edit"};
    assert_ok(mount_files(&base,
                          "[{'id':'a','template':true," SEATED "},{'copy-from':'a','id':'b'},"
                          "{'id':'c'," SEATED "},{'id':'g','mass':3,'type':'gun'},"
                          "{'id':'h','copy-from':'g'}]",
                          "[{'id':'a','edit':true,'rank':4}]", NULL));
    assert_string_equal(names_listed(), "b,c,g,h");
    assert_string_equal(json_of("b"), "{'id':'b','rank':4,'place':{'row':1}}");
    assert_contains(json_of("c"), "'id':'c'");
    assert_string_equal(json_of("h"), "{'mass':3,'damage':2}");
    const pilot *made = NULL;
    assert_ok(dp_library_find(&library, "b", pilot, &made));
    assert_int_equal(made->pay, 8);
    assert_status(mount(&extra, "[{'id':'z','_type':'gun'}]"), DP_UNKNOWN_KEY);
    assert_status(mount(&extra, "{'y':{" SEATED ",'id':'z'}}"), DP_BAD_NAME);
    clear_library();

    options.default_type = DP_TYPE(gun);
    assert_ok(mount(&base, "{'g':{'_type':'gear','_abstract':true},'a':{'_extends':'g'},'b':{}}"));
    assert_contains(json_of("a"), "'damage':2");
    clear_library();
}

TEST(strictness_and_skipping_reach_the_reader)
{
    options.strict = true;
    assert_status(mount(&base, "{'a':{'_type':'gun'},}"), DP_BAD_SYNTAX);
    assert_status(mount(&base, "{'a':{'_type':'Gun'}}"), DP_WRONG_TYPE);
    assert_status(mount(&base, "{'a':{'_Type':'gun'}}"), DP_MISSING);
    options = (dp_mount_options){.skip_unknown = true};
    assert_ok(mount(&base, "{'a':{'_type':'gun','odd':[{}],'_abstract':true}}"));
    assert_string_equal(names_listed(), "");
    clear_library();
}

static void note_error(void *context, const dp_error *heard)
{
    uint32_t *digits = context;
    *digits = *digits * 100 + (uint32_t)(heard->file[0] - '0') * 10 + heard->line;
}

TEST(every_bad_file_and_definition_is_heard_of_once)
{
    uint32_t files_and_lines = 0;
    options = (dp_mount_options){.on_error = note_error, .context = &files_and_lines};
    assert_status(mount_files(&base,
                              "{'a':{'_type':'gnu'},\n"
                              "'b':{'_type':'gun','damage':-1},\n"
                              "'c':{'_extends':'a'},'d':{'_extends':'b','damage':-1},\n"
                              "'e':{'_type':'craft','guns':['a','b'],'wingman':'lost'}}",
                              "{'f':\n{]",
                              "{'lost2':{'_patch':true},'g':{'_extends':'lost'},\n'h':5}"),
                  DP_WRONG_TYPE);
    assert_int_equal(files_and_lines, 11223212);
    assert_int_equal(error.line, 1);
    assert_path(error, "a");

    /* A bad definition's other keys, and patches to it, are passed over. */
    files_and_lines = 0;
    assert_status(mount_files(&base, "[{'_type':'gnu','_abstract':'maybe','_name':'a'}]",
                              "{'a':{'_patch':true,'_extends':'b','typo':1}}", NULL),
                  DP_WRONG_TYPE);
    assert_int_equal(files_and_lines, 11);
    assert_path(error, "a");
    clear_library();
}

RUN_TESTS(CASE(good_packs_give_their_values), CASE(bad_packs_name_their_fault_and_leave_nothing),
          CASE(definitions_are_constant_and_found_by_name_type_and_address),
          CASE(keys_can_be_renamed_and_the_type_left_out),
          CASE(strictness_and_skipping_reach_the_reader),
          CASE(every_bad_file_and_definition_is_heard_of_once))
