/* A small game, for the profiles that have one. */
#ifndef GAME_H
#define GAME_H

#include <dataport/dataport.h>
#include <dataport/machine.h>

typedef struct hull {
    int32_t thrust;
    float drag;
} hull;
DP_DECLARE(hull);

/* Flies a pooled ship of the hull "feisar" with the machine "pilot". Both must be in `ports`. */
bool game_play(dp_manager *ports);

#endif
