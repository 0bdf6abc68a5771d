/* The limits of a machine, and the tool's views of one. */
#include <stdio.h>

#include "../../../src/core/dot.h"
#include "../../../src/tool/machines.h"
#include "fixtures.h"

#define NAME_LIMIT 65535

static char names[NAME_LIMIT][8];
static dp_state states[NAME_LIMIT];
DP_BEHAVIOUR(large, pilot, frame, pilot_events, 4 << 20);
DP_ARENA(arena, 1 << 16);

static struct {
    char text[8192];
    size_t length;
    size_t limit;
} output;

static bool collect(void *context, const char *bytes, size_t count)
{
    (void)context;
    if (output.length + count > output.limit)
        return false;
    memcpy(output.text + output.length, bytes, count);
    output.text[output.length += count] = '\0';
    return true;
}

static dp_sink empty_sink(size_t limit)
{
    output.length = 0;
    output.limit = limit < sizeof output.text ? limit : sizeof output.text - 1;
    return (dp_sink){collect, NULL};
}

/* The last state is the initial one. */
static dp_status bind_states(size_t count, bool are_nested, const char *handler)
{
    for (size_t at = 0; at < count; at++) {
        (void)snprintf(names[at], sizeof names[at], "%hu", (unsigned short)at);
        states[at] = (dp_state){.name = names[at], .exit = handler};
        states[at].parent = are_nested && at > 0 ? names[at - 1] : NULL;
    }
    DP_MACHINE(machine, names[count - 1], .states = states, .state_count = (uint16_t)count);
    dp_behaviour_release(&large);
    return dp_behaviour_bind(&large, &machine, NULL, 0, NULL);
}

static void assert_starts_in(const char *state)
{
    pilot ace = {0};
    assert_ok(dp_machine_start(&ace.mind, &large, pilot, &ace));
    assert_ok(dp_machine_update(&ace.mind, frame, &(frame){0}));
    assert_string_equal(dp_machine_state(&ace.mind), state);
    assert_ok(dp_machine_stop(&ace.mind));
}

TEST(states_nest_255_deep)
{
    assert_ok(bind_states(DP_MACHINE_DEPTH_LIMIT, true, NULL));
    assert_starts_in("254");
    assert_status(bind_states(DP_MACHINE_DEPTH_LIMIT + 1, true, NULL), DP_TOO_DEEP);
}

TEST(a_machine_has_65535_names)
{
    /* Where every name has one hash, this many would take minutes. */
    if (dp_port_hash("a", 1) == dp_port_hash("b", 1))
        skip();
    assert_ok(bind_states(NAME_LIMIT, false, NULL));
    assert_starts_in("65534");
    assert_status(bind_states(NAME_LIMIT, false, "one more"), DP_TOO_LONG);
}

TEST(a_queue_holds_255_events)
{
    DP_MACHINE_INSTANCE(255) mind = {0};
    pilot ace = {0};
    assert_ok(bind_states(1, false, NULL));
    assert_ok(dp_machine_start(&mind, &large, pilot, &ace));
    for (int round = 0; round < 2; round++) {
        for (int count = 0; count < 255; count++)
            assert_ok(dp_machine_post(&mind, HIT));
        assert_status(dp_machine_post(&mind, HIT), DP_FULL);
        assert_ok(dp_machine_update(&mind, frame, &(frame){0}));
        assert_int_equal(dp_machine_usage(&mind).used, 0);
        assert_ok(dp_machine_post(&mind, HIT));
        assert_ok(dp_machine_update(&mind, frame, &(frame){0}));
    }
    assert_ok(dp_machine_stop(&mind));
}

// clang-format off
static DP_MACHINE(written, "out",
    DP_STATES({.name = "in", .parent = "out", .enter = "a\\N"},
              {.name = "out", .initial = "in"},
              {.name = "\"x\" &amp;"}),
    DP_TRANSITIONS({.from = "out", .event = "go", .to = "\"x\" &amp;", .guard = "g"},
                   {.from = "in", .event = "stay", .action = "\n\xff\xc3\xa9"}));
// clang-format on

static const dp_machine *loaded(void)
{
    static dp_machine machine;
    machine = written;
    assert_ok(dp_machine_finish_(&machine, &arena, NULL));
    return &machine;
}

TEST(a_machine_that_is_refused_takes_no_room)
{
    dp_machine lost = written;
    lost.initial = "nowhere";
    size_t used = dp_arena_usage(&arena).used;
    assert_status(dp_machine_finish_(&lost, &arena, NULL), DP_NOT_FOUND);
    assert_int_equal(dp_arena_usage(&arena).used, used);
}

TEST(a_trace_prints_entries_exits_and_ignored_events)
{
    static const char *const events[] = {"stay", "unheard of", "go", "go"};
    const dp_machine *machine = loaded();
    assert_ok(dp_tool_machine_trace(machine, events, 4, &arena, empty_sink(SIZE_MAX), NULL));
    assert_string_equal(output.text, "enter out\nenter in\nignored unheard of\nexit in\nexit out\n"
                                     "enter \"x\" &amp;\nignored go\n");
    assert_ok(dp_tool_machine_trace(machine, NULL, 0, &arena, empty_sink(SIZE_MAX), NULL));
    assert_string_equal(output.text, "enter out\nenter in\n");
    assert_status(dp_tool_machine_trace(machine, events, 4, &arena, empty_sink(9), NULL),
                  DP_IO_FAILED);
    dp_arena tiny = dp_arena_over("tiny", (char[8]){0}, 8);
    assert_status(dp_tool_machine_trace(machine, events, 4, &tiny, empty_sink(0), NULL), DP_FULL);
}

TEST(a_graph_nests_states_and_quotes_text)
{
    const dp_machine *machine = loaded();
    assert_ok(dp_tool_machine_graph(machine, "}", &arena, empty_sink(SIZE_MAX), NULL));
    assert_string_equal(
        output.text, "digraph machine {\n  label=\"}\"\n  labelloc=t\n"
                     "  node [shape=box, style=rounded]\n  0 [shape=point]\n"
                     "  subgraph cluster_2 { label=\"\"; style=rounded\n"
                     "  2 [label=\"out\", style=\"rounded,bold\"]\n"
                     "  1 [label=\"in\" + \"\\nenter: \" + \"a\\\\N\"]\n  }\n"
                     "  3 [label=\"\\\"x\\\" &amp;amp;\"]\n"
                     "  0 -> 2 [style=dotted]\n  2 -> 1 [style=dotted]\n"
                     "  2 -> 3 [label=\"go\" + \"\\nif \" + \"g\"]\n"
                     "  1 -> 1 [label=\"stay\" + \"\\ndo \" + \"??\xc3\xa9\", style=dashed]\n}\n");
    for (size_t limit = output.length; limit-- > 0;)
        assert_status(dp_tool_machine_graph(machine, "}", &arena, empty_sink(limit), NULL),
                      DP_IO_FAILED);

    static char long_name[3000];
    memset(long_name, 'x', sizeof long_name - 1);
    assert_true(dp_dot_quote(empty_sink(SIZE_MAX), long_name));
    assert_contains(output.text, "x\" + \"x");
}

RUN_TESTS(CASE(states_nest_255_deep), CASE(a_machine_has_65535_names),
          CASE(a_queue_holds_255_events), CASE(a_machine_that_is_refused_takes_no_room),
          CASE(a_trace_prints_entries_exits_and_ignored_events),
          CASE(a_graph_nests_states_and_quotes_text))
