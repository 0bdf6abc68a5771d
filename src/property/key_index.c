#include "key_index.h"

#include "../core/index.h"

static dp_span numbered_key(const dp_type *type, const void *data, size_t number)
{
    return dp_entry_key(type, dp_list_items(type, data) + (number - 1) * type->item->size);
}

uint32_t *dp_key_place(dp_key_index index, const dp_type *type, const void *data, dp_span key)
{
    uint32_t spread = dp_index_hash(key) * 0x9e3779b1u;
    uint32_t *place = index.places + ((uint64_t)spread * index.size >> 32);
    while (*place && !dp_spans_equal(numbered_key(type, data, *place), key))
        if (++place == index.places + index.size)
            place = index.places;
    return place;
}

void dp_key_index_fill(dp_key_index index, const dp_type *type, const void *data)
{
    dp_memset(index.places, 0, index.size * sizeof *index.places);
    for (size_t number = 1, count = dp_list_count(type, data); number <= count; number++)
        *dp_key_place(index, type, data, numbered_key(type, data, number)) = (uint32_t)number;
}
