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

/* A peer's is NULL unless it is linked. */
extern const codec *const nanopb_codec;
extern const codec *const libcbor_codec;

#endif
