/* Types with a field of most kinds, shared by the tests and the sample tool. */
#ifndef SAMPLE_TYPES_H
#define SAMPLE_TYPES_H

#include <dataport/type.h>

typedef enum hull_class {
    HULL_CORVETTE,
    HULL_CRUISER,
    HULL_BATTLESHIP
} hull_class;

enum {
    ROLE_COMMAND = 1,
    ROLE_MISSILE = 2,
    ROLE_ESCORT = 4
};

typedef struct vec {
    float x, y;
} vec;

typedef struct score {
    const char *key;
    int32_t value;
} score;

typedef struct sample {
    bool flag;
    int8_t i8;
    uint8_t u8;
    int16_t i16;
    uint16_t u16;
    int32_t i32;
    uint32_t u32;
    int64_t i64;
    uint64_t u64;
    float f32;
    double f64;
    int32_t fix;
    uint8_t percent;
    uint16_t max_speed;
    char label[16];
    const char *text;
    hull_class hull;
    uint32_t roles;
    uint32_t colour;
    vec pos;
    int16_t triple[3];
    int32_t small[4];
    uint8_t small_count;
    const float *floats;
    uint32_t float_count;
    const double *reals;
    uint32_t real_count;
    const vec *points;
    uint32_t point_count;
    const score *scores;
    uint32_t score_count;
    const struct sample *children;
    uint32_t child_count;
} sample;

/* A family lists this one as DP_ABSTRACT. */
typedef struct part {
    uint16_t mass;
} part;

typedef struct weapon {
    part base;
    uint16_t damage;
} weapon;

typedef struct ship {
    part base;
    hull_class hull;
    vec pos;
    const char *text;
    const score *scores;
    uint32_t score_count;
    const weapon *guns[4];
    uint8_t gun_count;
    const struct ship *wingman;
} ship;

DP_DECLARE(vec);
DP_DECLARE(sample);
DP_DECLARE(part);
DP_DECLARE(weapon);
DP_DECLARE(ship);

#endif
