/* Taking memory from either end of an arena. Alignments are powers of two. */
#ifndef DP_CORE_ARENA_H
#define DP_CORE_ARENA_H

#include "base.h"

/* From the bottom, for good. NULL when there is no room. */
void *dp_arena_keep(dp_arena *arena, size_t size, size_t align);

/* From the top, until it is rewound. NULL when there is no room. */
void *dp_arena_stage(dp_arena *arena, size_t size, size_t align);

/* Records that the arena is full, with its name and size. */
dp_status dp_arena_fail(const dp_arena *arena, dp_error *error);

/* dp_arena_keep that records its failure, and takes a NULL arena as a full one. */
void *dp_keep_or_fail(dp_arena *arena, size_t size, size_t align, dp_error *error);

/* Marks for one end alone, which leave what happens at the other. */
#define dp_arena_kept(arena) ((size_t)(arena)->kept)
#define dp_arena_staged(arena) ((size_t)(arena)->staged)

DP_INLINE void dp_arena_rewind_kept(dp_arena *arena, size_t mark)
{
    arena->kept = mark;
}

DP_INLINE void dp_arena_rewind_staged(dp_arena *arena, size_t mark)
{
    arena->staged = mark;
}

/* Where the free space starts. */
DP_INLINE char *dp_arena_next(const dp_arena *arena)
{
    return arena->bytes + arena->kept;
}

DP_INLINE size_t dp_arena_room(const dp_arena *arena)
{
    return arena->size - arena->kept - arena->staged;
}

/* Notes that `extra` bytes of the free space are in use for now. */
DP_INLINE void dp_arena_note_peak(dp_arena *arena, size_t extra)
{
    if (arena->kept + arena->staged + extra > arena->peak)
        arena->peak = arena->kept + arena->staged + extra;
}

/* These take bytes that are known to be free, as they lie. */
DP_INLINE void dp_arena_keep_next(dp_arena *arena, size_t size)
{
    arena->kept += size;
    dp_arena_note_peak(arena, 0);
}

DP_INLINE void dp_arena_stage_next(dp_arena *arena, size_t size)
{
    arena->staged += size;
    dp_arena_note_peak(arena, 0);
}

/* The same arena, empty but for all outside the bytes from `start` to `end`, which is in use. */
DP_INLINE dp_arena dp_arena_between(const dp_arena *arena, size_t start, size_t end)
{
    size_t staged = arena->size - end;
    return (dp_arena){arena->name, arena->bytes, arena->size, start, staged, start + staged};
}

/* dp_arena_stage, for hot loops. */
DP_INLINE void *dp_arena_stage_inline(dp_arena *arena, size_t size, size_t align)
{
    size_t top = arena->size - arena->staged;
    size_t taken = size + ((size_t)((uintptr_t)arena->bytes + top - size) & (align - 1));
    if (DP_UNLIKELY(taken < size || taken > top - arena->kept))
        return NULL;
    dp_arena_stage_next(arena, taken);
    return arena->bytes + top - taken;
}

#endif
