/* A development board: as the game starts, the serial line brings a line with the size in decimal,
 * and then the bytes. */
#include "board.h"
#include "delivery.h"

#define PATIENCE 3000000

/* -1 after a silence. */
static int wait_for_byte(void)
{
    int byte = -1;
    for (uint32_t polls = 0; byte < 0 && polls < PATIENCE; polls++)
        byte = board_read();
    return byte;
}

size_t delivery_fetch(void *into, size_t capacity)
{
    size_t size = 0, count = 0;
    int byte;
    while ((byte = wait_for_byte()) >= '0' && byte <= '9' && size <= capacity)
        size = size * 10 + (size_t)(byte - '0');
    if (byte != '\n' || size > capacity)
        return 0;
    while (count < size && (byte = wait_for_byte()) >= 0)
        ((unsigned char *)into)[count++] = (unsigned char)byte;
    return count;
}
