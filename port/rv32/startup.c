/* QEMU's RISC-V virt machine: reset, traps, the timer and the semihosting call. */
#include "bare/bare.h"

#define TIME_LOW BOARD_REGISTER(0x0200bff8)
#define TIME_HIGH BOARD_REGISTER(0x0200bffc)
#define ALARM_LOW BOARD_REGISTER(0x02004000)
#define ALARM_HIGH BOARD_REGISTER(0x02004004)

#define WRITE_CSR(name, value) __asm__ volatile(DP_PORT_CSR("csrw " #name ", %0") : : "r"(value))

/* At -icount shift=8 an instruction takes 256 ns, and the timer ticks every 100. */
enum {
    TICKS = 64,
    INSTRUCTIONS = 25
};

__attribute__((naked, section(".start"))) void board_reset(void)
{
    __asm__("la sp, board_stack_top\n\t"
            "j board_run");
}

__attribute__((interrupt, used)) static void timer_interrupt(void)
{
    board_timer_expired();
}

/* The timer is the only interrupt. For a fault, the stack may be what failed. */
__attribute__((naked, aligned(4))) static void trap(void)
{
    __asm__(DP_PORT_CSR("csrw mscratch, t0\n\t"
                        "csrr t0, mcause\n\t"
                        "bgez t0, 1f\n\t"
                        "csrr t0, mscratch\n\t"
                        "j timer_interrupt\n"
                        "1:\n\t"
                        "mv a0, sp\n\t"
                        "csrr a1, mepc\n\t"
                        "la sp, board_stack_top\n\t"
                        "j board_fault"));
}

void board_init(void)
{
    /* All that lies between the start of the code and RAM becomes read-only, so a stack overflow
     * or a store to a constant faults. Entry 1 is locked, and runs from entry 0's address. */
    WRITE_CSR(pmpaddr0, (uintptr_t)board_reset / 4);
    WRITE_CSR(pmpaddr1, (uintptr_t)board_stack_bottom / 4);
    WRITE_CSR(pmpcfg0, 0x8d00);
    WRITE_CSR(mtvec, trap);
    board_alarm_clear();
    WRITE_CSR(mie, 1 << 7);
    WRITE_CSR(mstatus, 1 << 3);
}

void board_alarm_set(uint32_t gap)
{
    board_alarm_clear();
    uint32_t high;
    uint32_t low;
    do {
        high = TIME_HIGH;
        low = TIME_LOW;
    } while (high != TIME_HIGH);
    /* The extra instructions are those that it takes to get back to the interrupted code. */
    uint64_t due = ((uint64_t)high << 32 | low) + (gap + 40) * TICKS / INSTRUCTIONS;
    ALARM_LOW = (uint32_t)due;
    ALARM_HIGH = (uint32_t)(due >> 32);
}

void board_alarm_clear(void)
{
    ALARM_HIGH = UINT32_MAX;
}

uint32_t board_clock(void)
{
    return TIME_LOW;
}

uint32_t board_elapsed(uint32_t from, uint32_t to)
{
    return (uint32_t)(((uint64_t)(to - from) * INSTRUCTIONS + TICKS / 2) / TICKS);
}

uintptr_t board_ask_host(uintptr_t operation, const uintptr_t *arguments)
{
    register uintptr_t result __asm__("a0") = operation;
    register const uintptr_t *block __asm__("a1") = arguments;
    __asm__ volatile(".balign 16\n\t"
                     ".option push\n\t"
                     ".option norvc\n\t"
                     "slli x0, x0, 0x1f\n\t"
                     "ebreak\n\t"
                     "srai x0, x0, 7\n\t"
                     ".option pop"
                     : "+r"(result)
                     : "r"(block)
                     : "memory");
    return result;
}
