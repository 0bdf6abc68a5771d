#ifndef RANDOM_VALUE_H
#define RANDOM_VALUE_H

#include <dataport/type.h>

/* Fills a zeroed value with anything that its type can hold and XML can carry, favouring edges.
 * References point into `targets`. As the arena fills, strings and lists come out empty. */
void randomise(const dp_type *type, void *data, dp_arena *arena, uint32_t *seed);

#endif
