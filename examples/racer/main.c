/* A small anti-gravity race. Start with shared.h and types.c. */
#include "board.h"
#include "content.h"
#include "terminal.h"

int main(void)
{
    static race game;
    dp_error error;
    if (content_mount(&error) != DP_OK) {
        dp_error_print(&error, board_sink());
        return 1;
    }
    dp_status status = race_start(&ports, &game);
    if (status != DP_OK) {
        board_print("error: the race cannot start: ");
        board_print(dp_status_text(status));
        board_print("\n");
        return 1;
    }
    while (race_step(&ports, &game)) {
        if (board_is_terminal()) {
            terminal_draw(&game);
            board_wait_for_frame();
        }
    }
    terminal_print_result(&game);
    return 0;
}
