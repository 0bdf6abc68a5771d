#include "bare/bare.h"

extern uint32_t board_stack_top[];

void board_reset(void)
{
    board_run();
}

/* Faults that are not enabled arrive as the hard fault. */
__attribute__((section(".start"), used)) static const struct {
    uint32_t *stack_top;
    void (*reset)(void);
    void (*non_maskable)(void);
    void (*hard_fault)(void);
} vectors = {board_stack_top, board_reset, board_fault, board_fault};
