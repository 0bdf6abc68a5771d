/* A simulated memory chip, which fails the test if its rules are broken. */
#ifndef CHIP_H
#define CHIP_H

#include <dataport/store.h>

#include "test.h"

#define CHIP_SIZE_MAX 1536
#define CHIP_SECTORS_MAX 8

typedef struct chip {
    dp_device device;
    uint8_t bytes[CHIP_SIZE_MAX];
    uint8_t marks[CHIP_SIZE_MAX / 4]; /* two bits a byte: programmed, and unreadable */
    uint32_t erases[CHIP_SECTORS_MAX];
    uint32_t seed;
    uint32_t writes;  /* programs and erases so far */
    uint32_t calls;   /* the same, and reads */
    uint32_t cut_at;  /* the write that the power goes in; 0 for never */
    uint32_t fail_at; /* the call that fails, once */
    bool is_off;
} chip;

/* A `sector_size` of 0 is SRAM. */
void chip_start(chip *self, size_t size, size_t sector_size, size_t unit, bool has_ecc);

#endif
