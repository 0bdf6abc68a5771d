#ifndef MANAGER_FIXTURES_H
#define MANAGER_FIXTURES_H

#include "test.h"

typedef struct {
    float x, y, fov;
} tripod;

typedef struct {
    int32_t mass;
} part;

typedef struct {
    part base;
    int32_t damage;
} weapon;

typedef struct {
    part base;
} engine;

DP_DECLARE(tripod);
DP_DECLARE(part);
DP_DECLARE(weapon);
DP_DECLARE(engine);

typedef DP_LINK(const tripod) tripod_link;

/* Writes a name of 1 to 47 bytes that is different for each number. */
const char *name_for(uint32_t number, char text[48]);

#endif
