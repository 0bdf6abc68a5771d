#include "board.h"

void board_print(const char *text)
{
    size_t length = 0;
    while (text[length] != '\0')
        length++;
    board_write(text, length);
}

void board_print_number(uint64_t number)
{
    char digits[20];
    size_t first = sizeof digits;
    do {
        digits[--first] = (char)('0' + number % 10);
        number /= 10;
    } while (number > 0);
    board_write(digits + first, sizeof digits - first);
}

void board_print_hex(uint32_t number)
{
    for (int shift = 28; shift >= 0; shift -= 4)
        board_write(&"0123456789abcdef"[number >> shift & 15], 1);
}

static bool write_to_board(void *context, const char *bytes, size_t count)
{
    (void)context;
    board_write(bytes, count);
    return true;
}

dp_sink board_sink(void)
{
    return (dp_sink){write_to_board, NULL};
}

/* Weak, so that a test can catch asserts with its own. */
__attribute__((weak)) void dp_port_assert_failed(const char *file, int line, const char *advice)
{
    board_print(file);
    board_print(":");
    board_print_number((uint64_t)line);
    board_print(": assertion failed: ");
    board_print(advice);
    board_print("\n");
    board_exit(3);
}
