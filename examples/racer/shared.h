/* The plain types that the game's modules share. Physics and the camera know this and nothing else
 * of each other: they meet through dataports. */
#ifndef RACER_SHARED_H
#define RACER_SHARED_H

#include <dataport/dataport.h>

/* Fixed point keeps the race the same on every processor. */
typedef int32_t fixed;
#define FIXED_BITS 16
#define FIXED(number) ((fixed)((number) * (1 << FIXED_BITS)))

static inline fixed fixed_multiply(fixed a, fixed b)
{
    return (fixed)((int64_t)a * b / (1 << FIXED_BITS));
}

typedef struct {
    fixed thrust;
    fixed drag;
    fixed steering;
    fixed grip;
} handling;
DP_DECLARE(handling);

enum {
    CORVETTE,
    CRUISER,
    BATTLESHIP
};
enum {
    NO_MODIFIER,
    COMMAND,
    MISSILE,
    ESCORT
};

/* A definition, from data/ships.json. */
typedef struct {
    char title[12];
    uint8_t livery[3];
    uint8_t hull;
    uint8_t modifier;
    handling handling;
} ship_class;
DP_DECLARE(ship_class);

/* A place that the camera can look from. */
typedef struct {
    fixed distance; /* from the start line, in metres */
    fixed offset;   /* from the middle of the track, to the right */
    fixed height;
} tripod;
DP_DECLARE(tripod);

#endif
