/* The UART and timer of Arm's MPS2 boards. */
#include "bare/bare.h"

#define UART_DATA BOARD_REGISTER(0x40004000)
#define UART_STATE BOARD_REGISTER(0x40004004)
#define UART_CONTROL BOARD_REGISTER(0x40004008)
#define UART_DIVIDER BOARD_REGISTER(0x40004010)
#define TIMER_CONTROL BOARD_REGISTER(0x40000000)
#define TIMER_VALUE BOARD_REGISTER(0x40000004)
#define TIMER_RELOAD BOARD_REGISTER(0x40000008)
#define SYSTICK_CONTROL BOARD_REGISTER(0xe000e010)
#define SYSTICK_RELOAD BOARD_REGISTER(0xe000e014)

enum {
    SENDING = 1,
    RECEIVED = 2
};

void board_init(void)
{
    UART_DIVIDER = 16;
    UART_CONTROL = 3;
    TIMER_RELOAD = UINT32_MAX;
    TIMER_CONTROL = 1;
    /* Without a running SysTick, QEMU can stall on input that came before the UART was on. */
    SYSTICK_RELOAD = 24999;
    SYSTICK_CONTROL = 5;
}

void board_write(const char *bytes, size_t count)
{
    for (size_t at = 0; at < count; at++) {
        while (UART_STATE & SENDING) {
        }
        UART_DATA = (uint8_t)bytes[at];
    }
}

int board_read(void)
{
    return UART_STATE & RECEIVED ? (int)(UART_DATA & 0xff) : -1;
}

uint32_t board_clock(void)
{
    return ~TIMER_VALUE;
}

/* At -icount shift=7 an instruction takes 128 ns, and the timer ticks every 40. */
uint32_t board_elapsed(uint32_t from, uint32_t to)
{
    return (uint32_t)(((uint64_t)(to - from) * 5 + 8) / 16);
}
