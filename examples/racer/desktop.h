/* A desktop keeps its saves in the file that the environment variable RACER_SAVE names. Enter
 * suspends the race, as does reaching the frame in RACER_SUSPEND_AT. Boards keep nothing. */
#ifndef RACER_DESKTOP_H
#define RACER_DESKTOP_H

#include "saves.h"

#if __STDC_HOSTED__
/* Whether there is a file to save in. */
bool desktop_open_saves(void);
bool desktop_wants_to_suspend(const race *game);
#else
#define desktop_open_saves() false
#define desktop_wants_to_suspend(game) false
#endif

#endif
