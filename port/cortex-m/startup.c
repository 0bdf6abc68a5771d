/* What every Cortex-M has: vectors, faults, SysTick and the semihosting call. */
#include "cortex_m.h"

#define SYSTICK_CONTROL BOARD_REGISTER(0xe000e010)
#define SYSTICK_RELOAD BOARD_REGISTER(0xe000e014)
#define SYSTICK_VALUE BOARD_REGISTER(0xe000e018)
#define INTERRUPT_STATE BOARD_REGISTER(0xe000ed04)
#define CONFIGURATION BOARD_REGISTER(0xe000ed14)
#define COPROCESSOR_ACCESS BOARD_REGISTER(0xe000ed88)

enum {
    SYSTICK_COUNTING = 5,
    SYSTICK_INTERRUPTING = 7,
    DROP_PENDING_SYSTICK = 1 << 25,
    TRAP_UNALIGNED = 1 << 3,
    NANOSECONDS_AN_INSTRUCTION = 128 /* QEMU's -icount shift=7 */
};

void board_reset(void)
{
#ifdef __ARM_FP
    COPROCESSOR_ACCESS |= 15u << 20;
    __asm__ volatile("dsb\n\tisb" : : : "memory");
#endif
#if !defined(__ARM_FEATURE_UNALIGNED) && !defined(__ARM_ARCH_6M__)
    CONFIGURATION |= TRAP_UNALIGNED;
#endif
    board_run();
}

/* The processor has pushed the registers at `frame`, if there was room. */
__attribute__((used)) static void report_fault(const uint32_t *frame)
{
    board_fault((uintptr_t)frame, (uintptr_t)frame >= (uintptr_t)board_stack_bottom ? frame[6] : 0);
}

/* The stack may be what failed, so this moves to a part of it that is sure to exist. */
__attribute__((naked)) static void fault(void)
{
    __asm__("mov r0, sp\n\t"
            "ldr r1, =board_stack_bottom + 512\n\t"
            "mov sp, r1\n\t"
            "bl report_fault\n\t"
            ".ltorg");
}

/* Faults that are not enabled arrive as the hard fault. */
__attribute__((section(".start"), used)) static const struct {
    uint32_t *stack_top;
    void (*reset)(void);
    void (*non_maskable)(void);
    void (*hard_fault)(void);
    void (*unused[11])(void);
    void (*systick)(void);
} vectors = {board_stack_top, board_reset, fault, fault, {NULL}, board_timer_expired};

static void restart_systick(uint32_t ticks, uint32_t mode)
{
    SYSTICK_CONTROL = 0;
    INTERRUPT_STATE = DROP_PENDING_SYSTICK;
    SYSTICK_RELOAD = ticks;
    SYSTICK_VALUE = 0;
    SYSTICK_CONTROL = mode;
}

void board_alarm_set(uint32_t gap)
{
    /* The extra instructions are those that it takes to get back to the interrupted code. */
    restart_systick((gap + 8) * board_megahertz * (NANOSECONDS_AN_INSTRUCTION / 8) / 125,
                    SYSTICK_INTERRUPTING);
}

void board_alarm_clear(void)
{
    restart_systick(board_megahertz * 1000, SYSTICK_COUNTING);
}

uint32_t board_elapsed(uint32_t from, uint32_t to)
{
    uint32_t ticks_a_thousand = board_megahertz * NANOSECONDS_AN_INSTRUCTION;
    return (uint32_t)(((uint64_t)(to - from) * 1000 + ticks_a_thousand / 2) / ticks_a_thousand);
}

uintptr_t board_ask_host(uintptr_t operation, const uintptr_t *arguments)
{
    register uintptr_t result __asm__("r0") = operation;
    register const uintptr_t *block __asm__("r1") = arguments;
    __asm__ volatile("bkpt 0xab" : "+r"(result) : "r"(block) : "memory");
    return result;
}
