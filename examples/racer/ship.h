/* A body with a pilot, and the pool that ships come from. */
#ifndef RACER_SHIP_H
#define RACER_SHIP_H

#include "physics.h"

#define MAX_SHIPS 8

/* What a "hit" event carries. */
typedef struct {
    uint8_t force;
} blow;
DP_DECLARE(blow);

typedef struct {
    body base;
    /* A clock and a history more than data/pilot.json needs, for edits while the race runs. */
    DP_MACHINE_INSTANCE_WITH(4, 3, 2, sizeof(blow)) mind;
    char name[DP_CONFIG_NAME_MAX + 1]; /* of its class */
    dp_handle rival;                   /* the nearest ship ahead; it may have left the race since */
    uint16_t reload;                   /* frames until it can fire */
    uint32_t finished_at;              /* the frame, or 0 while racing */
} ship;
DP_DECLARE(ship);

extern const dp_family components;

#define FOR_EACH(T, each) \
    for (dp_handle at_##each = {0}, *once_##each = &at_##each; once_##each; once_##each = NULL) \
        for (T * each; (each = dp_pool_next(&components, T, &at_##each));)

#endif
