/* Following parents, to give each definition its type, its address and its turn to be built. */
#ifndef DP_LIBRARY_PLACE_H
#define DP_LIBRARY_PLACE_H

#include "load.h"

void dp_place_drafts(dp_load *load);

/* Gives a draft its type, its address and data that holds the defaults. */
dp_status dp_place_draft(dp_load *load, dp_draft *draft);

/* Gives back the room that a draft has in a pool. */
void dp_unplace_draft(dp_draft *draft);
void dp_queue_draft(dp_load *load, dp_draft *draft);

#endif
