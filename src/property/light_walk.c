#include "light_walk.h"

#include "../core/error.h"
#include "../type/kinds.h"

void dp_light_walk_start(dp_light_walk *walk, const dp_type *type, const void *data)
{
    walk->step = DP_STEP_START;
    walk->depth = 0;
    walk->root_type = type;
    walk->root = dp_unconst(data);
}

void dp_light_walk_find(const dp_light_walk *walk, size_t depth, dp_children *container,
                        dp_child *child)
{
    *child = (dp_child){.type = walk->root_type, .data = walk->root};
    for (size_t level = 0; level < depth; level++) {
        uint32_t steps = walk->taken[level];
        /* An interrupt may have changed the value's shape since the way was taken. */
        if (!dp_children_open(container, child->type, child->data))
            return;
        if (dp_type_is_collection(child->type) && steps <= container->count) {
            container->taken = steps - 1;
            steps = 1;
        }
        while (steps-- > 0 && dp_children_next(container, child)) {
        }
    }
}

bool dp_light_walk_next(dp_light_walk *walk)
{
    if (walk->step == DP_STEP_OPEN && dp_children_open(&walk->open, walk->at.type, walk->at.data))
        walk->taken[walk->depth++] = 0;
    if (walk->step == DP_STEP_START) {
        dp_light_walk_find(walk, 0, &walk->open, &walk->at);
    } else if (walk->depth == 0) {
        walk->step = DP_STEP_DONE;
        return false;
    } else if (dp_children_next(&walk->open, &walk->at)) {
        walk->taken[walk->depth - 1]++;
    } else {
        dp_light_walk_find(walk, --walk->depth, &walk->open, &walk->at);
        walk->step = DP_STEP_CLOSE;
        return true;
    }
    walk->step = !dp_is_container(walk->at.type, walk->at.data) ? DP_STEP_LEAF
                 : walk->depth < DP_CONFIG_MAX_DEPTH            ? DP_STEP_OPEN
                                                                : DP_STEP_TOO_DEEP;
    return walk->step != DP_STEP_TOO_DEEP;
}

dp_status dp_light_walk_end(const dp_light_walk *walk, dp_status status, dp_error *error)
{
    if (walk->step == DP_STEP_TOO_DEEP)
        status =
            DP_FAIL(error, DP_TOO_DEEP, "nested more than %zu deep", (size_t)DP_CONFIG_MAX_DEPTH);
    for (size_t depth = walk->depth; DP_CONFIG_MESSAGES && status != DP_OK && depth > 0; depth--) {
        dp_children container;
        dp_child child;
        dp_light_walk_find(walk, depth, &container, &child);
        dp_children_locate(&container, error);
    }
    return status;
}
