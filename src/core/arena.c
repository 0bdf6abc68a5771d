#include "arena.h"

#include "error.h"

dp_arena dp_arena_over(const char *name, void *bytes, size_t size)
{
    return (dp_arena){.name = name, .bytes = bytes, .size = size};
}

void dp_arena_clear(dp_arena *arena)
{
    arena->kept = 0;
    arena->staged = 0;
}

dp_usage dp_arena_usage(const dp_arena *arena)
{
    return (dp_usage){arena->kept + arena->staged, arena->peak, arena->size};
}

void *dp_arena_keep(dp_arena *arena, size_t size, size_t align)
{
    size_t room = dp_arena_room(arena);
    size_t padding = (size_t)(0 - ((uintptr_t)arena->bytes + arena->kept)) & (align - 1);
    if (size > room || padding > room - size)
        return NULL;
    dp_arena_keep_next(arena, padding + size);
    return arena->bytes + arena->kept - size;
}

void *dp_arena_stage(dp_arena *arena, size_t size, size_t align)
{
    return dp_arena_stage_inline(arena, size, align);
}

dp_status dp_arena_fail(const dp_arena *arena, dp_error *error)
{
    return DP_FAIL(error, DP_FULL, "the arena \"%s\" is full: it holds %zu bytes", arena->name,
                   arena->size);
}

void *dp_keep_or_fail(dp_arena *arena, size_t size, size_t align, dp_error *error)
{
    if (!arena) {
        (void)DP_FAIL(error, DP_FULL, "this value needs an arena, and none was given");
        return NULL;
    }
    void *kept = dp_arena_keep(arena, size, align);
    if (!kept)
        (void)dp_arena_fail(arena, error);
    return kept;
}
