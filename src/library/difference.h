/* The difference between two values of a definition, as a patch.
 *
 * A patch also reaches a definition's children. So where a parent's value changes too, a child's
 * patch gives whatever the child might otherwise inherit or work out anew. */
#ifndef DP_LIBRARY_DIFFERENCE_H
#define DP_LIBRARY_DIFFERENCE_H

#include "../serial/writer.h"

typedef struct dp_difference {
    const dp_type *type;
    const void *now;
    const void *before;

    /* The rest may be zero. These are of the nearest ancestor that is not abstract. */
    const dp_type *parent_type;
    const void *parent_now; /* NULL, with a type, if any of its fields may have changed */
    const void *parent_before;
    bool has_directives;    /* between that and `before` */
    bool is_abstract;       /* so its values do not matter, but its text must still mount */
    bool doubts_references; /* an address in `before` may be another definition's by now */

    /* Whether the field's key cannot be a plain key of the definition. */
    bool (*is_reserved)(void *context, dp_span key);
    /* Hears of each top-level field that the patch gets wrong or leaves out. `what` follows the
     * words "a patch cannot". */
    void (*report)(void *context, const dp_field_ *field, const char *what);
    void *context;
} dp_difference;

/* Writes `name: {patch_key: true, ...}` in the writer's open object: plain keys for the leaves
 * that differ, and under `replace_key` each field that merging cannot reach. Writes nothing, and is
 * false, if there is no difference. */
bool dp_write_difference(dp_writer *writer, const dp_difference *difference, const char *name,
                         const char *patch_key, const char *replace_key);

#endif
