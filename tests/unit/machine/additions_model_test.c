/* Random nested machines with every addition, against a model that steps one tick at a time. Three
 * instances must agree with it: one as it is, one whose time is cut into random steps, and one
 * that is again and again replaced by a fresh instance with a snapshot. */
#include "fixtures.h"

#define STATES 7
#define TRANSITIONS 14
#define QUEUE 3
#define ROUNDS (__STDC_HOSTED__ ? 600 : 25)

typedef struct {
    DP_MACHINE_INSTANCE_WITH(QUEUE, STATES, STATES, sizeof(frame)) mind;
    uint32_t story; /* a hash of all that has happened to it */
} actor;
DP_OPAQUE(actor);

static const char *const names[STATES] = {"a", "b", "c", "d", "e", "f", "g"};
static const char *const events[] = {"x", "y", "z"};
static dp_state states[STATES];
static dp_transition transitions[TRANSITIONS];
static DP_BEHAVIOUR(acting, actor, frame, events, 400 * sizeof(void *));
static DP_ARENA(arena, 160 * sizeof(void *));
static const frame quiet = {0};
static uint32_t seen[DP_TRACE_DONE + 1];

static void tell(uint32_t *story, uint32_t first, uint32_t second)
{
    *story = ((*story ^ first) * 16777619u ^ second) * 16777619u;
}

/* What the code does depends on the story so far, so any difference grows. */
static bool is_allowed(uint32_t story)
{
    return (story >> 9) % 3 > 0;
}

static bool wants_to_send(uint32_t story)
{
    return (story >> 13) % 5 == 0;
}

static void act(actor *self, const frame *now)
{
    tell(&self->story, (uint32_t)dp_machine_argument(&self->mind), (uint32_t)now->step);
    frame sent = {(int)(self->story % 1000)};
    if (wants_to_send(self->story))
        (void)dp_machine_send(&self->mind, (self->story >> 20) % 3, frame, &sent);
}

static bool allow(actor *self, const frame *now)
{
    act(self, now);
    return is_allowed(self->story);
}

DP_ENTRY_FUNCTION(act, actor, frame);
DP_GUARD_FUNCTION(allow, actor, frame);

static void hear(void *context, void *object, dp_trace_kind kind, const char *name)
{
    (void)context;
    seen[kind]++;
    if (kind != DP_TRACE_DONE)
        tell(&((actor *)object)->story, kind, (uint8_t)name[0]);
}

/* The model ----------------------------------------------------------------------------------- */

enum {
    NONE = -1
};

static struct model {
    int state;
    uint32_t story;
    uint32_t now;
    uint32_t entered_at[STATES];
    bool is_tried[TRANSITIONS];
    int last_child[STATES], last_leaf[STATES];
    struct {
        unsigned event;
        int step; /* NONE without a packet */
    } queue[QUEUE];
    size_t queued;
} model;

static int number(const char *name)
{
    return name ? name[0] - 'a' : NONE;
}

static int parent(int state)
{
    return number(states[state].parent);
}

static bool holds(int outer, int state)
{
    while (state != NONE && state != outer)
        state = parent(state);
    return state == outer;
}

static bool is_over(void)
{
    return states[model.state].final;
}

static bool model_post(unsigned event, int step)
{
    if (model.queued == QUEUE)
        return false;
    model.queue[model.queued].event = event;
    model.queue[model.queued++].step = step;
    return true;
}

static void model_call(const char *code, int32_t argument, int step)
{
    if (!code)
        return;
    tell(&model.story, (uint32_t)argument, (uint32_t)step);
    if (wants_to_send(model.story))
        model_post((model.story >> 20) % 3, (int)(model.story % 1000));
}

static void model_enter(int target, int step)
{
    while (target != NONE) {
        int state = target;
        while (parent(state) != model.state)
            state = parent(state);
        model.state = state;
        model.entered_at[state] = model.now;
        for (size_t at = 0; at < TRANSITIONS; at++)
            model.is_tried[at] &= number(transitions[at].from) != state;
        tell(&model.story, DP_TRACE_ENTER, (uint8_t)names[state][0]);
        model_call(states[state].enter, states[state].argument, step);
        if (state != target)
            continue;
        target = number(states[state].initial);
        if (states[state].history != DP_HISTORY_NONE && model.last_child[state] != NONE)
            target = (states[state].history == DP_HISTORY_DEEP ? model.last_leaf
                                                               : model.last_child)[state];
    }
}

static bool model_try(const dp_transition *move, dp_trace_kind kind, const char *name, int step)
{
    model_call(move->guard, move->argument, step);
    if (move->guard && !is_allowed(model.story))
        return false;
    tell(&model.story, kind, (uint8_t)name[0]);
    int to = number(move->to);
    int leaf = model.state;
    for (int child = NONE; to != NONE && model.state != NONE;) {
        int state = model.state;
        if (holds(state, parent(number(move->from))) && holds(state, parent(to)))
            break;
        tell(&model.story, DP_TRACE_EXIT, (uint8_t)names[state][0]);
        model_call(states[state].exit, states[state].argument, step);
        model.last_child[state] = child;
        model.last_leaf[state] = leaf;
        child = state;
        model.state = parent(state);
    }
    model_call(move->action, move->argument, step);
    model_enter(to, step);
    return true;
}

static void model_handle(unsigned event, int step)
{
    for (int state = is_over() ? NONE : model.state; state != NONE; state = parent(state))
        for (const dp_transition *move = transitions; move < transitions + TRANSITIONS; move++)
            if (number(move->from) == state && move->event == events[event] &&
                model_try(move, DP_TRACE_HANDLED, events[event], step))
                return;
    tell(&model.story, DP_TRACE_IGNORED, (uint8_t)events[event][0]);
}

static void model_drain(int step)
{
    for (size_t turn = 0; turn < QUEUE && model.queued > 0; turn++) {
        unsigned event = model.queue[0].event;
        int own = model.queue[0].step;
        memmove(model.queue, model.queue + 1, --model.queued * sizeof *model.queue);
        model_handle(event, own == NONE ? step : own);
    }
}

static bool model_time_out(void)
{
    for (int state = is_over() ? NONE : model.state; state != NONE; state = parent(state)) {
        for (size_t at = 0; at < TRANSITIONS; at++) {
            const dp_transition *move = &transitions[at];
            if (number(move->from) == state && move->after > 0 && !model.is_tried[at] &&
                model.now - model.entered_at[state] == move->after) {
                model.is_tried[at] = true;
                model_try(move, DP_TRACE_AFTER, names[state], 0);
                model_drain(0);
                return true;
            }
        }
    }
    return false;
}

static void model_update(int step)
{
    model_drain(step);
    for (int state = 0; state < STATES && !is_over(); state++)
        if (holds(state, model.state))
            model_call(states[state].update, states[state].argument, step);
}

/* The test ------------------------------------------------------------------------------------ */

static const char *maybe(uint32_t *seed, const char *name)
{
    return random_below(seed, 2) ? name : NULL;
}

/* A parent comes before its children. */
static void invent_machine(uint32_t *seed)
{
    bool has_children[STATES] = {false};
    for (uint32_t at = 0; at < STATES; at++) {
        states[at] = (dp_state){.name = names[at], .argument = (int32_t)random_next(seed)};
        states[at].enter = maybe(seed, "act");
        states[at].update = maybe(seed, "act");
        states[at].exit = maybe(seed, "act");
        if (at == 0 || random_below(seed, 4) == 0)
            continue;
        uint32_t outer = random_below(seed, at);
        states[at].parent = names[outer];
        has_children[outer] = true;
        if (random_below(seed, 2))
            states[outer].initial = names[at];
    }
    for (size_t at = 0; at < STATES; at++) {
        states[at].history = (uint8_t)(has_children[at] ? random_below(seed, 3) : 0);
        states[at].final = !has_children[at] && random_below(seed, 16) == 0;
    }
    for (dp_transition *move = transitions; move < transitions + TRANSITIONS; move++) {
        *move = (dp_transition){.from = names[random_below(seed, STATES)]};
        move->to = random_below(seed, 5) ? names[random_below(seed, STATES)] : NULL;
        move->guard = maybe(seed, "allow");
        move->action = maybe(seed, "act");
        move->argument = (int32_t)random_next(seed);
        move->after = random_below(seed, 2) ? 1 + random_below(seed, 6) : 0;
        move->event = move->after > 0 ? NULL : events[random_below(seed, 3)];
    }
}

static actor actors[3];

static void replace_with_snapshot(actor *self)
{
    dp_snapshot saved;
    bool restarted = true;
    dp_arena_clear(&arena);
    assert_ok(dp_machine_snapshot(&self->mind, &saved, &arena, NULL));
    assert_ok(dp_machine_stop(&self->mind));
    memset(&self->mind, 0, sizeof self->mind);
    assert_ok(dp_machine_start(&self->mind, &acting, actor, self));
    assert_ok(dp_machine_restore(&self->mind, &saved, &restarted, NULL));
    assert_false(restarted);
}

static void advance_all(uint32_t *seed, uint32_t ticks)
{
    for (uint32_t tick = 0; tick < ticks; tick++) {
        model_drain(0);
        model.now++;
        while (model_time_out()) {
        }
    }
    assert_ok(dp_machine_advance(&actors[0].mind, ticks, frame, &quiet));
    assert_ok(dp_machine_advance(&actors[2].mind, ticks, frame, &quiet));
    while (ticks > 0) {
        uint32_t step = random_below(seed, ticks + 1);
        assert_ok(dp_machine_advance(&actors[1].mind, step, frame, &quiet));
        ticks -= step;
    }
}

static void take_a_step(uint32_t *seed)
{
    uint32_t choice = random_below(seed, 6);
    unsigned event = random_below(seed, 3);
    frame packet = {(int)random_below(seed, 1000)};
    bool fits = true;
    if (choice > 3) {
        advance_all(seed, random_below(seed, 12));
    } else if (choice == 3) {
        model_update(packet.step);
    } else if (choice == 2 && model.queued == 0) {
        model_handle(event, packet.step);
        model_drain(packet.step);
    } else {
        fits = model_post(event, choice == 0 ? NONE : packet.step);
        if (fits && choice == 2)
            model_drain(packet.step);
    }
    for (actor *each = actors; each < actors + COUNT_OF(actors); each++) {
        dp_status status = choice == 0   ? dp_machine_post(&each->mind, event)
                           : choice == 1 ? dp_machine_post_with(&each->mind, event, frame, &packet)
                           : choice == 2 ? dp_machine_send(&each->mind, event, frame, &packet)
                           : choice == 3 ? dp_machine_update(&each->mind, frame, &packet)
                                         : DP_OK;
        assert_status(status, fits ? DP_OK : DP_FULL);
        assert_int_equal(each->story, model.story);
        assert_string_equal(dp_machine_state(&each->mind), names[model.state]);
        assert_int_equal(dp_machine_ticks(&each->mind), model.now - model.entered_at[model.state]);
        assert_int_equal(dp_machine_is_done(&each->mind), is_over());
        assert_int_equal(dp_machine_usage(&each->mind).used, model.queued);
    }
}

/* In odd rounds the machine is finished as a pack's would be, which compiles it another way. */
static void bind_machine(bool as_loaded)
{
    static const dp_binding code[] = {{"act", DP_SHARED_ENTRY(act)},
                                      {"allow", DP_SHARED_ENTRY(allow)}};
    static DP_MACHINE(written, "a", .states = states, .state_count = STATES,
                      .transitions = transitions, .transition_count = TRANSITIONS);
    dp_machine machine = written;
    dp_arena_clear(&arena);
    if (as_loaded)
        assert_ok(dp_machine_finish_(&machine, &arena, NULL));
    assert_ok(dp_behaviour_bind(&acting, &machine, code, COUNT_OF(code), NULL));
}

TEST(machines_with_every_addition_follow_the_model)
{
    uint32_t seed = 16;
    dp_behaviour_trace(&acting, hear, NULL);
    for (int round = 0; round < ROUNDS; round++) {
        invent_machine(&seed);
        bind_machine(round % 2);
        model = (struct model){.state = NONE};
        for (size_t at = 0; at < STATES; at++)
            model.last_child[at] = NONE;
        model_enter(0, 0);
        uint32_t endings = seen[DP_TRACE_DONE];
        for (actor *each = actors; each < actors + COUNT_OF(actors); each++) {
            each->story = 0;
            assert_ok(dp_machine_start(&each->mind, &acting, actor, each));
            assert_ok(dp_machine_advance(&each->mind, 0, frame, &quiet));
        }
        for (int step = 0; step < 60; step++) {
            take_a_step(&seed);
            if (random_below(&seed, 3) == 0)
                replace_with_snapshot(&actors[2]);
        }
        assert_int_equal(seen[DP_TRACE_DONE] - endings, is_over() ? COUNT_OF(actors) : 0);
        for (actor *each = actors; each < actors + COUNT_OF(actors); each++)
            assert_ok(dp_machine_stop(&each->mind));
        assert_ok(dp_behaviour_release(&acting));
    }
    assert_true(seen[DP_TRACE_AFTER] > 20 * ROUNDS && seen[DP_TRACE_DONE] > 0);
}

/* A plain instance has a fast path while nothing is traced; one with room has none. */
typedef struct {
    DP_MACHINE_INSTANCE(QUEUE) plain;
    DP_MACHINE_INSTANCE_WITH(QUEUE, 0, 0, 0) roomy;
    bool is_plain;
    uint32_t story;
} double_act;
DP_OPAQUE(double_act);

static bool note(double_act *self)
{
    const char *state =
        self->is_plain ? dp_machine_state(&self->plain) : dp_machine_state(&self->roomy);
    int32_t argument =
        self->is_plain ? dp_machine_argument(&self->plain) : dp_machine_argument(&self->roomy);
    tell(&self->story, (uint32_t)argument, (uint8_t)state[0]);
    if (wants_to_send(self->story))
        (void)(self->is_plain ? dp_machine_send(&self->plain, 0, void, NULL)
                              : dp_machine_send(&self->roomy, 0, void, NULL));
    return is_allowed(self->story);
}
DP_GUARD_FUNCTION(note, double_act, void);

TEST(plain_instances_do_as_those_with_room_do)
{
    static const dp_binding code[] = {{"act", DP_SHARED_ENTRY(note)},
                                      {"allow", DP_SHARED_ENTRY(note)}};
    static double_act first = {.is_plain = true}, second;
    DP_MACHINE(machine, "a", .states = states, .state_count = STATES, .transitions = transitions,
               .transition_count = TRANSITIONS);
    DP_BEHAVIOUR(untraced, double_act, void, events, 300 * sizeof(void *));
    uint32_t seed = 17;
    for (int round = 0; round < ROUNDS; round++) {
        invent_machine(&seed);
        for (size_t at = 0; at < STATES; at++)
            states[at].history = DP_HISTORY_NONE;
        for (size_t at = 0; at < TRANSITIONS; at++) {
            transitions[at].after = 0;
            transitions[at].event = events[at % 3];
        }
        assert_ok(dp_behaviour_bind(&untraced, &machine, code, COUNT_OF(code), NULL));
        assert_ok(dp_machine_start(&first.plain, &untraced, double_act, &first));
        assert_ok(dp_machine_start(&second.roomy, &untraced, double_act, &second));
        for (int step = 0; step < 30; step++) {
            unsigned event = random_below(&seed, 3);
            assert_int_equal(dp_machine_send(&first.plain, event, void, NULL),
                             dp_machine_send(&second.roomy, event, void, NULL));
            assert_int_equal(first.story, second.story);
            assert_string_equal(dp_machine_state(&first.plain), dp_machine_state(&second.roomy));
        }
        assert_ok(dp_machine_stop(&first.plain));
        assert_ok(dp_machine_stop(&second.roomy));
        assert_ok(dp_behaviour_release(&untraced));
    }
}

RUN_TESTS(CASE(machines_with_every_addition_follow_the_model),
          CASE(plain_instances_do_as_those_with_room_do))
