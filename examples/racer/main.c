/* A small anti-gravity race. Start reading at shared.h and types.c. */
#include "board.h"
#include "content.h"
#include "pilot.h"
#include "terminal.h"

int main(void)
{
    static race game;
    if (!race_start(&game))
        return 1;
    while (!game.is_over) {
        race_step(&game);
        if (board_is_terminal()) {
            terminal_draw(&game, content_refresh());
            dp_behaviour_refresh(&piloting, NULL, NULL);
            board_wait_for_frame();
        }
    }
    const dp_error *problem = content_refresh();
    if (problem)
        dp_error_print(problem, board_sink());
    race_print_result(&game);
    return 0;
}
