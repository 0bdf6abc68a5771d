/* A definition type with every shape, in a role-playing game's ordinary C. */
#ifndef ITEM_TYPE_H
#define ITEM_TYPE_H

#include "sample_types.h"

typedef enum element {
    ELEMENT_FIRE,
    ELEMENT_ICE,
    ELEMENT_SHOCK,
    ELEMENT_COUNT
} element;

typedef struct cell {
    int16_t x, y;
} cell;

typedef struct need {
    const char *what;
    uint8_t amount;
} need;

typedef enum effect_kind {
    EFFECT_NONE,
    EFFECT_HEAL,
    EFFECT_BURN,
    EFFECT_SAY
} effect_kind;

typedef struct effect {
    effect_kind kind;
    union {
        struct {
            uint16_t amount;
        } heal;
        struct {
            float seconds, heat;
        } burn;
        const char *line;
    } as;
} effect;

#define ITEM_HAS_SPAWN 0x04

typedef struct item {
    part base;
    const char *title;
    uint16_t price;
    float weight;
    const char *const *tags;
    uint32_t tag_count;
    bool has_durability;
    uint8_t durability;
    uint8_t present;
    vec spawn;
    unsigned tier : 3;
    signed bias : 4;
    element element;
    int8_t resist[ELEMENT_COUNT];
    cell cell;
    const cell *route;
    uint32_t route_count;
    const need *needs;
    uint32_t need_count;
    effect effect;
    const uint32_t *tiles;
    uint32_t tile_count;
    const char *extra;
    float tint[4];
} item;

DP_DECLARE(cell);
DP_DECLARE(need);
DP_DECLARE(effect);
DP_DECLARE(item);

#endif
