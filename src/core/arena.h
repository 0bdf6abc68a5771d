/* Taking memory from either end of an arena. Alignments are powers of two. */
#ifndef DP_CORE_ARENA_H
#define DP_CORE_ARENA_H

#include "error.h"

/* From the bottom, for good. NULL when there is no room. */
void *dp_arena_keep(dp_arena *arena, size_t size, size_t align);

/* From the top, until the caller puts `staged` back. NULL when there is no room. */
void *dp_arena_stage(dp_arena *arena, size_t size, size_t align);

/* Records that the arena is full, with its name and size. */
dp_status dp_arena_fail(const dp_arena *arena, dp_error *error);

DP_INLINE size_t dp_arena_room(const dp_arena *arena)
{
    return arena->size - arena->kept - arena->staged;
}

DP_INLINE void dp_arena_note_peak(dp_arena *arena)
{
    if (arena->kept + arena->staged > arena->peak)
        arena->peak = arena->kept + arena->staged;
}

/* dp_arena_stage, for hot loops. */
DP_INLINE void *dp_arena_stage_inline(dp_arena *arena, size_t size, size_t align)
{
    size_t top = arena->size - arena->staged;
    size_t taken = size + ((size_t)((uintptr_t)arena->bytes + top - size) & (align - 1));
    if (DP_UNLIKELY(taken < size || taken > top - arena->kept))
        return NULL;
    arena->staged += taken;
    dp_arena_note_peak(arena);
    return arena->bytes + top - taken;
}

#endif
