/* What the fuzzers load: the sample's fields, and every kind and option that it lacks. */
#ifndef FUZZ_WORLD_H
#define FUZZ_WORLD_H

#include <dataport/dataport.h>

#include "../sample/sample_types.h"

typedef struct {
    char key[8];
    vec value;
} marker;

typedef struct {
    const int16_t *cells;
    uint8_t count;
} row;

typedef struct {
    uint8_t id;
    const char *body;
} note;

typedef struct {
    part base;
    DP_VARIANT(part) inner;
    const weapon *spare;
} crate;

typedef struct {
    const char *key;
    row value;
} named_row;

typedef struct {
    sample base;
    int8_t tiny;
    double fov;
    int16_t serial;
    int32_t cache;
    const weapon *gun;
    DP_VARIANT(part) cargo;
    DP_VARIANT(part) hold[2];
    uint8_t hold_count;
    marker markers[2];
    uint8_t marker_count;
    const row *rows;
    uint8_t row_count;
    const named_row *layers;
    uint8_t layer_count;
    const note *notes;
    uint16_t note_count;
    const dp_text *tags;
    uint8_t tag_count;
    vec ends[2];
} world;

DP_DECLARE(crate);
DP_DECLARE(world);

extern const dp_family fuzz_definitions;

/* A world with something in every collection, as JSON. */
extern const char fuzz_world_text[];

/* A pack with a parent, references and a machine. */
extern const char fuzz_pack_text[];

#endif
