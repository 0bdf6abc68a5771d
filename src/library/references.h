/* What the names in a pack's files stand for. */
#ifndef DP_LIBRARY_REFERENCES_H
#define DP_LIBRARY_REFERENCES_H

#include "load.h"

/* What a name in a file stands for. */
typedef struct dp_match {
    const dp_row *row;
    dp_draft *draft; /* if it is in this pack */
    dp_pack *owner;  /* if it is not */
} dp_match;

/* Tries the name behind the prefix and then as it is, passing over `skipped` unless nothing else
 * fits. The row is NULL if nothing does. */
dp_match dp_load_find(const dp_load *load, dp_span name, const dp_draft *skipped);

/* The name of one of the load's records, less the prefix. */
dp_span dp_load_short_name(const dp_load *load, const dp_record *record);
dp_status dp_fail_unknown_name(const dp_load *load, dp_span name);

/* The reader's resolvers, whose context is the load: one for the scan, and one for after it. */
dp_status dp_resolve_early(dp_reader *reader, const dp_type *base, dp_span name,
                           const void **target);
dp_status dp_resolve_finally(dp_reader *reader, const dp_type *base, dp_span name,
                             const void **target);

/* False if a placeholder stands for nothing that it may refer to. */
bool dp_replace_placeholders(dp_load *load, const dp_draft *draft);

#endif
