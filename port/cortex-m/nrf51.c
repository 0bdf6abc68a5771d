/* The UART and timer of the micro:bit's nRF51. QEMU gives it a SysTick, which the chip lacks. */
#include "cortex_m.h"

#define UART_START_RECEIVING BOARD_REGISTER(0x40002000)
#define UART_START_SENDING BOARD_REGISTER(0x40002008)
#define UART_RECEIVED BOARD_REGISTER(0x40002108)
#define UART_SENT BOARD_REGISTER(0x4000211c)
#define UART_ENABLE BOARD_REGISTER(0x40002500)
#define UART_INPUT BOARD_REGISTER(0x40002518)
#define UART_OUTPUT BOARD_REGISTER(0x4000251c)
#define TIMER_START BOARD_REGISTER(0x40008000)
#define TIMER_CAPTURE BOARD_REGISTER(0x40008040)
#define TIMER_WIDTH BOARD_REGISTER(0x40008508)
#define TIMER_PRESCALER BOARD_REGISTER(0x40008510)
#define TIMER_CAPTURED BOARD_REGISTER(0x40008540)

const uint32_t board_megahertz = 16;

void board_init(void)
{
    UART_ENABLE = 4;
    UART_START_SENDING = 1;
    UART_START_RECEIVING = 1;
    TIMER_WIDTH = 3;
    TIMER_PRESCALER = 0;
    TIMER_START = 1;
    /* Without a running SysTick, QEMU can stall on input that came before the UART was on. */
    board_alarm_clear();
}

void board_write(const char *bytes, size_t count)
{
    for (size_t at = 0; at < count; at++) {
        UART_SENT = 0;
        UART_OUTPUT = (uint8_t)bytes[at];
        while (!UART_SENT) {
        }
    }
}

int board_read(void)
{
    if (!UART_RECEIVED)
        return -1;
    UART_RECEIVED = 0;
    return (int)(UART_INPUT & 0xff);
}

uint32_t board_clock(void)
{
    TIMER_CAPTURE = 1;
    return TIMER_CAPTURED;
}
