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
    uint8_t downloads; /* that have arrived */
    bool is_over;
} race;

/* These mount the content, and put new ships on the grid. On failure they print why. */
bool race_prepare(race *game);
bool race_fill_grid(race *game);

/* Puts the ships that a save brought back on the track, or else frees them all. */
bool race_rejoin(race *game, dp_handle player, uint8_t downloads);

void race_step(race *game);

/* From 1. */
uint32_t race_place(const ship *racer);

void race_print_result(const race *game);

#endif
