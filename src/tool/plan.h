/* Working out which pieces of the files to change, so that a definition gets its wanted value. */
#ifndef DP_TOOL_PLAN_H
#define DP_TOOL_PLAN_H

#include "comparison.h"

/* Each attempt at a definition changes more of its text than the one before. */
enum {
    DP_ATTEMPT_LEAVES,  /* the values that differ */
    DP_ATTEMPT_FIELDS,  /* each field that has one, whole */
    DP_ATTEMPT_REPLACE, /* the same under `_replace`, so that nothing is inherited */
    DP_ATTEMPT_LIMIT
};

typedef struct dp_plan {
    dp_invocation *call;
    dp_mount_options keys; /* with every reserved key filled in */
    struct dp_planned *first;
    struct dp_planned **end;
    dp_status status; /* the first failure to keep a change */
} dp_plan;

/* Plans the changes for a definition. A new one goes at the end of `last_document`. */
void dp_plan_definition(dp_plan *plan, const dp_compared *entry, dp_document *last_document);

/* Turns the plan into splices. If any are preparations it makes only those, and is false. */
bool dp_plan_make(dp_plan *plan);

/* The member of a definition's text that has this reserved key, or NULL. */
dp_piece *dp_reserved_piece(dp_document *document, dp_piece *definition, const char *key);

#endif
