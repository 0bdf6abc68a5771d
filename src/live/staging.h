/* One staged value, for callers that find its memory themselves. */
#ifndef DP_LIVE_STAGING_H
#define DP_LIVE_STAGING_H

#include <dataport/live.h>

#include "../core/base.h"

typedef struct dp_staged_ {
    struct dp_staged_ *next;
    const dp_type *type;
    char *live;
    char *copy;
    char *mask; /* the value as it was copied, until dp_staged_check makes it the bits to write */
} dp_staged;

/* Fills `copy` and `mask` from `live`. */
void dp_staged_take(const dp_staged *staged);

/* Makes a plain scalar in the copy count as changed, even if it is what it was when copied. */
void dp_staged_insist(const dp_staged *staged, const dp_type *type, const void *data);

/* Finds what changed, brings the rest of the copy up to date, and checks it. */
dp_status dp_staged_check(const dp_staged *staged, dp_error *error);

/* Writes a chain of checked values, under one hold of the lock. */
void dp_staged_write(const dp_staged *first);

/* dp_object_mark_changed, and then the object's change hooks. Call it without the lock. */
void dp_announce_change(dp_manager *manager, const void *object);

#endif
