/* Working copies of a definition's arena lists, dictionaries and polymorphic values.
 *
 * What is in an arena may be shared, so each change would need a new copy, and many patches would
 * take quadratic time and room. Instead the first change stages a copy with room to grow, and an
 * index for a dictionary. The value points at it as at any other, later changes are made in place,
 * and it moves to the pack's arena once. A working copy is known by its address. */
#ifndef DP_LIBRARY_WORKING_H
#define DP_LIBRARY_WORKING_H

#include "load.h"

/* Start before a draft's first range, and settle after its last. Settling also checks, across
 * their fields, the objects that directives may have changed. */
void dp_working_start(dp_load *load);
dp_status dp_working_settle(dp_load *load, const dp_draft *draft);

/* Lets the value's own items or fields be written, with room for `extra` more items. Whatever
 * holds it must be writable already. Only between reads, since it stages. */
dp_status dp_working_take(dp_load *load, const dp_type *type, void *data, size_t extra);

/* The entry of a dictionary that has been taken, or NULL. */
char *dp_working_entry(const dp_load *load, const dp_type *type, const void *data, dp_span key);

/* After entries have moved. */
void dp_working_index(const dp_load *load, const dp_type *type, const void *data);

/* Lets the reader merge in place into the dictionaries that were taken for this range. */
extern const dp_dict_keeper dp_working_keeper;

#endif
