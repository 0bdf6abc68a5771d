/* The console's memory: blocks that never move, since the game may hold pointers into them. */
#ifndef DP_CONSOLE_BLOCKS_H
#define DP_CONSOLE_BLOCKS_H

#include <dataport/console.h>

#include "../core/base.h"

typedef enum dp_block_use {
    DP_BLOCK_VALUE,   /* strings and lists, kept while their owner leads to them */
    DP_BLOCK_REACHED, /* the same, during a collection */
    DP_BLOCK_SCANNED,
    DP_BLOCK_TWEAK, /* what its owner was before the first `set` */
    DP_BLOCK_WORK   /* given back by whoever took it */
} dp_block_use;

/* Its bytes follow it. */
typedef struct dp_block_ {
    struct dp_block_ *next;
    const void *owner;   /* the object of the dataport that it serves, or NULL */
    const dp_type *type; /* its owner's, since a struct and its first member share an address */
    size_t size;
    dp_block_use use;
} dp_block;

DP_INLINE void *dp_block_bytes(dp_block *block)
{
    return block + 1;
}

/* Takes all of the first gap that holds `least` bytes, as work. NULL when there is none. */
dp_block *dp_block_take_gap(dp_console *console, size_t least);

/* Gives back the end of a block, of which `most_used` bytes were needed for a while. */
void dp_block_trim(dp_console *console, dp_block *block, size_t size, size_t most_used);

/* Aligned bytes in a work block of their own, or NULL. */
void *dp_block_take(dp_console *console, size_t size, size_t align);

/* Makes the block that holds the address a value or a tweak of the dataport's. */
void dp_block_assign(dp_console *console, const void *inside, const dp_dataport *owner,
                     dp_block_use use);

/* Gives back the block that holds the address. */
void dp_block_give(dp_console *console, const void *inside);

/* Gives back the owner's values that it no longer leads to. `size` is 0 for one that is gone. */
void dp_block_collect(dp_console *console, const void *owner, const dp_type *type, size_t size);

/* Records that the memory is full, and returns DP_FULL. */
dp_status dp_block_fail(const dp_console *console);

#endif
