/* The least that starts a Cortex-M, so that a profile pays for no UART or fault report. */
#include "bare/bare.h"
#include "profile.h"

void board_reset(void)
{
    board_fill_memory();
    for (;;)
        profile_run();
}

__attribute__((section(".start"), used)) static const struct {
    uint32_t *stack_top;
    void (*reset)(void);
} vectors = {board_stack_top, board_reset};
