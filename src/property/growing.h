/* Adding to a list or a dictionary one item at a time, in time and room that are proportional to
 * what is added. A large arena collection that has to move takes spare room, as much as it has
 * grown by so far, and a dictionary an index. A header before the items describes them. */
#ifndef DP_PROPERTY_GROWING_H
#define DP_PROPERTY_GROWING_H

#include "collection.h"

/* As dp_list_grow. */
dp_status dp_grow_with_spare(const dp_type *type, void *data, dp_arena *arena, void **item,
                             dp_error *error);

bool dp_growing_has_key(const dp_type *type, const void *data, const dp_arena *arena, dp_span key);

/* Follows dp_grow_with_spare for a dictionary, once the new entry has its key. */
void dp_growing_note_key(const dp_type *type, const void *data, const dp_arena *arena);

#endif
