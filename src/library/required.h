/* Which required fields a definition has been given, by itself, its parents or its patches. */
#ifndef DP_LIBRARY_REQUIRED_H
#define DP_LIBRARY_REQUIRED_H

#include "../property/walk.h"
#include "load.h"

/* Steps to the next field of a definition, or of a struct that lies directly in it. */
bool dp_next_embedded(dp_walk *walk);

/* Sets draft->given, with nothing given. The data holds the defaults. */
dp_status dp_required_start(dp_load *load, dp_draft *draft, dp_type_cache *cache);
dp_status dp_required_inherit(dp_load *load, dp_draft *draft);
void dp_required_note(dp_draft *draft, const dp_field_ *field, const void *value);
void dp_required_forget(dp_draft *draft, const dp_field_ *holder); /* those in one of its structs */
dp_status dp_required_check(const dp_draft *draft, dp_error *error);

#endif
