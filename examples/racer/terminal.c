#include "terminal.h"

#include "board.h"
#include "track.h"

#define ROWS 20
#define COLUMNS 72
#define ROW_LENGTH FIXED(3)

static void plot(char *row, fixed offset, char mark)
{
    int32_t column = COLUMNS / 2 + offset * 2 / FIXED(1);
    if (column >= 0 && column < COLUMNS)
        row[column] = mark;
}

static void draw_row(const race *game, char *row, fixed distance, fixed middle)
{
    for (int column = 0; column < COLUMNS; column++)
        row[column] = ' ';
    row[COLUMNS] = '\n';
    char wall = (uint32_t)distance / FIXED(8) % 2 ? '#' : '|';
    plot(row, middle - TRACK_HALF_WIDTH - FIXED(1), wall);
    plot(row, middle + TRACK_HALF_WIDTH + FIXED(1), wall);
    for (int lane = 0; lane < RACE_SHIPS; lane++) {
        const body *ship = &game->ships[lane];
        if (ship->distance >= distance && ship->distance < distance + ROW_LENGTH)
            plot(row, middle + ship->offset, ship->model.data->title[0]);
    }
}

void terminal_draw(const race *game)
{
    static char screen[ROWS][COLUMNS + 1];
    const tripod *view = game->eye.view.data;
    fixed middle = -view->offset;
    fixed heading = 0;
    for (int ahead = 0; ahead < ROWS; ahead++) {
        fixed distance = view->distance + ahead * ROW_LENGTH;
        heading += track_curve(distance) / 12;
        middle += heading;
        draw_row(game, screen[ROWS - 1 - ahead], distance, middle);
    }
    board_print(game->frame == 1 ? "\033[2J\033[H" : "\033[H");
    board_write((const char *)screen, sizeof screen);
    board_print(game->eye.current.name);
    board_print("\033[K\n");
}

void terminal_print_result(const race *game)
{
    for (int lane = 0; lane < RACE_SHIPS; lane++) {
        board_print(game->ships[lane].model.data->title);
        board_print(" finished on frame ");
        board_print_number(game->finished_at[lane]);
        board_print("\n");
    }
    board_print("checksum ");
    board_print_hex(game->checksum);
    board_print("\n");
}
