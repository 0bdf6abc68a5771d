/* Types with every kind of field, and every option that reading heeds. */
#ifndef TYPES_H
#define TYPES_H

#include "../../sample/sample_types.h"

typedef struct layer {
    uint8_t id;
} layer;

typedef struct cells {
    char encoding[4];
    const uint32_t *items;
    uint8_t count;
} cells;

typedef struct tiles {
    layer base;
    cells data;
} tiles;

typedef struct decor {
    layer base;
    char type[8];
    int8_t depth;
} decor;

typedef struct note {
    const char *words;
    uint8_t size;
} note;

typedef struct key {
    uint8_t code;
    uint8_t teeth;
} key;

typedef struct named_vec {
    char key[4];
    vec value;
} named_vec;

typedef struct row {
    const int8_t *items;
    uint8_t count;
} row;

typedef struct secret {
    int hidden;
} secret;

typedef DP_VARIANT(layer) any_layer;

typedef struct map {
    const any_layer *layers;
    uint8_t layer_count;
    DP_VARIANT(layer) top;
    const weapon *gun;
    const weapon *guns[2];
    uint8_t gun_count;
    note title;
    note notes[2];
    uint8_t note_count;
    key lock;
    key keys[2];
    uint8_t key_count;
    named_vec spots[2];
    uint8_t spot_count;
    const row *rows;
    uint8_t row_count;
    const dp_text *names;
    uint8_t name_count;
    vec wrapped[2];
    uint8_t wrapped_count;
    vec repeated[2];
    uint8_t repeated_count;
    uint8_t weathers[3];
    uint8_t weather_count;
    uint8_t blocked;
    int8_t tilt;
    float zoom;
    secret inner;
} map;

/* More fields than one word has bits. */
typedef struct wide {
    uint8_t at[36];
} wide;

typedef struct chain {
    const struct chain *next;
    uint8_t count;
} chain;

typedef struct palette {
    uint8_t tints[3];
    uint8_t tint_count;
} palette;

DP_DECLARE(palette);
DP_DECLARE(chain);
DP_DECLARE(map);
DP_DECLARE(row);
DP_DECLARE(wide);

#endif
