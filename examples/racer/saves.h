/* What the game keeps between runs: each class's best time, and a suspended race. */
#ifndef RACER_SAVES_H
#define RACER_SAVES_H

#include "race.h"

/* Each of these prints why it failed. */
bool saves_open(const dp_device *device);
bool saves_suspend(const race *game);

/* NULL until it is open. */
dp_store *saves_store(void);

/* Takes up the suspended race, in place of race_fill_grid. False if there is none that can run. */
bool saves_resume(race *game);

/* Drops the suspended race. */
void saves_forget(void);

/* Keeps and prints the best times after a race. Gives the player's, in frames. */
uint32_t saves_note_times(const race *game);

#endif
