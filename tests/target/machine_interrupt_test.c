/* A timer interrupt and the main loop post to one instance, and no event is lost or reordered. */
#include <dataport/machine.h>

#include "../support/test.h"
#include "board.h"

enum {
    TICK,
    TOCK,
    NUDGE
};
static const char *const events[] = {"tick", "tock", "nudge"};

typedef struct {
    DP_MACHINE_INSTANCE(3) mind;
    uint32_t beats;
    uint32_t nudges;
} clockwork;
DP_OPAQUE(clockwork);

static void beat(clockwork *self)
{
    self->beats++;
}

static void count_nudge(clockwork *self)
{
    self->nudges++;
}

DP_ENTRY_FUNCTION(beat, clockwork, void);
DP_ENTRY_FUNCTION(count_nudge, clockwork, void);

/* A tick or a tock out of turn is ignored, and so goes uncounted. */
// clang-format off
static DP_MACHINE(pendulum, "left",
    DP_STATES({.name = "going"},
              {.name = "left", .parent = "going"},
              {.name = "right", .parent = "going"}),
    DP_TRANSITIONS({.from = "left", .event = "tick", .to = "right", .action = "beat"},
                   {.from = "right", .event = "tock", .to = "left", .action = "beat"},
                   {.from = "going", .event = "nudge", .action = "count"}));
// clang-format on

DP_BEHAVIOUR(swinging, clockwork, void, events, 512);
static clockwork clock;
static volatile uint32_t posted;
static volatile uint32_t refused;

static void on_timer(void)
{
    if (dp_machine_post(&clock.mind, posted % 2 ? TOCK : TICK) == DP_OK)
        posted++;
    else
        refused++;
}

TEST(events_from_an_interrupt_all_arrive_in_order)
{
    static const dp_binding code[] = {{"beat", DP_SHARED_ENTRY(beat)},
                                      {"count", DP_SHARED_ENTRY(count_nudge)}};
    assert_ok(dp_behaviour_bind(&swinging, &pendulum, code, COUNT_OF(code), NULL));
    assert_ok(dp_machine_start(&clock.mind, &swinging, clockwork, &clock));
    uint32_t nudges = 0;
    uint32_t seed = 6;
    board_timer_start(on_timer, 700);
    while (posted < 3000) {
        for (uint32_t count = random_below(&seed, 5); count > 0; count--)
            nudges += dp_machine_post(&clock.mind, NUDGE) == DP_OK;
        if (random_below(&seed, 2))
            nudges += dp_machine_send(&clock.mind, NUDGE, void, NULL) == DP_OK;
        else
            dp_machine_update(&clock.mind, void, NULL);
    }
    board_timer_stop();
    assert_ok(dp_machine_update(&clock.mind, void, NULL));
    assert_int_equal(clock.beats, posted);
    assert_int_equal(clock.nudges, nudges);
    assert_true(nudges > 1000 && refused > 0);
}

/* Every word of a packet follows from the first, so a torn one shows. */
typedef struct {
    uint32_t words[6];
} reading;
typedef struct {
    DP_MACHINE_INSTANCE_WITH(3, 1, 0, sizeof(reading)) mind;
    uint32_t expected[2]; /* from the interrupt, and from the main loop */
    uint32_t faults;
} logger;
DP_OPAQUE(reading);
DP_OPAQUE(logger);

static reading reading_of(uint32_t number)
{
    reading made;
    for (uint32_t at = 0; at < COUNT_OF(made.words); at++)
        made.words[at] = number * (2 * at + 1);
    return made;
}

static void take_reading(logger *self, const reading *given)
{
    reading wanted = reading_of(self->expected[dp_machine_argument(&self->mind)]++);
    self->faults += memcmp(given, &wanted, sizeof wanted) != 0;
}
DP_ENTRY_FUNCTION(take_reading, logger, reading);

// clang-format off
static DP_MACHINE(recorder, "on",
    DP_STATES({.name = "on"}),
    DP_TRANSITIONS({.from = "on", .event = "tick", .action = "take"},
                   {.from = "on", .event = "nudge", .action = "take", .argument = 1},
                   {.from = "on", .after = 2, .to = "on"}));
// clang-format on

DP_BEHAVIOUR(recording, logger, reading, events, 512);
static logger meter;

static void post_reading(void)
{
    reading next = reading_of(posted);
    if (dp_machine_post_with(&meter.mind, TICK, reading, &next) == DP_OK)
        posted++;
    else
        refused++;
}

TEST(packets_from_an_interrupt_all_arrive_whole)
{
    static const dp_binding code[] = {{"take", DP_SHARED_ENTRY(take_reading)}};
    static const reading none;
    assert_ok(dp_behaviour_bind(&recording, &recorder, code, COUNT_OF(code), NULL));
    assert_ok(dp_machine_start(&meter.mind, &recording, logger, &meter));
    uint32_t nudges = 0;
    uint32_t seed = 7;
    posted = refused = 0;
    board_timer_start(post_reading, 1900);
    while (posted < 2000) {
        for (uint32_t count = random_below(&seed, 5); count > 0; count--) {
            reading next = reading_of(nudges);
            nudges +=
                (count == 1 ? dp_machine_send(&meter.mind, NUDGE, reading, &next)
                            : dp_machine_post_with(&meter.mind, NUDGE, reading, &next)) == DP_OK;
        }
        dp_machine_advance(&meter.mind, 1, reading, &none);
    }
    board_timer_stop();
    assert_ok(dp_machine_update(&meter.mind, reading, &none));
    assert_int_equal(meter.faults, 0);
    assert_int_equal(meter.expected[0], posted);
    assert_int_equal(meter.expected[1], nudges);
    assert_true(nudges > 200 && refused > 0);
}

RUN_TESTS(CASE(events_from_an_interrupt_all_arrive_in_order),
          CASE(packets_from_an_interrupt_all_arrive_whole))
