#ifndef RACER_RACE_H
#define RACER_RACE_H

#include "camera.h"
#include "physics.h"

#define RACE_SHIPS 3
#define RACE_LAPS 2

typedef struct {
    body ships[RACE_SHIPS];
    uint32_t finished_at[RACE_SHIPS]; /* the frame, or 0 while racing */
    camera eye;
    uint32_t frame;
    uint32_t checksum; /* of every position so far */
} race;

dp_status race_start(dp_manager *ports, race *game);

/* Runs one frame, and returns whether any ship is still racing. */
bool race_step(dp_manager *ports, race *game);

#endif
