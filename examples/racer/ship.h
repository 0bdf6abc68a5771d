/* A body with a pilot, and the pool that ships come from. */
#ifndef RACER_SHIP_H
#define RACER_SHIP_H

#include "physics.h"

#define MAX_SHIPS 8

typedef struct {
    body base;
    DP_MACHINE_INSTANCE(4) mind;
    dp_handle rival;      /* the nearest ship ahead; it may have left the race since */
    uint16_t countdown;   /* frames until the pilot's manoeuvre is done */
    uint16_t reload;      /* frames until it can fire */
    uint32_t finished_at; /* the frame, or 0 while racing */
} ship;
DP_DECLARE(ship);

extern const dp_family components;

#define FOR_EACH(T, each) \
    for (dp_handle at_##each = {0}, *once_##each = &at_##each; once_##each; once_##each = NULL) \
        for (T * each; (each = dp_pool_next(&components, T, &at_##each));)

#endif
