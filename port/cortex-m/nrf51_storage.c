/* The last 4 KiB of the nRF51's flash. The processor stops while it is written or erased. */
#include "board_storage.h"
#include "cortex_m.h"

#define FLASH_READY BOARD_REGISTER(0x4001e400)
#define FLASH_MODE BOARD_REGISTER(0x4001e504)
#define FLASH_ERASE_PAGE BOARD_REGISTER(0x4001e508)

enum {
    START = 0x3f000,
    READING = 0,
    WRITING = 1,
    ERASING = 2
};

static void set_mode(uint32_t mode)
{
    while (!FLASH_READY) {
    }
    FLASH_MODE = mode;
}

static bool read_flash(void *context, size_t offset, void *into, size_t count)
{
    return memcpy(into, (const char *)context + offset, count);
}

static bool program_flash(void *context, size_t offset, const void *bytes, size_t count)
{
    volatile uint32_t *words = context;
    for (size_t at = 0; at < count; at += 4) {
        uint32_t word;
        memcpy(&word, (const char *)bytes + at, 4);
        set_mode(WRITING);
        words[(offset + at) / 4] = word;
    }
    set_mode(READING);
    return true;
}

static bool erase_flash(void *context, size_t offset)
{
    set_mode(ERASING);
    FLASH_ERASE_PAGE = (uintptr_t)context + offset;
    set_mode(READING);
    return true;
}

const dp_device board_storage = {.read = read_flash,
                                 .program = program_flash,
                                 .erase = erase_flash,
                                 .context = (void *)START,
                                 .size = 4096,
                                 .sector_size = 1024,
                                 .program_size = 4};
