/* The steps of walk.h in a fifth of the stack. It keeps one container open and only a count for
 * the others, so leaving a container costs a descent from the root. */
#ifndef DP_PROPERTY_LIGHT_WALK_H
#define DP_PROPERTY_LIGHT_WALK_H

#include "walk.h"

typedef struct dp_light_walk {
    dp_step step;
    size_t depth;
    dp_child at;
    const dp_type *root_type;
    void *root;
    dp_children open;                    /* the container around `at` */
    uint32_t taken[DP_CONFIG_MAX_DEPTH]; /* the children so far, of each container around `at` */
} dp_light_walk;

void dp_light_walk_start(dp_light_walk *walk, const dp_type *type, const void *data);
bool dp_light_walk_next(dp_light_walk *walk);

/* Passes over the contents, and the DP_STEP_CLOSE, of a container that has just opened. */
DP_INLINE void dp_light_walk_skip(dp_light_walk *walk)
{
    walk->step = DP_STEP_LEAF;
}

/* The value `depth` steps along the way to `at`, and the container that it lies in. */
void dp_light_walk_find(const dp_light_walk *walk, size_t depth, dp_children *container,
                        dp_child *child);

/* Ends a walk that stopped with `status`, or by itself, and puts its place in the error's path. */
dp_status dp_light_walk_end(const dp_light_walk *walk, dp_status status, dp_error *error);

#endif
