/* What tests, benchmarks and examples need from the machine. The library uses none of it. */
#ifndef BOARD_H
#define BOARD_H

#include <dataport/core.h>

DP_BEGIN_C_

/* Each board supplies these. */

void board_write(const char *bytes, size_t count);

/* The next byte of input, -1 if none is waiting, or, on the host, BOARD_END_OF_INPUT. */
#define BOARD_END_OF_INPUT (-2)
int board_read(void);

/* Whether a person is watching. */
bool board_is_terminal(void);

/* A running clock, and the span between two readings: instructions under QEMU, nanoseconds on
 * the host. */
uint32_t board_clock(void);
uint32_t board_elapsed(uint32_t from, uint32_t to);

/* Waits for the next sixtieth of a second where a person is watching. */
void board_wait_for_frame(void);

/* Reads a whole file of the host's. False if it is missing or does not fit. */
bool board_read_file(const char *path, void *into, size_t capacity, size_t *size);

DP_NORETURN void board_exit(int status);

/* The QEMU boards supply these. */

/* Calls `handler` from a timer interrupt, again and again. The interrupted code runs for about
 * `gap` instructions (at most a million) between calls, however long they take. A handler may call
 * either function, to vary the gap or to stop. The port's lock holds the interrupt back. */
void board_timer_start(void (*handler)(void), uint32_t gap);
void board_timer_stop(void);

/* Calls `run`, and returns the bytes of stack that it wrote to, up to 64 KiB. */
size_t board_stack_used(void (*run)(void));

/* These are built on board_write. */

void board_print(const char *text);
void board_print_number(uint64_t number);
void board_print_hex(uint32_t number);
dp_sink board_sink(void);

DP_END_C_

#endif
