/* Between a bare-metal board's startup code and the parts that all such boards share. */
#ifndef BARE_H
#define BARE_H

#include "board.h"

#define BOARD_REGISTER(address) (*(volatile uint32_t *)(address))

/* The first code to run. It ends by calling board_run with a stack in place. */
void board_reset(void);

/* Fills .data and .bss, calls board_init and main, and exits with main's result. */
DP_NORETURN void board_run(void);

/* Starts the board's UART and clock. */
void board_init(void);

/* For processor exceptions: says so and exits. */
DP_NORETURN void board_fault(void);

void *memcpy(void *restrict to, const void *restrict from, size_t count);
void *memmove(void *to, const void *from, size_t count);
void *memset(void *to, int byte, size_t count);
int memcmp(const void *left, const void *right, size_t count);
size_t strlen(const char *text);

#endif
