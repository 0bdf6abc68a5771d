#include "track.h"

#define SECTIONS 16

fixed track_curve(fixed distance)
{
    static const int8_t quarters[SECTIONS] = {0, 0, 2, 3, 0, -2, -4, -1, 0, 1, 4, 2, 0, -3, 3, 0};
    /* Unsigned, so that a place behind the start line falls in the last section. */
    return quarters[(uint32_t)distance / (TRACK_LENGTH / SECTIONS) % SECTIONS] * FIXED(0.25);
}
