/* The structs that every implementation fills, and the generated files that describe them. */
#ifndef SHIPS_H
#define SHIPS_H

#include <dataport/dataport.h>

/* A board with little RAM takes fewer. */
#ifndef SHIP_COUNT
#define SHIP_COUNT 288
#endif
#define GUN_MAX 4

typedef struct point {
    float x, y, z;
} point;

typedef struct gun {
    char model[16];
    uint16_t damage;
    float range;
} gun;

typedef struct ship {
    const char *title;
    const char *description;
    uint8_t hull;
    bool playable;
    uint16_t mass;
    uint32_t price;
    int32_t shield;
    float max_speed;
    float acceleration;
    float turn_rate;
    point camera;
    uint8_t colour[3];
    gun guns[GUN_MAX];
    uint8_t gun_count;
} ship;

typedef struct named_ship {
    const char *key;
    ship value;
} named_ship;

typedef struct fleet {
    const named_ship *ships;
    uint32_t count;
} fleet;

DP_DECLARE(ship);
DP_DECLARE(fleet);

#define HULL_COUNT 4

typedef enum file_style {
    INDENTED_JSON,
    MINIFIED_JSON,
    SHUFFLED_JSON,
    INDENTED_XML,
    ATTRIBUTE_XML,
    TABBED_JSON,
    WIDE_JSON,   /* four spaces a level */
    NARROW_JSON, /* one */
    CRLF_JSON,
    SPACED_JSON,   /* "key" : value */
    ACCENTED_JSON, /* strings that are not ASCII */
    ESCAPED_JSON   /* the same, with \u escapes */
} file_style;

DP_BEGIN_C_

extern const char *const hull_names[HULL_COUNT];

/* Writes the same ships in any style, with a NUL, and returns the length. */
size_t generate_ships(file_style style, char *text);

DP_END_C_

#endif
