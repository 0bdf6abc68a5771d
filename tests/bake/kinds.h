/* Types with a field of every kind, and members whose layout differs between targets. */
#ifndef KINDS_H
#define KINDS_H

#include <dataport/dataport.h>

typedef enum {
    CORVETTE,
    CRUISER,
    ODD_HULL = 200
} hull_class;

typedef struct {
    float x, y;
} vec;

typedef struct {
    uint8_t red, green, blue;
} rgb;

typedef struct {
    uint16_t mass;
} part;

typedef struct {
    part base;
    uint16_t damage;
    const char *sound;
} weapon;

typedef struct {
    weapon gun;
    vec spread;
    uint32_t threat; /* worked out on loading */
} turret;

typedef struct {
    const char *key;
    int32_t value;
} score;

typedef struct {
    char key[8];
    const weapon *value;
} mount;

typedef struct {
    const long *cells;
    size_t cell_count;
} row;

typedef struct tree {
    int8_t leaf;
    const struct tree *branches;
    uint8_t branch_count;
} tree;

typedef struct {
    bool flag;
    int8_t i8;
    uint8_t u8;
    int16_t i16;
    int32_t i32;
    uint32_t u32;
    int64_t i64;
    uint64_t u64;
    float f32;
    double f64;
    int32_t fix;
    int8_t quarters;
    uint8_t percent;
    hull_class hull;
    int8_t roles;
} numbers;

typedef DP_VARIANT(part) any_part;

typedef struct ship {
    part base;
    numbers numbers;
    char label[16];
    const char *text;
    uint32_t paint;
    rgb trim;
    char code[4];
    uint16_t cached;
    struct {
        int16_t fuel;
    } tank;
    int16_t triple[3];
    uint8_t ramp[12];
    const weapon *guns[4];
    uint8_t gun_count;
    const struct ship *wingman;
    const part *spare;
    const vec *points;
    uint16_t point_count;
    const double *reals;
    uint16_t real_count;
    const hull_class *escorts;
    int escort_count;
    const char **crew;
    uint8_t crew_count;
    const row *grid;
    uint8_t row_count;
    const score *scores;
    uint8_t score_count;
    mount mounts[2];
    uint8_t mount_count;
    any_part cargo;
    const any_part *hold;
    uint8_t hold_count;
    tree tree;
} ship;

#endif
