/* The cartridge's save memory. Its bus has 8 bits, so wider accesses repeat one byte. */
#include "gba.h"

#define SRAM ((volatile uint8_t *)0x0e000000)

/* Flash carts and emulators look for this, aligned, to choose the kind of save memory. */
static _Alignas(4) const char save_type[12] = "SRAM_V113";

static bool read_sram(void *context, size_t offset, void *into, size_t count)
{
    (void)context;
    for (size_t at = 0; at < count; at++)
        ((uint8_t *)into)[at] = SRAM[offset + at];
    return true;
}

static bool program_sram(void *context, size_t offset, const void *bytes, size_t count)
{
    (void)context;
    for (size_t at = 0; at < count; at++)
        SRAM[offset + at] = ((const uint8_t *)bytes)[at];
    return true;
}

/* The context only keeps the linker from dropping the save type. */
const dp_device gba_sram = {
    .read = read_sram, .program = program_sram, .context = (void *)save_type, .size = 32768};
