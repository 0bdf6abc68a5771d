#include "runner.h"

static const char *running = "";

static void begin_failure(const char *file, int line)
{
    board_print(file);
    board_print(":");
    board_print_number((uint64_t)line);
    board_print(": ");
    board_print(running);
    board_print(" failed: ");
}

void test_check_numbers(uint64_t actual, uint64_t expected, const char *file, int line)
{
    if (actual == expected)
        return;
    begin_failure(file, line);
    board_print_number(actual);
    board_print(" != ");
    board_print_number(expected);
    board_print("\n");
    board_exit(1);
}

void test_check_range(uint64_t actual, uint64_t low, uint64_t high, const char *file, int line)
{
    test_check_numbers(actual, actual < low ? low : actual > high ? high : actual, file, line);
}

void test_check_strings(const char *actual, const char *expected, const char *file, int line)
{
    if (strlen(actual) == strlen(expected) && memcmp(actual, expected, strlen(actual)) == 0)
        return;
    begin_failure(file, line);
    board_print(actual);
    board_print(" != ");
    board_print(expected);
    board_print("\n");
    board_exit(1);
}

int test_run_all(const test_case *tests, size_t count)
{
    for (size_t at = 0; at < count; at++) {
        running = tests[at].name;
        tests[at].run(NULL);
    }
    board_print_number(count);
    board_print(" passed, 0 failed\n");
    return 0;
}
