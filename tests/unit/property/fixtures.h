#ifndef PROPERTY_FIXTURES_H
#define PROPERTY_FIXTURES_H

#include <dataport/property.h>

#include "test.h"

typedef struct {
    bool on;
    int8_t i8;
    uint16_t u16;
    int32_t i32;
    int64_t i64;
    uint64_t u64;
    uint8_t percent;
    int16_t depth;
    float f32;
    float fov;
    double f64;
    double chill;
    int32_t thrust;
    uint64_t phase;
    int8_t hull;
    uint8_t rank;
    int8_t roles;
    char label[8];
    const char *text;
    uint16_t even;
    int16_t metres;
    uint8_t light;
    uint8_t letters;
    const int serial;
} dials;

typedef struct {
    uint16_t mass;
} part;

typedef struct {
    part base;
    uint16_t damage;
    const char *sound;
} weapon;

typedef struct {
    part base;
} armour;

typedef struct {
    int16_t w, h;
} frame;

typedef struct {
    const char *key;
    frame value;
} named_frame;

typedef struct {
    char key[6];
    int32_t value;
} score;

typedef struct ship {
    part base;
    frame box;
    frame corners[2];
    const weapon *guns[3];
    uint8_t gun_count;
    int32_t laps[3];
    int8_t lap_count;
    const int32_t *times;
    int16_t time_count;
    const named_frame *frames;
    size_t frame_count;
    score scores[3];
    uint8_t score_count;
    DP_VARIANT(part) cargo;
    const struct ship *escorts;
    uint8_t escort_count;
    frame home;
    int32_t cache;
} ship;

DP_DECLARE(dials);
DP_DECLARE(part);
DP_DECLARE(weapon);
DP_DECLARE(armour);
DP_DECLARE(frame);
DP_DECLARE(ship);

/* These fail the test if the path or the call does. */
dp_property at_path(dp_property root, const char *path);
int64_t int_of(dp_property property);
const char *text_of(dp_property property);

#endif
