/* The race as text. */
#ifndef RACER_TERMINAL_H
#define RACER_TERMINAL_H

#include "race.h"

/* Shows `problem`, if there is one, below the track. */
void terminal_draw(const race *game, const dp_error *problem);

#endif
