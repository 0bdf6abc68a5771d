#ifndef RACER_RACE_H
#define RACER_RACE_H

#include "camera.h"
#include "ship.h"

#define RACE_LAPS 2

typedef struct {
    ship *player;        /* the first ship on the grid */
    const controls *pad; /* flies the player's ship; NULL leaves it to its pilot */
    camera eye;
    uint32_t frame;
    uint32_t checksum; /* of every position so far */
    bool is_over;
} race;

/* Mounts the content and fills the grid. On failure it prints why. */
bool race_start(race *game);

void race_step(race *game);

/* From 1. */
uint32_t race_place(const ship *racer);

void race_print_result(const race *game);

#endif
