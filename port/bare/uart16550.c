/* The 16550 UART, which needs no setup under QEMU. The linker script says where it is. */
#include "bare.h"

extern volatile uint8_t board_uart[];

enum {
    DATA = 0,
    STATUS = 5,
    RECEIVED = 0x01,
    CAN_SEND = 0x20
};

void board_write(const char *bytes, size_t count)
{
    for (size_t at = 0; at < count; at++) {
        while (!(board_uart[STATUS] & CAN_SEND)) {
        }
        board_uart[DATA] = (uint8_t)bytes[at];
    }
}

int board_read(void)
{
    return board_uart[STATUS] & RECEIVED ? board_uart[DATA] : -1;
}
