/* Runs a profile, and prints the bytes of stack that it used. */
#include "board.h"
#include "profile.h"

static bool went_well;

static void run_and_note(void)
{
    went_well = profile_run();
}

int main(void)
{
    board_print_number(board_stack_used(run_and_note));
    board_print("\n");
    return !went_well;
}
