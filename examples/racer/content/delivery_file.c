/* A desktop: the file that the environment variable RACER_DOWNLOAD names, or else the game's own.
 */
#include <stdlib.h>

#include "board.h"
#include "delivery.h"

size_t delivery_fetch(void *into, size_t capacity)
{
    const char *chosen = getenv("RACER_DOWNLOAD");
    size_t size;
    return board_read_file(chosen ? chosen : RACER_FOLDER "/content/piranha.cbor", into, capacity,
                           &size)
               ? size
               : 0;
}
