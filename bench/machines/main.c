/* Entry points beside a direct call, and flat machines beside a hand-written switch. */
#include <dataport/machine.h>

#include "bench.h"

#define OPERATIONS 1000
#define NOT_INLINED __attribute__((noinline))
#define FORGET(value) __asm__ volatile("" : "+r"(value) : : "memory")

#define MOST_STATES 200

typedef struct {
    uint32_t step;
} frame;
typedef struct {
    DP_MACHINE_INSTANCE(4) mind;
    uint32_t work;
    uint32_t state;
} pilot;
DP_OPAQUE(frame);
DP_OPAQUE(pilot);

static NOT_INLINED void work(pilot *self, const frame *now)
{
    FORGET(self);
    FORGET(now);
    self->work += now->step;
}
DP_ENTRY_FUNCTION(work, pilot, frame);

static pilot ace;
static const frame now = {1};

static void reset(void)
{
    ace.work = 0;
}

#define LOOP(name, operation) \
    static uint32_t name(void) \
    { \
        for (size_t left = OPERATIONS; left > 0; left--) { \
            operation; \
        } \
        return ace.work; \
    }

static const dp_entry ace_works = DP_ENTRY(work, &ace);

LOOP(call_directly, work(&ace, &now))
LOOP(call_entry, const dp_entry *entry = &ace_works; FORGET(entry);
     dp_entry_call(entry, frame, &now))

/* The states form a ring: one event goes on round it, and the other goes back to the first. */
enum {
    ONWARD,
    HOME
};
static const char *const events[] = {"onward", "home"};
static char names[MOST_STATES][4];
static dp_state states[MOST_STATES];
static dp_transition transitions[2 * MOST_STATES];
static uint32_t state_count;
static bool has_handlers;
DP_BEHAVIOUR(ring, pilot, frame, events, 256 + MOST_STATES * 128);

static void build_ring(void)
{
    static const dp_binding code[] = {{"work", DP_SHARED_ENTRY(work)}};
    static DP_MACHINE(first, names[0], .states = states, .transitions = transitions);
    static dp_machine machine;
    const char *handler = has_handlers ? "work" : NULL;
    for (size_t at = 0; at < state_count; at++) {
        names[at][0] = (char)('a' + at / 16);
        names[at][1] = (char)('a' + at % 16);
        states[at] = (dp_state){.name = names[at], .enter = handler, .exit = handler};
        transitions[2 * at] = (dp_transition){
            .from = names[at], .event = "onward", .to = names[(at + 1) % state_count]};
        transitions[2 * at + 1] =
            (dp_transition){.from = names[at], .event = "home", .to = names[0]};
    }
    dp_machine_stop(&ace.mind);
    dp_behaviour_release(&ring);
    machine = first;
    machine.state_count = (uint16_t)state_count;
    machine.transition_count = (uint16_t)(2 * state_count);
    if (dp_behaviour_bind(&ring, &machine, code, 1, NULL) != DP_OK ||
        dp_machine_start(&ace.mind, &ring, pilot, &ace) != DP_OK ||
        dp_machine_update(&ace.mind, frame, &now) != DP_OK)
        board_exit(1);
}

/* A switch costs the same for any number of cases, so four stand for all. */
#define SWITCH(name, with_handlers) \
    static NOT_INLINED void name(pilot *self, unsigned event, const frame *packet) \
    { \
        const bool handlers = with_handlers; \
        FORGET(event); \
        switch (self->state) { \
            CASE(0, 1); \
            CASE(1, 2); \
            CASE(2, 3); \
            CASE(3, 0); \
        } \
    }
#define CASE(from, next) \
    case from: \
        if (event != ONWARD && event != HOME) \
            return; \
        if (handlers) \
            work(self, packet); \
        self->state = event == ONWARD ? (next) : 0; \
        if (handlers) \
            work(self, packet); \
        return
SWITCH(switch_bare, false)
SWITCH(switch_with_handlers, true)

LOOP(run_bare_switch, switch_bare(&ace, ONWARD, &now))
LOOP(run_switch_with_handlers, switch_with_handlers(&ace, ONWARD, &now))
LOOP(run_send, dp_machine_send(&ace.mind, ONWARD, frame, &now))
LOOP(run_post, dp_machine_post(&ace.mind, ONWARD); dp_machine_update(&ace.mind, frame, &now))

static void compare_transitions(const char *name, uint32_t count, bool with_handlers)
{
    const bench_entry entries[] = {
        {"dataport", reset, run_send},
        {"dataport, post and update", reset, run_post},
        {"switch", reset, with_handlers ? run_switch_with_handlers : run_bare_switch},
    };
    state_count = count;
    has_handlers = with_handlers;
    build_ring();
    bench_compare(name, entries, 3, OPERATIONS);
}

int main(void)
{
    static const bench_entry calls[] = {{"dataport", reset, call_entry},
                                        {"direct call", reset, call_directly}};
    bench_compare("call an entry point", calls, 2, OPERATIONS);
    compare_transitions("flat transition, 4 states", 4, false);
    compare_transitions("flat transition, 200 states", 200, false);
    compare_transitions("flat transition with exit and enter, 4 states", 4, true);
    compare_transitions("flat transition with exit and enter, 200 states", 200, true);
    bench_report("machine instance, less its queue", "dataport", "bytes",
                 (sizeof ace.mind - sizeof ace.mind.queue_) * 100);
    return 0;
}
