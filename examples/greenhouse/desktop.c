/* A desktop has no interrupts, and its storage here lasts only as long as the program. */
#include <string.h>

#include "board.h"
#include "hardware.h"

static char memory[4096];
static void (*control_loop)(void);
static uint32_t last_run;

static bool read_memory(void *context, size_t offset, void *into, size_t count)
{
    return memcpy(into, (char *)context + offset, count);
}

static bool program_memory(void *context, size_t offset, const void *bytes, size_t count)
{
    return memcpy((char *)context + offset, bytes, count);
}

const bool hardware_echoes = false;
const dp_device *const hardware_storage = &(const dp_device){
    .read = read_memory, .program = program_memory, .context = memory, .size = sizeof memory};

void hardware_start(void (*control)(void))
{
    control_loop = control;
}

void hardware_idle(void)
{
    uint32_t now = board_clock();
    if (board_elapsed(last_run, now) >= 1000000000 / 50) {
        last_run = now;
        control_loop();
    }
}
