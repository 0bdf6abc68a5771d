#include "fixtures.h"

// clang-format off
static DP_MACHINE(flight, "racing",
    DP_STATES({.name = "racing", .initial = "cruise", .update = "work"},
              {.name = "cruise", .parent = "racing", .update = "on update"},
              {.name = "attack", .parent = "racing"},
              {.name = "recover", .enter = "on enter", .exit = "on exit"}),
    DP_TRANSITIONS({.from = "racing", .event = "hit", .to = "recover", .guard = "unshielded"},
                   {.from = "racing", .event = "hit", .action = "work"},
                   {.from = "racing", .event = "nudge", .to = "attack"},
                   {.from = "attack", .event = "nudge", .to = "attack", .action = "work"},
                   {.from = "attack", .event = "clear", .to = "racing"},
                   {.from = "recover", .event = "clear", .to = "cruise"},
                   {.from = "recover", .event = "nudge", .to = "recover"},
                   {.from = "recover", .event = "repair", .to = "racing"}));
// clang-format on

DP_BEHAVIOUR(flying, pilot, frame, pilot_events, 1024);
DP_MANAGER(ports, 8, 0);
static pilot ace;
static const frame now = {1};

/* What the handlers of the same names do. */
static struct script {
    void (*enter)(pilot *self);
    void (*update)(pilot *self);
    void (*exit)(pilot *self);
} script;

#define SCRIPTED(when) \
    static void on_##when(pilot *self) \
    { \
        if (script.when) \
            script.when(self); \
    } \
    DP_ENTRY_FUNCTION(on_##when, pilot, void)
SCRIPTED(enter);
SCRIPTED(update);
SCRIPTED(exit);

static void unbind(void)
{
    dp_machine_stop(&ace.mind);
    dp_behaviour_release(&flying);
    dp_behaviour_trace(&flying, log_trace, &ace);
    script = (struct script){0};
    ace = (pilot){0};
    take_log();
}

static void take_off(void)
{
    static dp_binding code[] = {{"on enter", DP_SHARED_ENTRY(on_enter)},
                                {"on update", DP_SHARED_ENTRY(on_update)},
                                {"on exit", DP_SHARED_ENTRY(on_exit)},
                                {"never named", DP_SHARED_ENTRY(on_exit)},
                                {.name = "work"},
                                {.name = "unshielded"}};
    code[4].entry = working;
    code[5].entry = unshielded;
    unbind();
    assert_ok(dp_behaviour_bind(&flying, &flight, code, COUNT_OF(code), NULL));
    assert_ok(dp_machine_start(&ace.mind, &flying, pilot, &ace));
    assert_string_equal(dp_machine_state(&ace.mind), "");
    assert_ok(dp_machine_update(&ace.mind, frame, &now));
    assert_log("+racing +cruise work");
}

static const char *send(unsigned event)
{
    assert_ok(dp_machine_send(&ace.mind, event, frame, &now));
    return take_log();
}

static const char *update(void)
{
    assert_ok(dp_machine_update(&ace.mind, frame, &now));
    return take_log();
}

TEST(transitions_go_to_child_self_and_parent)
{
    take_off();
    assert_string_equal(send(NUDGE), "-cruise -racing +racing +attack");
    assert_string_equal(send(NUDGE), "-attack work +attack");
    assert_true(dp_machine_is_in(&ace.mind, "racing") && dp_machine_is_in(&ace.mind, "attack"));
    assert_false(dp_machine_is_in(&ace.mind, "cruise") || dp_machine_is_in(&ace.mind, "race"));
    assert_string_equal(send(CLEAR), "-attack -racing +racing +cruise");
    assert_string_equal(send(CLEAR), "?clear");
    assert_string_equal(send(UNUSED), "?");
    ace.is_shielded = true;
    assert_string_equal(send(HIT), "work");
    ace.is_shielded = false;
    assert_string_equal(send(HIT), "-cruise -racing +recover");
    assert_string_equal(dp_machine_state(&ace.mind), "recover");
}

static void send_clear(pilot *self)
{
    assert_ok(dp_machine_send(&self->mind, CLEAR, frame, &now));
    log_word("", "sent");
}

static void post_nudge(pilot *self)
{
    assert_ok(dp_machine_post(&self->mind, NUDGE));
}

TEST(events_from_handlers_wait_their_turn)
{
    take_off();
    script = (struct script){.enter = send_clear, .exit = post_nudge};
    assert_string_equal(send(HIT), "-cruise -racing +recover sent -recover +racing +cruise "
                                   "-cruise -racing +racing +attack");
    take_off();
    script.update = post_nudge;
    assert_string_equal(update(), "work");
    assert_string_equal(send(CLEAR),
                        "-cruise -racing +racing +attack -attack -racing +racing +cruise");
}

TEST(a_handler_that_always_posts_does_bounded_work)
{
    take_off();
    send(HIT);
    script.enter = post_nudge;
    post_nudge(&ace);
    for (int round = 0; round < 3; round++) {
        assert_string_equal(update(), "-recover +recover -recover +recover -recover +recover");
        assert_int_equal(dp_machine_usage(&ace.mind).used, 1);
    }
}

TEST(a_full_queue_is_reported_and_keeps_its_order)
{
    take_off();
    for (int round = 0; round < 3; round++) {
        assert_ok(dp_machine_post(&ace.mind, CLEAR));
        assert_string_equal(update(), "?clear work");
        assert_ok(dp_machine_post(&ace.mind, HIT));
        assert_ok(dp_machine_post(&ace.mind, HIT));
        assert_ok(dp_machine_post(&ace.mind, CLEAR));
        assert_status(dp_machine_post(&ace.mind, NUDGE), DP_FULL);
        assert_status(dp_machine_send(&ace.mind, NUDGE, frame, &now), DP_FULL);
        assert_string_equal(update(),
                            "-cruise -racing +recover ?hit -recover +racing +cruise work");
    }
    dp_usage usage = dp_machine_usage(&ace.mind);
    assert_true(usage.used == 0 && usage.peak == 3 && usage.capacity == 3);
}

TEST(instances_share_a_behaviour_and_keep_their_own_state)
{
    pilot others[2] = {0};
    take_off();
    for (size_t at = 0; at < 2; at++)
        assert_ok(dp_machine_start(&others[at].mind, &flying, pilot, &others[at]));
    others[1].is_shielded = true;
    for (size_t at = 0; at < 2; at++)
        assert_ok(dp_machine_send(&others[at].mind, HIT, slow_frame, &(slow_frame){{5}}));
    assert_string_equal(dp_machine_state(&others[0].mind), "recover");
    assert_string_equal(dp_machine_state(&others[1].mind), "cruise");
    assert_true(ace.work == 1 && others[0].work == 0 && others[1].work == 5);
    assert_ok(dp_machine_stop(&others[0].mind));
    assert_ok(dp_machine_stop(&ace.mind));
    assert_status(dp_behaviour_release(&flying), DP_REFERENCED);
    assert_ok(dp_machine_stop(&others[1].mind));
    assert_ok(dp_behaviour_release(&flying));
}

static void misbehave(pilot *self)
{
    assert_status(dp_machine_update(&self->mind, frame, &now), DP_REFERENCED);
    assert_status(dp_machine_stop(&self->mind), DP_REFERENCED);
    log_word("", "refused");
}

TEST(misuse_is_refused)
{
    frame other = {0};
    take_off();
    script.update = misbehave;
    assert_string_equal(update(), "work refused");
    assert_status(dp_machine_send(&ace.mind, UNUSED + 1, frame, &now), DP_OUT_OF_RANGE);
    assert_status(dp_machine_send(&ace.mind, HIT, void, NULL), DP_WRONG_TYPE);
    assert_status(dp_machine_update(&ace.mind, pilot, &ace), DP_WRONG_TYPE);
    assert_status(dp_machine_start(&ace.mind, &flying, pilot, &ace), DP_REFERENCED);
    assert_status(dp_behaviour_bind(&flying, &flight, NULL, 0, NULL), DP_REFERENCED);
    assert_status(dp_behaviour_attach(&flying, &ports, DP_NAME("flight"), NULL), DP_REFERENCED);
    assert_status(dp_behaviour_refresh(&flying, NULL, NULL), DP_NOT_ATTACHED);
    assert_ok(dp_machine_stop(&ace.mind));
    assert_status(dp_machine_start(&ace.mind, &flying, frame, &other), DP_WRONG_TYPE);
    assert_status(dp_machine_stop(&ace.mind), DP_NOT_ATTACHED);
    assert_status(dp_machine_post(&ace.mind, HIT), DP_NOT_ATTACHED);
    assert_status(dp_machine_send(&ace.mind, HIT, frame, &now), DP_NOT_ATTACHED);
    assert_status(dp_machine_update(&ace.mind, frame, &now), DP_NOT_ATTACHED);
    assert_ok(dp_behaviour_release(&flying));
    assert_status(dp_behaviour_release(&flying), DP_NOT_ATTACHED);
    assert_status(dp_machine_start(&ace.mind, &flying, pilot, &ace), DP_NOT_ATTACHED);
    assert_status(dp_behaviour_bind(&flying, &(dp_machine){0}, NULL, 0, NULL), DP_MISSING);
    assert_log("");
}

static void tick(frame *self)
{
    self->step++;
}

static void dawdle(pilot *self, const slow_frame *slow)
{
    self->work -= slow->base.step;
}

DP_ENTRY_FUNCTION(tick, frame, void);
DP_ENTRY_FUNCTION(dawdle, pilot, slow_frame);

TEST(entry_points_must_suit_their_places)
{
    static frame clock;
    static const struct {
        dp_binding binding;
        const char *cause;
    } cases[] = {
        {{"unshielded", DP_SHARED_ENTRY(on_enter)}, "\"unshielded\" is not a guard"},
        {{"work", DP_SHARED_ENTRY(tick)}, "\"work\" is for another type of object"},
        {{"work", DP_SHARED_ENTRY(dawdle)}, "\"work\" takes another type of packet"},
        {{.name = "work"}, "has no function"},
    };
    dp_error error;
    unbind();
    for (size_t at = 0; at < COUNT_OF(cases); at++) {
        assert_status(dp_behaviour_bind(&flying, &flight, &cases[at].binding, 1, &error),
                      DP_WRONG_TYPE);
        assert_cause(error, cases[at].cause);
        assert_int_equal(dp_behaviour_usage(&flying).used, 0);
    }
    static const dp_binding twice[] = {{"work", DP_ENTRY(tick, &clock)},
                                       {"work", DP_ENTRY(tick, &clock)}};
    assert_status(dp_behaviour_bind(&flying, &flight, twice, 2, NULL), DP_NAME_CLASH);
    assert_ok(dp_behaviour_bind(&flying, &flight, twice, 1, NULL));
    assert_ok(dp_machine_start(&ace.mind, &flying, pilot, &ace));
    update();
    assert_int_equal(clock.step, 1);
}

static const char *list_unbound(void)
{
    for (dp_unbound each = {0}; dp_behaviour_next_unbound(&flying, &each);) {
        log_word("", each.state);
        log_word(each.role, "");
        log_word("=", each.name);
    }
    return take_log();
}

static void refresh_too_soon(pilot *self)
{
    (void)self;
    assert_status(dp_behaviour_refresh(&flying, NULL, NULL), DP_REFERENCED);
    log_word("", "refused");
}

TEST(binding_by_name_holds_references_and_lists_the_rest)
{
    static const dp_entry updating = DP_SHARED_ENTRY(on_update);
    dp_error error;
    unbind();
    assert_string_equal(list_unbound(), "");
    assert_status(dp_behaviour_attach(&flying, &ports, DP_NAME("flight"), &error), DP_NOT_FOUND);
    assert_cause(error, "\"flight\"");
    assert_ok(dp_register(&ports, DP_NAME("flight"), dp_machine, &flight));
    assert_ok(dp_register(&ports, DP_NAME("unshielded"), dp_entry, &working));
    assert_ok(dp_register(&ports, DP_NAME("work"), dp_entry, &working));
    assert_status(dp_behaviour_attach(&flying, &ports, DP_NAME("flight"), NULL), DP_WRONG_TYPE);
    assert_int_equal(dp_object_links(&ports, &flight) + dp_object_links(&ports, &working), 0);
    assert_ok(dp_deregister(&ports, DP_NAME("unshielded"), dp_entry));

    assert_ok(dp_behaviour_attach(&flying, &ports, DP_NAME("flight"), NULL));
    assert_status(dp_deregister(&ports, DP_NAME("work"), dp_entry), DP_REFERENCED);
    assert_string_equal(list_unbound(), "cruise update =on update attack state =attack "
                                        "recover enter =on enter recover exit =on exit "
                                        "racing guard =unshielded recover event =repair");
    assert_ok(dp_machine_start(&ace.mind, &flying, pilot, &ace));
    ace.is_shielded = true;
    assert_string_equal(send(HIT), "+racing +cruise -cruise -racing +recover");
    send(CLEAR);

    script.update = refresh_too_soon;
    assert_ok(dp_register(&ports, DP_NAME("on update"), dp_entry, &updating));
    assert_ok(dp_deregister_forced(&ports, DP_NAME("work"), dp_entry));
    assert_ok(dp_object_mark_changed(&ports, &flight));
    assert_ok(dp_behaviour_refresh(&flying, NULL, NULL));
    assert_string_equal(update(), "refused");
    assert_ok(dp_deregister_forced(&ports, DP_NAME("flight"), dp_machine));
    assert_status(dp_behaviour_refresh(&flying, NULL, NULL), DP_STALE);
    unbind();
    assert_ok(dp_deregister(&ports, DP_NAME("on update"), dp_entry));
}

TEST(every_size_of_behaviour_binds_or_is_named_as_full)
{
    static uint64_t bytes[128];
    dp_behaviour small = {.events = pilot_events, .event_count = COUNT_OF(pilot_events)};
    dp_error error;
    size_t size = 0;
    for (;; size++) {
        assert_true(size < sizeof bytes);
        small.arena = dp_arena_over("small", bytes, size);
        if (dp_behaviour_bind(&small, &flight, NULL, 0, &error) == DP_OK)
            break;
        assert_status(error.status, DP_FULL);
        assert_cause(error, "small");
        assert_int_equal(dp_behaviour_usage(&small).used, 0);
    }
    assert_true(size - dp_behaviour_usage(&small).peak < sizeof(void *));
    assert_true(sizeof(void *) > 4 || sizeof(ace.mind.instance_) <= 16);
}

/* Baked files hold these numbers, so their meaning must never change. */
TEST(a_baked_table_runs_where_it_lies)
{
    // clang-format off
    static const uint16_t table[] = {
        3, 1, 1, 2, 1, 1, 0, 0,
        1, 3, 0, 0, 0, 1, 0, 0,
        0, 0, 0, 0, 0, 0,   0, 2, 0, 0, 0, 1,   1, 0, 0, 0, 0, 0,   0, 0, 2, 0, 0, 0};
    // clang-format on
    static const dp_text names[] = {"racing", "cruise", "recover", "hit", "unshielded", "work"};
    static const dp_machine baked = {.table_ = table, .names_ = names};
    static dp_binding code = {.name = "work"};
    code.entry = working;
    unbind();
    assert_ok(dp_behaviour_bind(&flying, &baked, &code, 1, NULL));
    assert_ok(dp_machine_start(&ace.mind, &flying, pilot, &ace));
    assert_string_equal(send(HIT), "+racing +cruise -cruise -racing +recover work");
    assert_ptr_equal(dp_machine_state(&ace.mind), names[2]);
    /* Only links and event numbers take RAM, after padding that depends on the arena's address. */
    size_t needed = 2 * sizeof(dp_entry_link_) + COUNT_OF(pilot_events) * sizeof(uint16_t);
    assert_in_range(dp_behaviour_usage(&flying).used, needed, needed + sizeof(void *) - 1);
}

RUN_TESTS(CASE(a_baked_table_runs_where_it_lies), CASE(transitions_go_to_child_self_and_parent),
          CASE(events_from_handlers_wait_their_turn),
          CASE(a_handler_that_always_posts_does_bounded_work),
          CASE(a_full_queue_is_reported_and_keeps_its_order),
          CASE(instances_share_a_behaviour_and_keep_their_own_state), CASE(misuse_is_refused),
          CASE(entry_points_must_suit_their_places),
          CASE(binding_by_name_holds_references_and_lists_the_rest),
          CASE(every_size_of_behaviour_binds_or_is_named_as_full))
