/* Generated packs of any size, in the shapes that could make a loader slow or deep. */
#ifndef WORKLOAD_H
#define WORKLOAD_H

#include <dataport/dataport.h>
#include <dataport/library.h>

#define MOST_ITEMS 20000

typedef struct score {
    const char *key;
    int32_t value;
} score;

typedef struct row {
    const int32_t *cells;
    uint32_t count;
} row;

typedef struct node {
    int32_t mass;
    uint16_t damage;
    bool homing;
    const char *title;
    const struct node *next;
    const score *scores;
    uint32_t score_count;
    const row *rows;
    uint32_t row_count;
} node;

DP_DECLARE(node);

/* One or two files, and what the definition called "n00000" must come to. */
typedef struct workload {
    dp_source files[2];
    size_t file_count;
    uint32_t expected; /* its mass, its scores and its rows, added up */
} workload;

typedef enum shape {
    FORWARD_PARENTS,
    RING_OF_REFERENCES,
    LARGE_DICTIONARY,
    NESTED_LISTS,
    PATCHES_TO_MANY,
    PATCHES_TO_ONE,
    PLAIN_DEFINITIONS,
    AFTER_THEIR_PARENT,
    BEFORE_THEIR_PARENT
} shape;

/* The files are written at `text`. */
workload generate(shape chosen, uint32_t items, char *text);

#endif
