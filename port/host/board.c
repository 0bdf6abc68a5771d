#define _POSIX_C_SOURCE 200809L

#include "board.h"

#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

void board_write(const char *bytes, size_t count)
{
    fwrite(bytes, 1, count, stdout);
}

int board_read(void)
{
    struct pollfd input = {.fd = STDIN_FILENO, .events = POLLIN};
    unsigned char byte;
    if (poll(&input, 1, 0) != 1) {
        /* Whoever is typing may be waiting for a reply, and a loop around this must not spin. */
        fflush(stdout);
        if (poll(&input, 1, 1) != 1)
            return -1;
    }
    return read(STDIN_FILENO, &byte, 1) == 1 ? byte : BOARD_END_OF_INPUT;
}

bool board_is_terminal(void)
{
    return isatty(STDIN_FILENO) && isatty(STDOUT_FILENO);
}

uint32_t board_clock(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint32_t)now.tv_sec * 1000000000u + (uint32_t)now.tv_nsec;
}

uint32_t board_elapsed(uint32_t from, uint32_t to)
{
    return to - from;
}

void board_wait_for_frame(void)
{
    fflush(stdout);
    if (board_is_terminal())
        nanosleep(&(struct timespec){.tv_nsec = 1000000000 / 60}, NULL);
}

bool board_read_file(const char *path, void *into, size_t capacity, size_t *size)
{
    FILE *file = fopen(path, "rb");
    if (!file)
        return false;
    *size = fread(into, 1, capacity, file);
    bool is_whole = fgetc(file) == EOF && !ferror(file);
    fclose(file);
    return is_whole;
}

void board_exit(int status)
{
    exit(status);
}
