/* Files that are nearly all numbers: a tile layer, a mesh's vertices and a bitmap font. */
#ifndef SHEET_H
#define SHEET_H

#include "ships.h"

#define TILE_COUNT (SHIP_COUNT * 56)
#define VERTEX_COUNT (SHIP_COUNT * 24)
#define LETTER_COUNT (SHIP_COUNT * 2)

#define LETTER_FIELDS(X) \
    X(id) X(x) X(y) X(width) X(height) X(xoffset) X(yoffset) X(xadvance) X(page)

typedef struct letter {
    uint32_t id;
    uint16_t x, y, width, height;
    int16_t xoffset, yoffset, xadvance;
    uint8_t page;
} letter;

typedef struct sheet {
    const uint32_t *tiles;
    uint32_t tile_count;
    const float *vertices;
    uint32_t vertex_count;
    const letter *letters;
    uint32_t letter_count;
} sheet;

/* A file has one of the three. */
typedef union sheet_room {
    uint32_t tiles[TILE_COUNT];
    float vertices[VERTEX_COUNT];
    letter letters[LETTER_COUNT];
} sheet_room;

DP_DECLARE(sheet);

typedef enum sheet_style {
    JSON_TILES,
    JSON_VERTICES,
    XML_TILES,
    XML_LETTERS
} sheet_style;

DP_BEGIN_C_

/* Writes the file with a NUL, and returns its length. */
size_t generate_sheet(sheet_style style, char *text);

DP_END_C_

#endif
