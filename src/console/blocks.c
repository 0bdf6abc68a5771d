#include "blocks.h"

#include "../core/error.h"

/* No two holes touch, and none touches the tail. Each is in the list for its size. */
typedef struct dp_hole_ {
    dp_block block;
    struct dp_hole_ *next;
    struct dp_hole_ **link; /* what points at it */
} hole;

#define MOST_BYTES ((size_t)1 << (sizeof(size_t) >= 4 ? 29 : 14))

static size_t padding(const void *address, size_t align)
{
    return (size_t)(0 - (uintptr_t)address) & (align - 1);
}

static char *memory_start(const dp_console *console)
{
    return console->memory + padding(console->memory, _Alignof(dp_block));
}

static dp_block *block_at(const void *from, size_t offset)
{
    return (void *)((char *)dp_unconst(from) + offset);
}

static dp_block *memory_tail(const dp_console *console)
{
    return block_at(memory_start(console), console->session->memory.end);
}

static size_t tail_size(const dp_console *console)
{
    size_t size = console->memory_size < MOST_BYTES ? console->memory_size : MOST_BYTES;
    size_t taken = (size_t)((char *)memory_tail(console) - console->memory);
    return size > taken ? (size - taken) & (0 - _Alignof(dp_block)) : 0;
}

static size_t block_size_for(size_t bytes)
{
    size_t size = (sizeof(dp_block) + bytes + _Alignof(dp_block) - 1) & (0 - _Alignof(dp_block));
    return size > sizeof(hole) ? size : sizeof(hole);
}

/* Also tells what comes after it. */
static void resize_block(dp_console *console, dp_block *block, size_t size)
{
    dp_block *after = block_at(block, size);
    block->size = (uint32_t)size;
    if (after == memory_tail(console))
        console->session->memory.last_size = size;
    else
        after->size_before = size & 0x3fffffffu;
}

static dp_block *take_hole(dp_console *console, hole *gap)
{
    *gap->link = gap->next;
    if (gap->next)
        gap->next->link = gap->link;
    gap->block.use = DP_BLOCK_WORK;
    console->session->memory.used += gap->block.size;
    return &gap->block;
}

static dp_block *take_tail(dp_console *console)
{
    dp_memory_ *memory = &console->session->memory;
    dp_block *block = memory_tail(console);
    size_t size = tail_size(console);
    *block = (dp_block){(uint32_t)size, memory->last_size & 0x3fffffffu, DP_BLOCK_WORK};
    memory->end += size;
    memory->used += size;
    memory->last_size = size;
    return block;
}

static void free_block(dp_console *console, dp_block *block)
{
    dp_memory_ *memory = &console->session->memory;
    size_t size = block->size;
    dp_block *after = block_at(block, size);
    dp_block *before = (void *)((char *)block - block->size_before);
    if (after != memory_tail(console) && after->use == DP_BLOCK_HOLE)
        size += take_hole(console, (hole *)after)->size;
    if (before->use == DP_BLOCK_HOLE)
        size += (block = take_hole(console, (hole *)before))->size;
    memory->used -= size;
    if (block_at(block, size) == memory_tail(console)) {
        memory->end -= size;
        memory->last_size = block->size_before;
        return;
    }
    resize_block(console, block, size);
    hole **list = memory->holes;
    for (size /= 2 * sizeof(hole); size > 0 && list < memory->holes + DP_HOLE_LISTS_ - 1; size /= 2)
        list++;
    hole *gap = (hole *)block;
    gap->block.use = DP_BLOCK_HOLE;
    gap->next = *list;
    gap->link = list;
    if (gap->next)
        gap->next->link = &gap->next;
    *list = gap;
}

dp_block *dp_block_next(const dp_console *console, const dp_block *block)
{
    dp_block *next = block ? block_at(block, block->size) : block_at(memory_start(console), 0);
    return next == memory_tail(console) ? NULL : next;
}

dp_block *dp_block_take_gap(dp_console *console, size_t *turn, size_t least)
{
    size_t size = block_size_for(least);
    while (*turn < DP_HOLE_LISTS_) {
        hole *first = console->session->memory.holes[(*turn)++];
        if (first && first->block.size >= size)
            return take_hole(console, first);
    }
    if ((*turn)++ == DP_HOLE_LISTS_ && tail_size(console) >= size)
        return take_tail(console);
    if (*turn > DP_HOLE_LISTS_ + 2)
        return NULL;
    *turn = DP_HOLE_LISTS_ + 2;
    return dp_block_take_largest(console, least);
}

dp_block *dp_block_take_largest(dp_console *console, size_t least)
{
    dp_memory_ *memory = &console->session->memory;
    size_t most = 0, size = block_size_for(least), tail = tail_size(console);
    dp_block *largest = NULL;
    for (dp_block *block = NULL; (block = dp_block_next(console, block)) != NULL;)
        if (block->use == DP_BLOCK_HOLE && block->size > most)
            most = (largest = block)->size;
    if (most > tail)
        return most >= size ? take_hole(console, (hole *)largest) : NULL;
    if (tail < size)
        return NULL;
    /* With memory of the peak's size, the tail must be chosen again. */
    if (memory->end + most > memory->peak)
        memory->peak = memory->end + most;
    return take_tail(console);
}

dp_usage dp_console_usage(const dp_console *console)
{
    const dp_memory_ *memory = &console->session->memory;
    return (dp_usage){memory->used, memory->peak, console->memory_size};
}

void dp_block_trim(dp_console *console, dp_block *block, size_t size, size_t most_used)
{
    dp_memory_ *memory = &console->session->memory;
    size_t end = (size_t)((char *)block - console->memory) + block_size_for(most_used);
    if (end > memory->peak)
        memory->peak = end;
    size = block_size_for(size);
    dp_block *rest = block_at(block, size);
    size_t spare = block->size - size;
    if (block_at(rest, spare) == memory_tail(console)) {
        memory->end -= spare;
        memory->used -= spare;
    } else if (spare < sizeof(hole)) {
        return;
    } else {
        *rest = (dp_block){(uint32_t)spare, size & 0x3fffffffu, DP_BLOCK_WORK};
        free_block(console, rest);
    }
    resize_block(console, block, size);
}

void *dp_block_take(dp_console *console, size_t size, size_t align)
{
    size_t turn = 0, most = size + ((align - 1) & (0 - _Alignof(dp_block)));
    dp_block *block = dp_block_take_gap(console, &turn, most);
    if (!block)
        return NULL;
    dp_block_trim(console, block, most, most);
    /* Zeros lead dp_block_give back to the header, whose last word has a use. */
    char *bytes = dp_block_bytes(block);
    size_t skip = padding(bytes, align);
    return (char *)dp_memset(bytes, 0, skip) + skip;
}

void dp_block_give(dp_console *console, const void *bytes)
{
    const char *start = bytes;
    while (dp_load_four(start - 4) == 0)
        start -= 4;
    free_block(console, dp_block_of(start));
}

dp_status dp_block_fail(const dp_console *console)
{
    return DP_FAIL(console->session->error, DP_FULL,
                   "the console's memory is full: it holds %zu bytes", console->memory_size);
}
