/* Copying, comparing and searching whole values. Nothing here recurses. */
#ifndef DP_PROPERTY_VALUE_H
#define DP_PROPERTY_VALUE_H

#include <dataport/type.h>

#include "../core/base.h"

/* Copies the value's own bytes. Unlike memcpy, it leaves the rest of a field's owner alone. */
void dp_copy_shallow(const dp_type *type, void *to, const void *from);

/* Copies `from` to `to`, with its strings, arena lists and polymorphic values in `arena`, so that
 * nothing points into the source's memory. References stay as they are, and `to` may be `from`.
 * On DP_FULL or DP_TOO_DEEP the arena is as it was and `to` must be thrown away. */
dp_status dp_copy_value(const dp_type *type, void *to, const void *from, dp_arena *arena,
                        dp_error *error);

/* Floats and opaque values compare as bits, references as addresses, accessors by what they show,
 * and dictionaries in order. Fields with any of `skipped_flags` do not count. Values that are
 * nested too deeply are unequal. */
bool dp_values_equal(const dp_type *type, const void *left, const void *right,
                     unsigned skipped_flags);

/* The same where `left` has no children. */
bool dp_leaves_equal(const dp_type *type, const void *left, const void *right);

/* Calls `visit` for each reference that is not null, with its type and the address of the pointer.
 * A failure stops the walk, and has the reference's path put in front of the error's. */
typedef dp_status dp_reference_visitor(void *context, const dp_type *type, void *slot);
dp_status dp_visit_references(const dp_type *type, const void *data, dp_reference_visitor *visit,
                              void *context, dp_error *error);

#endif
