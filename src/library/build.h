/* Filling each definition from its parent, its own text and its patches. */
#ifndef DP_LIBRARY_BUILD_H
#define DP_LIBRARY_BUILD_H

#include "load.h"

void dp_build_drafts(dp_load *load);

/* Copies the parent into a placed draft. */
dp_status dp_inherit(dp_load *load, dp_draft *draft);
void dp_load_start_reader(dp_load *load);

/* Reads the rest of the open object into the draft's data. A failure
 * leaves the lexer at the fault, and has its path within the data. */
dp_status dp_read_rest(dp_load *load, dp_draft *draft, unsigned keys_to_skip);

#endif
