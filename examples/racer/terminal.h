/* The race as text. */
#ifndef RACER_TERMINAL_H
#define RACER_TERMINAL_H

#include "race.h"

void terminal_draw(const race *game);
void terminal_print_result(const race *game);

#endif
