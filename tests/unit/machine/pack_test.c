#include "fixtures.h"

DP_MANAGER(ports, 8, 0);
DP_FAMILY(kinds, DP_MACHINES(4));
DP_LIBRARY(library, &ports, &kinds);
DP_PACK(pack, 1400 * sizeof(void *));
DP_BEHAVIOUR(flying, pilot, frame, pilot_events, 96 * sizeof(void *));

#define PILOT(initial, states, transitions) \
    "{'pilot': {'_type': 'dp_machine', 'initial': '" initial "',\n'states': [" states \
    "], 'transitions': [" transitions "]}}"

static dp_error error;

/* The text has single quotes for double ones. */
static dp_status load(const char *quoted)
{
    static char text[640];
    size_t size = strlen(quoted) + 1;
    assert_true(size <= sizeof text);
    for (size_t at = 0; at < size; at++)
        text[at] = (char)(quoted[at] == '\'' ? '"' : quoted[at]);
    dp_source file = dp_source_from_text("ai.json", text);
    return dp_pack_is_mounted(&pack) ? dp_reload(&library, &pack, &file, 1, NULL, &error)
                                     : dp_mount(&library, &pack, &file, 1, NULL, &error);
}

#if DP_CONFIG_MACHINE_FIELDS
static const frame now = {1};

TEST(each_load_error_is_named)
{
    // clang-format off
    static const struct {
        const char *text;
        dp_status status;
        const char *path, *cause;
    } cases[] = {
        {PILOT("", "{'name': 'a'}", ""), DP_MISSING, "pilot.initial", "name of a state"},
        {PILOT("b", "{'name': 'a'}", ""), DP_NOT_FOUND, "pilot.initial", "unknown state \"b\""},
        {PILOT("a", "", ""), DP_NOT_FOUND, "pilot.initial", "unknown state \"a\""},
        {PILOT("a", "{'name': 'a'}, {'name': ''}", ""),
         DP_MISSING, "pilot.states[1].name", "needs a name"},
        {PILOT("a", "{'name': 'a'}, {'name': 'a'}", ""),
         DP_NAME_CLASH, "pilot.states[1].name", "two states named \"a\""},
        {PILOT("a", "{'name': 'a', 'parent': 'A'}", ""),
         DP_NOT_FOUND, "pilot.states[0].parent", "unknown state \"A\"; did you mean \"a\""},
        {PILOT("a", "{'name': 'a', 'initial': 'b'}", ""),
         DP_NOT_FOUND, "pilot.states[0].initial", "unknown state \"b\""},
        {PILOT("a", "{'name': 'a', 'parent': 'a'}", ""),
         DP_CYCLE, "pilot.states[0].parent", "\"a\" lies inside itself"},
        {PILOT("a", "{'name': 'a'}, {'name': 'b', 'parent': 'c'}, {'name': 'c', 'parent': 'b'}", ""),
         DP_CYCLE, "pilot.states[1].parent", "\"b\" lies inside itself, by way of \"c\""},
        {PILOT("a", "{'name': 'a', 'initial': 'a'}", ""),
         DP_BAD_VALUE, "pilot.states[0].initial", "\"a\" is not a child of \"a\""},
        {PILOT("a", "{'name': 'a', 'initial': 'c'}, {'name': 'b', 'parent': 'a'},"
                    "{'name': 'c', 'parent': 'b'}", ""),
         DP_BAD_VALUE, "pilot.states[0].initial", "\"c\" is not a child of \"a\""},
        {PILOT("a", "{'name': 'a'}", "{'from': 'go', 'event': 'go'}"),
         DP_NOT_FOUND, "pilot.transitions[0].from", "unknown state \"go\""},
        {PILOT("a", "{'name': 'a'}", "{'from': 'a', 'event': 'go', 'to': 'z'}"),
         DP_NOT_FOUND, "pilot.transitions[0].to", "unknown state \"z\""},
        {PILOT("a", "{'name': 'a'}", "{'from': '', 'event': 'go'}"),
         DP_MISSING, "pilot.transitions[0].from", "name of a state"},
        {PILOT("a", "{'name': 'a'}", "{'from': 'a', 'event': ''}"),
         DP_MISSING, "pilot.transitions[0].event", "needs an event"},
    };
    // clang-format on
    for (size_t at = 0; at < COUNT_OF(cases); at++) {
        assert_status(load(cases[at].text), cases[at].status);
        assert_path(error, cases[at].path);
        assert_cause(error, cases[at].cause);
        assert_string_equal(error.file, "ai.json");
        assert_true(error.line > 0);
        assert_int_equal(dp_pool_usage(&kinds, DP_TYPE(dp_machine)).used, 0);
    }
    assert_status(load(PILOT("a", "{'name': 'a'}", "{'from': 'a'}")), DP_MISSING);
}

#define IN_XML(body) "<pack><dp_machine _name='m' initial='a'>" body "</dp_machine></pack>"

TEST(a_load_error_is_on_the_line_of_its_value)
{
    static const char *const faults_on_line_3[] = {
        "{'m': {'_type': 'dp_machine', 'states': {'name': 'a'},\n\n'Initial': 'b'}}",
        PILOT("a", "{'name': 'a'}, {'name': 'b',\n'parent': 'z'}", ""),
        PILOT("a", "{'name': 'a'}", "{'from': 'a', 'event': 'go'},\n{'from': 'z', 'event': 'go'}"),
        "{'m': {'_type': 'dp_machine', 'initial': 'a',\n'states': {'name': 'a',\n'parent': 'a'}}}",
        "{'m': {'_type': 'dp_machine', '_abstract': true, 'initial': 'z'},\n"
        "\n'heir': {'_extends': 'm',\n'states': {'name': 'a'}}}",
#if DP_CONFIG_XML
        IN_XML("<states><s name='a'/>\n<s name='b'>\n<parent>z</parent></s></states>"),
        IN_XML("<states name='a'/><transitions from='a' event='go'/>\n"
               "<states><s name='b'/></states><states name='c'\ninitial='a'/>"),
#endif
    };
    for (size_t at = 0; at < COUNT_OF(faults_on_line_3); at++) {
        assert_true(load(faults_on_line_3[at]) != DP_OK);
        assert_string_equal(error.line == 3 || !DP_CONFIG_MESSAGES ? "" : faults_on_line_3[at], "");
    }
}

TEST(a_load_error_is_in_the_patch_that_gave_the_value)
{
    const dp_source files[] = {
        dp_source_from_text("ai.json", "{\"m\": {\"_type\": \"dp_machine\", \"initial\": \"a\","
                                       "\"states\": {\"name\": \"a\"}}}"),
        dp_source_from_text("mod.json", "{\"m\": {\"_patch\": true,\n\"initial\": \"b\"}}"),
        dp_source_from_text("idle.json", "{\"m\": {\"_patch\": true}}"),
    };
    assert_status(dp_mount(&library, &pack, files, COUNT_OF(files), NULL, &error), DP_NOT_FOUND);
    assert_string_equal(error.file, DP_CONFIG_MESSAGES ? "mod.json" : "ai.json");
    assert_int_equal(error.line, DP_CONFIG_MESSAGES ? 2 : 1);
}

static const char first_version[] =
    PILOT("cruise", "{'name': 'cruise', 'update': 'work'}, {'name': 'recover'}",
          "{'from': 'cruise', 'event': 'hit', 'to': 'recover'}");

/* States and events have moved, `cruise` is gone, and `recover` has a parent. */
static const char second_version[] =
    PILOT("glide", "{'name': 'recover', 'parent': 'hurt'}, {'name': 'hurt'}, {'name': 'glide'}",
          "{'from': 'hurt', 'event': 'clear', 'to': 'glide', 'guard': 'unshielded'},"
          "{'from': 'glide', 'event': 'hit', 'to': 'hurt'}");

static pilot pilots[3];

static const char *update(size_t which)
{
    assert_ok(dp_machine_update(&pilots[which].mind, frame, &now));
    return take_log();
}

/* The first pilot cruises, the second recovers, and the third has not yet run. */
static void take_off(void)
{
    assert_ok(load(first_version));
    assert_ok(dp_register(&ports, DP_NAME("work"), dp_entry, &working));
    assert_ok(dp_behaviour_attach(&flying, &ports, DP_NAME("pilot"), &error));
    dp_behaviour_trace(&flying, log_trace, NULL);
    for (size_t at = 0; at < COUNT_OF(pilots); at++)
        assert_ok(dp_machine_start(&pilots[at].mind, &flying, pilot, &pilots[at]));
    assert_string_equal(update(0), "+cruise work");
    assert_ok(dp_machine_post(&pilots[1].mind, HIT));
    assert_string_equal(update(1), "+cruise -cruise +recover");
}

static void land(void)
{
    for (size_t at = 0; at < COUNT_OF(pilots); at++)
        assert_ok(dp_machine_stop(&pilots[at].mind));
    assert_status(dp_unmount(&library, &pack, NULL), DP_REFERENCED);
    assert_ok(dp_behaviour_release(&flying));
    assert_ok(dp_unmount(&library, &pack, NULL));
    assert_ok(dp_deregister(&ports, DP_NAME("work"), dp_entry));
}

TEST(a_reload_keeps_states_by_name_or_restarts)
{
    size_t restarted = 9;
    take_off();
    assert_ok(dp_machine_post(&pilots[1].mind, CLEAR));
    for (int count = 0; count < 3; count++)
        assert_ok(load(second_version));
    assert_string_equal(update(0), "work");

    assert_ok(dp_behaviour_refresh(&flying, &restarted, &error));
    assert_int_equal(restarted, 1);
    assert_log("!cruise");
    assert_int_equal(dp_object_links(&ports, &working), 0);
    assert_true(dp_machine_is_in(&pilots[1].mind, "hurt"));
    assert_string_equal(update(0), "+glide");
    assert_string_equal(update(1), "-recover -hurt +glide");
    assert_string_equal(update(2), "+glide");

    size_t used = dp_behaviour_usage(&flying).used;
    assert_ok(load(second_version));
    assert_ok(dp_behaviour_refresh(&flying, &restarted, &error));
    assert_int_equal(restarted, 0);
    assert_int_equal(dp_behaviour_usage(&flying).used, used);
    land();
}

TEST(a_refresh_that_fails_leaves_the_old_machine_running)
{
    take_off();
    assert_status(load(PILOT("gone", "{'name': 'a'}", "")), DP_NOT_FOUND);
    assert_ok(dp_behaviour_refresh(&flying, NULL, &error));

    assert_ok(load(PILOT("a",
                         "{'name': 'a', 'enter': '1', 'update': '2', 'exit': '3'},"
                         "{'name': 'b', 'enter': '4', 'update': '5', 'exit': '6'},"
                         "{'name': 'c', 'enter': '7', 'update': '8', 'exit': '9'},"
                         "{'name': 'd', 'enter': '10', 'update': '11', 'exit': '12'},"
                         "{'name': 'e', 'enter': '13', 'update': '14', 'exit': '15'},"
                         "{'name': 'f', 'enter': '16', 'update': '17', 'exit': '18'}",
                         "")));
    assert_status(dp_behaviour_refresh(&flying, NULL, &error), DP_FULL);
    assert_cause(error, "flying");
    assert_string_equal(update(0), "work");

    assert_ok(dp_register(&ports, DP_NAME("unshielded"), dp_entry, &working));
    assert_ok(load(second_version));
    assert_status(dp_behaviour_refresh(&flying, NULL, &error), DP_WRONG_TYPE);
    assert_string_equal(update(0), "work");
    assert_ok(dp_deregister(&ports, DP_NAME("unshielded"), dp_entry));
    assert_ok(dp_behaviour_refresh(&flying, NULL, &error));
    assert_log("!cruise");
    land();
}

TEST(a_child_machine_is_compiled_afresh_from_xml)
{
    if (!DP_CONFIG_XML)
        return;
    assert_ok(
        load("<pack><dp_machine _name='base' initial='a'>"
             "<states><state name='a'/><state name='b'/></states>"
             "<transitions><transition from='a' event='hit' to='b'/></transitions></dp_machine>"
             "<dp_machine _name='child' _extends='base'><states>"
             "<state name='b'/><state name='top'/><state name='a' parent='top'/>"
             "</states></dp_machine></pack>"));
    static const char *const names[] = {"base", "child"};
    static const char *const logs[] = {"+a -a +b", "+top +a -a -top +b"};
    dp_behaviour_trace(&flying, log_trace, NULL);
    for (size_t at = 0; at < 2; at++) {
        assert_ok(dp_behaviour_attach(&flying, &ports, dp_name_from(names[at]), &error));
        assert_ok(dp_machine_start(&pilots[0].mind, &flying, pilot, &pilots[0]));
        assert_ok(dp_machine_send(&pilots[0].mind, HIT, frame, &now));
        assert_log(logs[at]);
        assert_ok(dp_machine_stop(&pilots[0].mind));
        assert_ok(dp_behaviour_release(&flying));
    }
    assert_ok(dp_unmount(&library, &pack, NULL));
}

RUN_TESTS(CASE(each_load_error_is_named), CASE(a_load_error_is_on_the_line_of_its_value),
          CASE(a_load_error_is_in_the_patch_that_gave_the_value),
          CASE(a_reload_keeps_states_by_name_or_restarts),
          CASE(a_refresh_that_fails_leaves_the_old_machine_running),
          CASE(a_child_machine_is_compiled_afresh_from_xml))
#else
TEST(a_text_machine_is_refused_without_its_fields)
{
    assert_status(load(PILOT("a", "{'name': 'a'}", "")), DP_WRONG_TYPE);
    assert_cause(error, "dp_machine");
    assert_false(dp_pack_is_mounted(&pack));
}

RUN_TESTS(CASE(a_text_machine_is_refused_without_its_fields))
#endif
