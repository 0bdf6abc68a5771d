/* A type with a field for each fast path, and for each thing that one must leave alone. */
#ifndef FIXTURES_H
#define FIXTURES_H

#include <dataport/reader.h>

typedef struct spot {
    int16_t x;
    float y;
} spot;

typedef struct note {
    const char *body;
    uint8_t id;
} note;

typedef struct figure {
    int16_t size;
} figure;

typedef struct frame {
    figure base;
    DP_VARIANT(figure) inner;
} frame;

typedef struct tally {
    const char *key;
    int32_t value;
} tally;

typedef struct landmark {
    char key[8];
    spot value;
} landmark;

typedef struct level {
    bool on;
    uint8_t u8;
    int64_t i64;
    double real;
    uint8_t mood;
    char label[4];
    const char *text;
    uint8_t sixteen, seventeen, longest, digit_first, spaced, after_spaced, item;
    spot pos;
    note caption;
    int8_t pair[2];
    const int32_t *cells;
    uint32_t cell_count;
    bool switches[3];
    uint8_t switch_count;
    const spot *spots;
    uint32_t spot_count;
    const tally *scores;
    uint32_t score_count;
    landmark marks[2];
    uint8_t mark_count;
    DP_VARIANT(figure) shape;
    const struct level *rooms, *floors;
    uint32_t room_count, floor_count;
} level;

DP_DECLARE(level);

#endif
