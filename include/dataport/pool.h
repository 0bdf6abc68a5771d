/* Typed pools: fixed room for the instances of a family's concrete types.
 *
 *     DP_FAMILY(parts, DP_ABSTRACT(part), DP_POOLED(weapon, 64), DP_POOLED(ship, 8));
 */
#ifndef DATAPORT_POOL_H
#define DATAPORT_POOL_H

#include <dataport/type.h>

DP_BEGIN_C_

struct dp_pool {
    void *instances;
    uint16_t *next_free;
    uint16_t capacity;
    uint16_t used;
    uint16_t peak;
    uint16_t first_free;
};

/* A member of a DP_FAMILY with room for `capacity` instances. */
// clang-format off
#define DP_POOLED(T, capacity) {.type = DP_TYPE(T), .pool = &(struct dp_pool){ \
    (T[capacity]){0}, (uint16_t[capacity]){0}, capacity, 0, 0, 0}}
// clang-format on

DP_END_C_

#endif
