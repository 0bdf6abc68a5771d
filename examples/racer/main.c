/* A small anti-gravity race. Start reading at shared.h and types.c. */
#include "board.h"
#include "content.h"
#include "desktop.h"
#include "pilot.h"
#include "terminal.h"

int main(void)
{
    static race game;
    const bool has_saves = desktop_open_saves();
    if (!race_prepare(&game) || !((has_saves && saves_resume(&game)) || race_fill_grid(&game)))
        return 1;
    while (!game.is_over) {
        if (has_saves && desktop_wants_to_suspend(&game) && saves_suspend(&game)) {
            board_print("suspended; the next run goes on from here\n");
            return 0;
        }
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
    if (has_saves) {
        saves_note_times(&game);
        saves_forget();
    }
    race_print_result(&game);
    return 0;
}
