/* The hardware of a Cortex-M board. */
#include "board.h"
#include "board_storage.h"
#include "hardware.h"

#define INSTRUCTIONS_A_SECOND 7812500 /* as QEMU is run */

const bool hardware_echoes = true;
const dp_device *const hardware_storage = &board_storage;

void hardware_start(void (*control)(void))
{
    board_timer_start(control, INSTRUCTIONS_A_SECOND / 50);
}

void hardware_idle(void)
{
}
