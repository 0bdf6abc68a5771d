/* `_replace`, `_remove`, `_append`, `_multiply` and `_add`. */
#ifndef DP_LIBRARY_DIRECTIVES_H
#define DP_LIBRARY_DIRECTIVES_H

#include "load.h"

/* Applies those of a range whose plain keys have been read. A failure leaves the lexer at the
 * fault. */
dp_status dp_apply_directives(dp_load *load, dp_draft *draft, const dp_source_range *range);

/* For each field that the range's `_replace` names, sets replaced_in[its ordinal] to `number`. */
void dp_note_replaced(dp_load *load, const dp_draft *draft, const dp_source_range *range,
                      uint32_t number, uint32_t *replaced_in);

#endif
