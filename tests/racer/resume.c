/* Finishes, on a board, the race that the host suspended. */
#include "board.h"
#include "content/delivery.h"
#include "saves.h"

extern const unsigned char suspended_image[8192];

size_t delivery_fetch(void *into, size_t capacity)
{
    static const unsigned char download[] = {
#include "content/piranha.cbor.inc"
    };
    return sizeof download <= capacity && __builtin_memcpy(into, download, sizeof download)
               ? sizeof download
               : 0;
}

static bool read_image(void *context, size_t offset, void *into, size_t count)
{
    (void)context;
    __builtin_memcpy(into, suspended_image + offset, count);
    return true;
}

static bool refuse_to_write(void *context, size_t offset, const void *bytes, size_t count)
{
    (void)context;
    (void)offset;
    (void)bytes;
    (void)count;
    return false;
}

int main(void)
{
    static race game;
    const dp_device rom = {
        .read = read_image, .program = refuse_to_write, .size = sizeof suspended_image};
    if (!saves_open(&rom) || !race_prepare(&game) || !saves_resume(&game))
        return 1;
    while (!game.is_over)
        race_step(&game);
    race_print_result(&game);
    return 0;
}
