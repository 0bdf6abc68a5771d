#ifndef RACER_TRACK_H
#define RACER_TRACK_H

#include "shared.h"

#define TRACK_LENGTH FIXED(1024)
#define TRACK_HALF_WIDTH FIXED(8)

/* How hard the track turns there, from -1 (left) to 1 (right). */
fixed track_curve(fixed distance);

#endif
