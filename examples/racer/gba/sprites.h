/* Ships and text, as hardware sprites. What is added first is in front. */
#ifndef RACER_SPRITES_H
#define RACER_SPRITES_H

#include "road.h"

void sprites_load(void);

/* Digits, letters and '/'. Returns the x that follows. */
int sprites_add_text(int x, int y, const char *text);
int sprites_add_number(int x, int y, uint32_t number);

void sprites_add_ship(screen_point at, const uint8_t livery[3]);

/* Shows what was added since the last call. Call it in the vertical blank. */
void sprites_show(void);

#endif
