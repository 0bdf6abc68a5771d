/* Files and the exit status, through the debugger or emulator. */
#include "bare.h"

enum {
    OPEN = 1,
    CLOSE = 2,
    READ = 6,
    LENGTH = 12,
    EXIT = 0x20
};

bool board_read_file(const char *path, void *into, size_t capacity, size_t *size)
{
    enum {
        READ_BINARY = 1
    };
    uintptr_t file =
        board_ask_host(OPEN, (uintptr_t[]){(uintptr_t)path, READ_BINARY, strlen(path)});
    if (file == UINTPTR_MAX)
        return false;
    *size = board_ask_host(LENGTH, &file);
    bool is_whole =
        *size <= capacity && board_ask_host(READ, (uintptr_t[]){file, (uintptr_t)into, *size}) == 0;
    board_ask_host(CLOSE, &file);
    return is_whole;
}

void board_exit(int status)
{
    enum {
        APPLICATION_EXIT = 0x20026
    };
    for (;;)
        board_ask_host(EXIT, (uintptr_t[]){APPLICATION_EXIT, (uintptr_t)status});
}
