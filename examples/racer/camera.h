/* Looks through whichever tripods exist, without knowing who moves them. */
#ifndef RACER_CAMERA_H
#define RACER_CAMERA_H

#include "shared.h"

typedef struct {
    DP_LINK(const tripod) view;
    dp_dataport current;
} camera;

/* Switches to the next dataport named "camera/...", and round to the first. */
dp_status camera_next(dp_manager *ports, camera *eye);

#endif
