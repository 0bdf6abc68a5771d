/* The timer interrupt and the stack gauge, with which tests watch the library. */
#include "bare.h"

#define PAINT 0x5ac3a53cu
#define MOST_PAINTED_WORDS 16384

static void (*volatile timer_handler)(void);
static volatile uint32_t timer_gap;

void board_timer_start(void (*handler)(void), uint32_t gap)
{
    timer_handler = handler;
    timer_gap = gap;
    board_alarm_set(gap);
}

void board_timer_stop(void)
{
    timer_handler = NULL;
    board_alarm_clear();
}

void board_timer_expired(void)
{
    if (timer_handler)
        timer_handler();
    if (timer_handler)
        board_alarm_set(timer_gap);
    else
        board_alarm_clear();
}

DP_INLINE volatile uint32_t *stack_pointer(void)
{
    uint32_t *pointer;
#if defined(__arm__)
    __asm__ volatile("mov %0, sp" : "=r"(pointer));
#elif defined(__riscv)
    __asm__ volatile("mv %0, sp" : "=r"(pointer));
#elif defined(__mips__)
    __asm__ volatile("move %0, $sp" : "=r"(pointer));
#else
#error "Add a way to read this processor's stack pointer"
#endif
    return pointer;
}

size_t board_stack_used(void (*run)(void))
{
    volatile uint32_t *top = stack_pointer();
    volatile uint32_t *lowest = board_stack_bottom;
    if (top - lowest > MOST_PAINTED_WORDS)
        lowest = top - MOST_PAINTED_WORDS;
    for (volatile uint32_t *word = lowest; word != top; word++)
        *word = PAINT;
    run();
    while (lowest != top && *lowest == PAINT)
        lowest++;
    return (size_t)(top - lowest) * sizeof *top;
}
