/* The MIPS timer, and files and the exit status through the emulator's hosting interface. */
#include "bare/bare.h"

enum {
    EXIT = 1,
    OPEN = 2,
    CLOSE = 3,
    READ = 4
};

/* At -icount shift=4 an instruction takes 16 ns, and the timer ticks every 6. */
enum {
    TICKS = 8,
    INSTRUCTIONS = 3
};

#define TIMER_INTERRUPT 0x8000u

static intptr_t ask_host(intptr_t operation, intptr_t first, intptr_t second, intptr_t third)
{
    register intptr_t result __asm__("$2");
    register intptr_t code __asm__("$25") = operation;
    register intptr_t a0 __asm__("$4") = first;
    register intptr_t a1 __asm__("$5") = second;
    register intptr_t a2 __asm__("$6") = third;
    __asm__ volatile("sdbbp 1"
                     : "=r"(result)
                     : "r"(code), "r"(a0), "r"(a1), "r"(a2)
                     : "$3", "memory");
    return result;
}

bool board_read_file(const char *path, void *into, size_t capacity, size_t *size)
{
    intptr_t file = ask_host(OPEN, (intptr_t)path, 0, 0);
    if (file < 0)
        return false;
    char beyond;
    intptr_t count = capacity > 0 ? ask_host(READ, file, (intptr_t)into, (intptr_t)capacity) : 0;
    bool is_whole = count >= 0 && ask_host(READ, file, (intptr_t)&beyond, 1) == 0;
    ask_host(CLOSE, file, 0, 0);
    *size = (size_t)count;
    return is_whole;
}

void board_exit(int status)
{
    for (;;)
        ask_host(EXIT, status, 0, 0);
}

void board_init(void)
{
}

static void allow_timer(uint32_t mask)
{
    uint32_t status;
    __asm__ volatile("mfc0 %0, $12" : "=r"(status));
    __asm__ volatile("mtc0 %0, $12\n\tehb" : : "r"((status & ~TIMER_INTERRUPT) | mask) : "memory");
}

void board_alarm_set(uint32_t gap)
{
    /* The extra instructions are those that it takes to get back to the interrupted code. */
    uint32_t ticks = (gap + 56) * TICKS / INSTRUCTIONS;
    __asm__ volatile("mtc0 %0, $11" : : "r"(board_clock() + ticks) : "memory");
    allow_timer(TIMER_INTERRUPT);
}

void board_alarm_clear(void)
{
    allow_timer(0);
}

uint32_t board_clock(void)
{
    uint32_t count;
    __asm__ volatile("mfc0 %0, $9" : "=r"(count) : : "memory");
    return count;
}

uint32_t board_elapsed(uint32_t from, uint32_t to)
{
    return (uint32_t)(((uint64_t)(to - from) * INSTRUCTIONS + TICKS / 2) / TICKS);
}
