/* Random nested machines against a model that works from the written rules, with no table. */
#include "fixtures.h"

enum {
    STATES = 9,
    TRANSITIONS = 24,
    NONE = -1
};

static const char *const names[STATES] = {"a", "b", "c", "d", "e", "f", "g", "h", "i"};
static dp_state states[STATES];
static dp_transition transitions[TRANSITIONS];
static pilot ace;

static int number_of(const char *name)
{
    return name ? name[0] - 'a' : NONE;
}

static int parent_of(int state)
{
    return number_of(states[state].parent);
}

static bool is_inside(int state, int outer)
{
    while (state != NONE && parent_of(state) != outer)
        state = parent_of(state);
    return state != NONE;
}

static void model_enter(int outer, int state)
{
    if (parent_of(state) != outer)
        model_enter(outer, parent_of(state));
    log_word("+", states[state].name);
    if (states[state].enter)
        log_word("", "work");
}

static int model_descend(int outer, int state)
{
    model_enter(outer, state);
    return states[state].initial ? model_descend(state, number_of(states[state].initial)) : state;
}

static int model_take(int active, const dp_transition *move)
{
    int to = number_of(move->to);
    int within = parent_of(number_of(move->from));
    while (to != NONE && !is_inside(to, within))
        within = parent_of(within);
    for (; to != NONE && active != within; active = parent_of(active)) {
        log_word("-", states[active].name);
        if (states[active].exit)
            log_word("", "work");
    }
    if (move->action)
        log_word("", "work");
    return to == NONE ? active : model_descend(within, to);
}

static int model_handle(int active, const char *event)
{
    for (int state = active; state != NONE; state = parent_of(state))
        for (const dp_transition *move = transitions; move < transitions + TRANSITIONS; move++)
            if (number_of(move->from) == state && move->event == event &&
                !(move->guard && ace.is_shielded))
                return model_take(active, move);
    log_word("?", event);
    return active;
}

static const char *maybe(uint32_t *seed, const char *name)
{
    return random_below(seed, 3) == 0 ? name : NULL;
}

/* Parents come before or after their children, by turns. */
static void make_machine(uint32_t *seed, bool is_reversed)
{
    for (uint32_t count = 0; count < STATES; count++) {
        uint32_t at = is_reversed ? STATES - 1 - count : count;
        states[at] = (dp_state){.name = names[at], .enter = maybe(seed, "work")};
        states[at].exit = maybe(seed, "work");
        if (count > 0 && random_below(seed, 4) > 0) {
            uint32_t back = 1 + random_below(seed, count);
            dp_state *parent = &states[is_reversed ? at + back : at - back];
            states[at].parent = parent->name;
            parent->initial = random_below(seed, 2) ? names[at] : parent->initial;
        }
    }
    for (dp_transition *move = transitions; move < transitions + TRANSITIONS; move++) {
        move->from = names[random_below(seed, STATES)];
        move->event = pilot_events[random_below(seed, 3)];
        move->to = random_below(seed, 6) ? names[random_below(seed, STATES)] : NULL;
        move->guard = maybe(seed, "unshielded");
        move->action = maybe(seed, "work");
    }
}

static const char *keep_log(void)
{
    static char kept[256];
    const char *log = take_log();
    return memcpy(kept, log, strlen(log) + 1);
}

TEST(random_machines_match_the_model)
{
    DP_BEHAVIOUR(behaviour, pilot, frame, pilot_events, 1800);
    const dp_binding code[] = {{"work", working}, {"unshielded", unshielded}};
    const frame now = {1};
    uint32_t seed = 5;
    dp_behaviour_trace(&behaviour, log_trace, NULL);
    for (int round = 0; round < (__STDC_HOSTED__ ? 2000 : 60); round++) {
        make_machine(&seed, round % 2);
        DP_MACHINE(machine, names[random_below(&seed, STATES)], .states = states,
                   .state_count = STATES, .transitions = transitions,
                   .transition_count = TRANSITIONS);
        assert_ok(dp_behaviour_bind(&behaviour, &machine, code, COUNT_OF(code), NULL));
        assert_ok(dp_machine_start(&ace.mind, &behaviour, pilot, &ace));
        int active = model_descend(NONE, number_of(machine.initial));
        const char *expected = keep_log();
        assert_ok(dp_machine_update(&ace.mind, frame, &now));
        assert_log(expected);
        for (int step = 0; step < 40; step++) {
            uint32_t event = random_below(&seed, 3);
            ace.is_shielded = random_below(&seed, 2);
            active = model_handle(active, pilot_events[event]);
            expected = keep_log();
            if (step % 2) {
                assert_ok(dp_machine_send(&ace.mind, event, frame, &now));
            } else {
                assert_ok(dp_machine_post(&ace.mind, event));
                assert_ok(dp_machine_update(&ace.mind, frame, &now));
            }
            assert_log(expected);
            assert_string_equal(dp_machine_state(&ace.mind), states[active].name);
        }
        assert_ok(dp_machine_stop(&ace.mind));
        assert_ok(dp_behaviour_release(&behaviour));
    }
}

RUN_TESTS(CASE(random_machines_match_the_model))
