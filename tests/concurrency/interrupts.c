#include "test.h"
#include "workload.h"

static worker workers[2];
static uint32_t gap_seed = 1;
static volatile uint32_t interrupts;

/* Random gaps put an interrupt at every instruction of the main loop's calls, in time. */
static void interrupt(void)
{
    workload_step(&workers[1]);
    interrupts++;
    board_timer_start(interrupt, 1 + random_below(&gap_seed, 200));
}

TEST(an_interrupt_and_the_main_loop_lose_no_count)
{
    uint32_t steps = 0;
    workload_start(workers, 2);
    board_timer_start(interrupt, 100);
    for (; interrupts < 20000; steps++) {
        workload_step(&workers[0]);
        if (steps % 8 == 0)
            workload_update();
    }
    board_timer_stop();
    assert_in_range(steps, 2000, 200000);
    workload_finish(workers, 2);
}

RUN_TESTS(CASE(an_interrupt_and_the_main_loop_lose_no_count))
