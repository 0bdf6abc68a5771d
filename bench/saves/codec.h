/* One way to turn the ships into bytes and back. */
#ifndef CODEC_H
#define CODEC_H

#include "../loading/ships.h"

typedef struct codec {
    const char *name;
    /* Returns the length, or 0 if it failed. */
    size_t (*write)(const fleet *ships, uint8_t *bytes, size_t size);
    /* Keeps the ships and their strings in `memory`, which is empty. */
    bool (*read)(fleet *ships, const uint8_t *bytes, size_t length, dp_arena *memory);
} codec;

/* A peer's address is NULL unless it is linked. */
extern const codec nanopb_codec __attribute__((weak));
extern const codec libcbor_codec __attribute__((weak));

#endif
