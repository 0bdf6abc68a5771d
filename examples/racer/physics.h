/* Moves ships. It finds a ship's handling by name, and publishes a tripod that follows it. */
#ifndef RACER_PHYSICS_H
#define RACER_PHYSICS_H

#include "shared.h"

typedef struct {
    fixed throttle; /* 0 to 1 */
    fixed steer;    /* -1 (left) to 1 */
} controls;

typedef struct {
    DP_LINK(const ship_class) model;
    fixed distance;
    fixed offset;
    fixed speed;
    tripod chase;
} body;

/* Puts a ship of the named class on the grid, and publishes "camera/NAME". */
dp_status physics_add(dp_manager *ports, body *ship, const char *name, fixed offset);

void physics_step(body *ship, controls input);

#endif
