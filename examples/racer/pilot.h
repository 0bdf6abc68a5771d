/* Flies ships by the machine in data/pilot.json. */
#ifndef RACER_PILOT_H
#define RACER_PILOT_H

#include "ship.h"

extern dp_behaviour piloting;

/* Publishes the manoeuvres, and binds the machine to them. */
dp_status pilots_prepare(dp_manager *ports, dp_error *error);

/* Runs the ship's machine for a frame. */
void pilot_fly(ship *self);

#endif
