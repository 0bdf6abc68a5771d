/* Patches in text to the definitions of earlier packs. Each target gets a draft that has no text
 * of its own, and whose data is its overlay's value. */
#ifndef DP_LIBRARY_OUTSIDE_H
#define DP_LIBRARY_OUTSIDE_H

#include "load.h"

/* Sets *draft for the definition that another pack has under the record's name, or to NULL. */
dp_status dp_outside_draft(dp_load *load, const dp_record *name, const dp_source_range *text,
                           dp_draft **draft);

/* Reports each target that has a child, which its patch would not reach. */
void dp_refuse_parents(dp_load *load);

/* Notes in a child's record what `tweaks` must know of its parent in another pack. */
void dp_note_outside_parent(const dp_load *load, const dp_draft *draft);

/* The struct that a child of another pack's definition starts from, as this load will leave it. */
const void *dp_outside_value(const dp_load *load, const dp_row *row);

#endif
