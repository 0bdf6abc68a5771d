#include "bare.h"

extern uint32_t board_data_image[], board_data_start[], board_data_end[];
extern uint32_t board_bss_start[], board_bss_end[];

int main(void);

void board_run(void)
{
    const uint32_t *image = board_data_image;
    for (volatile uint32_t *word = board_data_start; word != board_data_end; word++)
        *word = *image++;
    for (volatile uint32_t *word = board_bss_start; word != board_bss_end; word++)
        *word = 0;
    board_init();
    board_exit(main());
}

void board_fault(void)
{
    board_write("fault\n", 6);
    board_exit(4);
}

bool board_is_terminal(void)
{
    return false;
}

void board_wait_for_frame(void)
{
}
