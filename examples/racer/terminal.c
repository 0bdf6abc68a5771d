#include "terminal.h"

#include "board.h"
#include "track.h"

#define ROWS 18
#define COLUMNS 72
#define ROW_LENGTH FIXED(3)

static void plot(char *row, fixed offset, char mark)
{
    int32_t column = COLUMNS / 2 + offset * 2 / FIXED(1);
    if (column >= 0 && column < COLUMNS)
        row[column] = mark;
}

static void draw_row(char *row, fixed distance, fixed middle)
{
    for (int column = 0; column < COLUMNS; column++)
        row[column] = ' ';
    row[COLUMNS] = '\n';
    char wall = (uint32_t)distance / FIXED(8) % 2 ? '#' : '|';
    plot(row, middle - TRACK_HALF_WIDTH - FIXED(1), wall);
    plot(row, middle + TRACK_HALF_WIDTH + FIXED(1), wall);
    FOR_EACH(body, each)
    if (each->distance >= distance && each->distance < distance + ROW_LENGTH)
        plot(row, middle + each->offset, each->model.data->title[0]);
}

static void print_ship(const ship *racer)
{
    board_print_number(race_place(racer));
    board_print(" ");
    board_print(racer->base.model.data->title);
    board_print(" (");
    board_print(dp_machine_state(&racer->mind));
    board_print(")  ");
}

void terminal_draw(const race *game, const dp_error *problem)
{
    static char screen[ROWS][COLUMNS + 1];
    const tripod *view = game->eye.view.data;
    fixed middle = -view->offset;
    fixed heading = 0;
    for (int ahead = 0; ahead < ROWS; ahead++) {
        fixed distance = view->distance + ahead * ROW_LENGTH;
        heading += track_curve(distance) / 12;
        middle += heading;
        draw_row(screen[ROWS - 1 - ahead], distance, middle);
    }
    board_print(game->frame == 1 ? "\033[2J\033[H" : "\033[H");
    board_write((const char *)screen, sizeof screen);
    board_print(game->eye.current.name);
    board_print("\033[K\n");
    FOR_EACH(ship, each)
    print_ship(each);
    board_print("\033[K\n\033[J");
    if (problem)
        dp_error_print(problem, board_sink());
}
