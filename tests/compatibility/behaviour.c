/* Entry points and machines. */
#include <stdio.h>

#include "frozen.h"

static void act(actor *self, const turn *now)
{
    self->calls += now->number;
}

static bool brave(const actor *self)
{
    return self->is_brave;
}

DP_ENTRY_FUNCTION(act, actor, turn);
DP_GUARD_FUNCTION(brave, actor, void);

enum {
    HIT,
    CALM
};
static const char *const events[] = {"hit", "calm"};
static const dp_binding code[] = {{"act", DP_SHARED_ENTRY(act)}, {"brave", DP_SHARED_ENTRY(brave)}};
static const turn now = {1};
static actor hero;

static DP_ENTRY_TABLE(systems, 2);
static DP_BEHAVIOUR(conduct, actor, turn, events, 4096);
static DP_MANAGER(ports, 16, 0);
static DP_LIBRARY(library, &ports, &definitions);
static DP_PACK(pack, 1 << 16);

void use_entries(void)
{
    static const dp_entry step = DP_ENTRY(act, &hero);
    CHECK(dp_entry_object_type(&step) == DP_TYPE(actor));
    CHECK(dp_entry_packet_type(&step) == DP_TYPE(turn));
    OK(dp_entry_call(&step, turn, &now));
    GIVES(DP_WRONG_TYPE, dp_entry_call(&step, void, NULL));
    OK(dp_entry_table_add(&systems, &step, turn, &now));
    OK(dp_entry_table_run(&systems));
    OK(dp_entry_table_remove(&systems, &step));
    CHECK(hero.calls == 2 && dp_entry_table_usage(&systems).peak == 1);
}

static void trace(void *context, void *object, dp_trace_kind kind, const char *name)
{
    CHECK(context == &conduct && object == &hero);
    printf(" %s:%s",
           kind == DP_TRACE_ENTER       ? "enter"
           : kind == DP_TRACE_EXIT      ? "exit"
           : kind == DP_TRACE_HANDLED   ? "handled"
           : kind == DP_TRACE_IGNORED   ? "ignored"
           : kind == DP_TRACE_RESTARTED ? "restarted"
                                        : "other",
           name);
}

/* Runs the same events through whatever machine `conduct` has, and releases it. */
static void run(const char *title, const char *visited)
{
    dp_trace_hook *hook = trace;
    dp_behaviour_trace(&conduct, hook, &conduct);
    printf("%s:", title);
    hero.calls = 0;
    hero.is_brave = false;
    OK(dp_machine_start(&hero.mind, &conduct, actor, &hero));
    OK(dp_machine_send(&hero.mind, HIT, turn, &now));
    hero.is_brave = true;
    OK(dp_machine_post(&hero.mind, HIT));
    OK(dp_machine_update(&hero.mind, turn, &now));
    CHECK(dp_machine_is_in(&hero.mind, visited) && dp_machine_usage(&hero.mind).capacity == 3);
    OK(dp_machine_send(&hero.mind, CALM, turn, &now));
    printf("; %d calls, in %s\n", hero.calls, dp_machine_state(&hero.mind));

    for (dp_unbound gap = {0}; dp_behaviour_next_unbound(&conduct, &gap);)
        printf("unbound: %s %s %s\n", gap.state, gap.role, gap.name);
    CHECK(dp_behaviour_usage(&conduct).peak > 0);
    GIVES(DP_REFERENCED, dp_behaviour_release(&conduct));
    OK(dp_machine_stop(&hero.mind));
    OK(dp_behaviour_release(&conduct));
}

void use_machines(void)
{
    const dp_state *state = &door.states[door.state_count - 1];
    const dp_transition *transition = &door.transitions[door.transition_count - 1];
    SAME(state->name, transition->to);
    SAME(door.initial, transition->from);
    OK(dp_behaviour_bind(&conduct, &door, code, 2, NULL));
    run("constant", "open");

    for (size_t at = 0; at < 2; at++)
        OK(dp_register(&ports, dp_name_borrowed(code[at].name), dp_entry, &code[at].entry));

    size_t restarted = 1;
    dp_source file = data_file("dungeon.json");
    dp_source files[] = {file, data_file("dungeon.xml")};
    OK(dp_mount(&library, &pack, files, 2, NULL, NULL));
    OK(dp_behaviour_attach(&conduct, &ports, DP_NAME("guard"), NULL));
    OK(dp_reload(&library, &pack, files, 2, NULL, NULL));
    OK(dp_behaviour_refresh(&conduct, &restarted, NULL));
    CHECK(restarted == 0);
    run("loaded", "awake");
    OK(dp_unmount(&library, &pack, NULL));

    OK(dp_mount_baked(&library, &pack, &frozen_pack, NULL));
    OK(dp_behaviour_attach(&conduct, &ports, DP_NAME("guard"), NULL));
    run("baked", "awake");
    OK(dp_unmount(&library, &pack, NULL));
}
