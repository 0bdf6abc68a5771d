/* The AN385 has no flash. The start of its second RAM, which nothing clears, stands in. */
#include "board_storage.h"
#include "cortex_m.h"

static bool read_ram(void *context, size_t offset, void *into, size_t count)
{
    return memcpy(into, (const char *)context + offset, count);
}

static bool program_ram(void *context, size_t offset, const void *bytes, size_t count)
{
    return memcpy((char *)context + offset, bytes, count);
}

const dp_device board_storage = {
    .read = read_ram, .program = program_ram, .context = (void *)0x21000000, .size = 4096};
