/* Memory for the peers' malloc on a board. Dataport itself never asks for any. */
#include "board.h"

void *_sbrk(ptrdiff_t growth);

void *_sbrk(ptrdiff_t growth)
{
    static _Alignas(8) char heap[2 << 20];
    static ptrdiff_t used;
    if (growth > (ptrdiff_t)sizeof heap - used) {
        board_print("the peers' heap is full\n");
        board_exit(1);
    }
    used += growth;
    return heap + used - growth;
}
