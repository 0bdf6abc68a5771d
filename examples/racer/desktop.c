#include "desktop.h"

#include <dataport/store_stdio.h>
#include <stdio.h>
#include <stdlib.h>

#include "board.h"

#define SAVE_SIZE 8192

bool desktop_open_saves(void)
{
    const char *path = getenv("RACER_SAVE");
    dp_device file;
    if (!path)
        return false;
    if (dp_file_device_open(&file, path, SAVE_SIZE) == DP_OK)
        return saves_open(&file);
    perror(path);
    return false;
}

bool desktop_wants_to_suspend(const race *game)
{
    const char *frame = getenv("RACER_SUSPEND_AT");
    return (frame && strtoul(frame, NULL, 10) == game->frame) ||
           (board_is_terminal() && board_read() == '\n');
}
