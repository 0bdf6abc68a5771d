/* Moves bodies. It finds a body's handling by name, and publishes a tripod that follows it. */
#ifndef RACER_PHYSICS_H
#define RACER_PHYSICS_H

#include "shared.h"

typedef struct {
    fixed throttle; /* 0 to 1 */
    fixed steer;    /* -1 (left) to 1 */
} controls;

/* The base type of all that moves. */
typedef struct {
    DP_LINK(const ship_class) model;
    controls input;
    fixed distance;
    fixed offset;
    fixed speed;
    tripod chase;
} body;
DP_DECLARE(body);

/* Attaches the body to the class of that name, and publishes it and a tripod as "ship/NAME" and
 * "camera/NAME". */
dp_status physics_add(dp_manager *ports, body *added, const char *name);
void physics_remove(dp_manager *ports, body *removed);

void physics_move(body *moving);

#endif
