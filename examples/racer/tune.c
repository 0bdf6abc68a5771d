/* The race with a console on the serial line. It starts on the grid; type `help`. */
#include "board.h"
#include "content.h"
#include "pilot.h"
#include "race.h"

/* A sixtieth of a second, in the units of board_elapsed. */
#define FRAME_TIME (__STDC_HOSTED__ ? 16666667u : 130208u)

/* A third of what a line at 115,200 baud carries in a frame. */
#define WATCH_BYTES 64

static race game;
static bool is_running;

static void run_frame(dp_console *console)
{
    const dp_error *problem = content_refresh();
    static bool was_reported;
    if (problem && !was_reported)
        dp_error_print(problem, dp_console_sink(console));
    was_reported = problem;
    dp_behaviour_refresh(&piloting, NULL, NULL);
    race_step(&game);
}

static dp_status step(dp_console *console, void *context)
{
    (void)context;
    const char *word = dp_console_word(console);
    uint16_t frames = 1;
    if (word && dp_property_set_text(DP_PROPERTY(uint16_t, &frames), word, NULL, NULL) != DP_OK)
        return dp_console_fail(console, DP_BAD_VALUE, "give a number of frames, up to 65535");
    for (; frames > 0 && !game.is_over; frames--)
        run_frame(console);
    return DP_OK;
}

static dp_status go_or_pause(dp_console *console, void *context)
{
    (void)context;
    is_running = !is_running;
    dp_console_print(console, is_running ? "racing\n" : "paused\n");
    return DP_OK;
}

static const dp_command race_commands[] = {
    {"step", "[FRAMES]", "runs one frame, or several", step},
    {"go", NULL, "runs the race while you type, or pauses it", go_or_pause},
    {0},
};

static DP_CONSOLE(console, 128, 4096, DP_ALL_COMMANDS, dp_watch_commands, dp_remote_commands,
                  dp_machine_commands, race_commands);
static DP_HOLDERS(holders, 32);
static DP_PACK(sent, 4096);

int main(void)
{
    dp_manager_track(&ports, &holders);
    if (!race_prepare(&game) || !race_fill_grid(&game))
        return 1;
    dp_register(&ports, DP_NAME("piloting"), dp_behaviour, &piloting);
    /* A desktop's terminal does its own echoing and editing. */
    dp_console_options options = {
        .is_terminal = !__STDC_HOSTED__,
        .library = &library,
        .packs = (dp_pack *[]){&sent, NULL},
        .families = (const dp_family *[]){&components, NULL},
    };
    dp_console_start(&console, &ports, board_sink(), &options);

    for (uint32_t frame_start = board_clock(); !game.is_over;) {
        int input = board_read();
        if (input == BOARD_END_OF_INPUT ||
            (input >= 0 && !dp_console_feed(&console, &(char){(char)input}, 1)))
            return 0;
        if (is_running && board_elapsed(frame_start, board_clock()) >= FRAME_TIME) {
            frame_start = board_clock();
            run_frame(&console);
            dp_console_frame(&console, game.frame, WATCH_BYTES);
        }
    }
    race_print_result(&game);
    return 0;
}
