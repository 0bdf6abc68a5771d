#include "blocks.h"

#include "../core/error.h"

static size_t padding(const void *address, size_t align)
{
    return (size_t)(0 - (uintptr_t)address) & (align - 1);
}

dp_block *dp_block_take_gap(dp_console *console, size_t least)
{
    char *start = console->memory;
    for (dp_block **link = &console->session->blocks;; link = &(*link)->next) {
        dp_block *next = *link;
        size_t gap =
            (size_t)((next ? (char *)next : console->memory + console->memory_size) - start);
        size_t skip = padding(start, _Alignof(dp_block));
        if (gap >= skip + sizeof(dp_block) && gap - skip - sizeof(dp_block) >= least) {
            *link = (void *)(start + skip);
            **link = (dp_block){next, NULL, NULL, gap - skip - sizeof(dp_block), DP_BLOCK_WORK};
            return *link;
        }
        if (!next)
            return NULL;
        start = (char *)dp_block_bytes(next) + next->size;
    }
}

dp_usage dp_console_usage(const dp_console *console)
{
    dp_usage usage = {0, console->session->peak, console->memory_size};
    for (const dp_block *block = console->session->blocks; block; block = block->next)
        usage.used += sizeof *block + block->size;
    return usage;
}

void dp_block_trim(dp_console *console, dp_block *block, size_t size, size_t most_used)
{
    block->size = most_used;
    size_t used = dp_console_usage(console).used;
    if (used > console->session->peak)
        console->session->peak = used;
    block->size = size;
}

void *dp_block_take(dp_console *console, size_t size, size_t align)
{
    size_t spare = align > _Alignof(dp_block) ? align - _Alignof(dp_block) : 0;
    dp_block *block = dp_block_take_gap(console, size + spare);
    if (!block)
        return NULL;
    char *bytes = dp_block_bytes(block);
    size_t skip = padding(bytes, align);
    dp_block_trim(console, block, skip + size, skip + size);
    return bytes + skip;
}

/* An empty list may point just past its block. */
static bool block_holds(dp_block *block, uintptr_t address)
{
    return address - (uintptr_t)dp_block_bytes(block) <= block->size;
}

static dp_block **link_to(dp_console *console, const void *inside)
{
    dp_block **link = &console->session->blocks;
    while (!block_holds(*link, (uintptr_t)inside))
        link = &(*link)->next;
    return link;
}

void dp_block_give(dp_console *console, const void *inside)
{
    dp_block **link = link_to(console, inside);
    *link = (*link)->next;
}

void dp_block_assign(dp_console *console, const void *inside, const dp_dataport *owner,
                     dp_block_use use)
{
    dp_block *block = *link_to(console, inside);
    block->owner = owner->object;
    block->type = owner->type;
    block->use = use;
}

/* Anything that looks like a pointer counts as one. A mistake only keeps a block for longer, and
 * members that no descriptor mentions are covered too. */
static void reach_from(dp_console *console, const char *bytes, size_t size)
{
    for (size_t at = 0; at + sizeof(void *) <= size; at++) {
        const void *pointer;
        dp_memcpy(&pointer, bytes + at, sizeof pointer);
        if ((uintptr_t)pointer - (uintptr_t)console->memory > console->memory_size)
            continue;
        for (dp_block *block = console->session->blocks; block; block = block->next)
            if (block->use == DP_BLOCK_VALUE && block_holds(block, (uintptr_t)pointer))
                block->use = DP_BLOCK_REACHED;
    }
}

void dp_block_collect(dp_console *console, const void *owner, const dp_type *type, size_t size)
{
    dp_block **link = &console->session->blocks;
    reach_from(console, owner, size);
    for (dp_block *block = *link; block;) {
        if (block->use == DP_BLOCK_REACHED) {
            block->use = DP_BLOCK_SCANNED;
            reach_from(console, dp_block_bytes(block), block->size);
            block = *link;
        } else {
            block = block->next;
        }
    }
    for (dp_block *block = *link; block; block = block->next) {
        if (block->owner == owner && block->type == type && block->use == DP_BLOCK_VALUE)
            *link = block->next;
        else
            link = &block->next;
        if (block->use == DP_BLOCK_SCANNED)
            block->use = DP_BLOCK_VALUE;
    }
}

dp_status dp_block_fail(const dp_console *console)
{
    return DP_FAIL(console->session->error, DP_FULL,
                   "the console's memory is full: it holds %zu bytes", console->memory_size);
}
