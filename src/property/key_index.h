/* An index of a dictionary's keys, in memory that its user finds. */
#ifndef DP_PROPERTY_KEY_INDEX_H
#define DP_PROPERTY_KEY_INDEX_H

#include "collection.h"

/* Each place has an entry's number from 1, or 0. */
typedef struct dp_key_index {
    uint32_t *places;
    size_t size;
} dp_key_index;

DP_INLINE size_t dp_key_index_size(size_t capacity)
{
    return capacity + capacity / 2 + 1;
}

/* Where the key's number is, or would go. */
uint32_t *dp_key_place(dp_key_index index, const dp_type *type, const void *data, dp_span key);

void dp_key_index_fill(dp_key_index index, const dp_type *type, const void *data);

#endif
