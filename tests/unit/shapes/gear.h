/* A definition type that has every shape, several of them inside others, and is itself a union. */
#ifndef GEAR_H
#define GEAR_H

#include <dataport/type.h>

typedef enum school {
    SCHOOL_FIRE,
    SCHOOL_ICE,
    SCHOOL_COUNT
} school;

typedef struct spot {
    int16_t x, y;
} spot;

typedef struct cost {
    const char *what;
    uint8_t amount;
} cost;

typedef struct sound {
    char file[8];
    uint8_t volume;
} sound;

typedef struct charges {
    const uint8_t *each;
    uint8_t count;
} charges;

typedef struct spell {
    uint8_t chance;
    union {
        struct {
            uint16_t amount;
        } heal;
        struct {
            spot stops[2];
            uint8_t count;
            unsigned speed : 3;
        } walk;
        const char *line;
    } as;
    uint8_t kind;
} spell;

enum {
    SPELL_NONE,
    SPELL_HEAL,
    SPELL_WALK,
    SPELL_SAY
};

typedef struct decal {
    uint8_t layer;
} decal;

typedef struct stripe {
    decal base;
    uint8_t width;
} stripe;

typedef DP_VARIANT(decal) any_decal;

enum {
    GEAR_TRINKET,
    GEAR_BLADE,
    GEAR_SCROLL
};

#define GEAR_HAS_GRIP 0x100

typedef struct gear {
    spell spell;
    bool has_wear;
    uint8_t wear;
    uint16_t has;
    spot grip;
    charges charges;
    unsigned has_charges : 1;
    unsigned tier : 3;
    signed bias : 4;
    bool is_cursed : 1;
    unsigned value : 13;
    school school : 2;
    int8_t size;
    int8_t resist[SCHOOL_COUNT];
    spot hands[SCHOOL_COUNT];
    spot cell;
    spot origin;
    const spot *route;
    const cost *costs;
    const int16_t *heights;
    const any_decal *decals;
    uint8_t route_count, cost_count, height_count, decal_count;
    uint32_t masks[2];
    sound sound;
    const char *extra;
    char note[16];
    uint8_t tint[3];
    uint8_t sort;
    union {
        uint16_t edge;
        const char *text;
    };
} gear;

DP_DECLARE(spot);
DP_DECLARE(spell);
DP_DECLARE(gear);

#endif
