/* A world that has been read and checked, and putting it in place of the live one. */
#ifndef DP_WORLD_STAGED_WORLD_H
#define DP_WORLD_STAGED_WORLD_H

#include <dataport/world.h>

typedef struct dp_staged_slot {
    char *instance; /* NULL unless it is live */
    uint32_t generation;
    uint16_t next_free;
    bool is_free; /* one that is neither has run out of generations */
} dp_staged_slot;

typedef struct dp_staged_pool {
    const dp_member_ *member; /* NULL if the family has lost it */
    dp_staged_slot *slots;    /* from slot 1 */
    size_t slot_count;
    size_t free_count;
    uint16_t first_free;
} dp_staged_pool;

/* The addresses are where things will be. */
typedef struct dp_staged_machine {
    struct dp_staged_machine *next;
    dp_instance_ *instance;
    void *object;
    dp_behaviour *behaviour;
    const dp_machine_field_ *field;
    dp_snapshot snapshot;
} dp_staged_machine;

typedef struct dp_staged_world {
    const dp_world *world;
    char *state; /* NULL unless the save and the world both have one */
    dp_staged_pool *pools;
    size_t pool_count;
    dp_staged_machine *machines;
} dp_staged_world;

/* With the capacity of a plain instance too. */
dp_room_sizes_ dp_machine_field_sizes(const dp_machine_field_ *field);

/* Fails, having changed nothing, only if one of the live world's machines is running. */
dp_status dp_world_commit(const dp_staged_world *staged, dp_error *error);

#endif
