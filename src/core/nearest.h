/* Finding the known name that is most like a misspelt one.
 *
 *     dp_nearest nearest = dp_nearest_to(typed);
 *     for (each name) dp_nearest_offer(&nearest, dp_span_of(name));
 *     dp_nearest_suggest(&nearest, error);
 */
#ifndef DP_CORE_NEAREST_H
#define DP_CORE_NEAREST_H

#include "error.h"

typedef struct dp_nearest {
    dp_span wanted;
    dp_span best;    /* `bytes` is NULL until a name is offered */
    size_t distance; /* in letters added, dropped, changed or swapped, whatever their case */
} dp_nearest;

DP_INLINE dp_nearest dp_nearest_to(dp_span wanted)
{
    return (dp_nearest){wanted, {NULL, 0}, SIZE_MAX};
}

/* Only the first 64 bytes of each name count. Of equally near names, the first stays. */
void dp_nearest_offer(dp_nearest *nearest, dp_span name);

/* Whether the best name is near enough to be a likely slip. */
bool dp_nearest_is_close(const dp_nearest *nearest);

#if DP_CONFIG_MESSAGES
/* Adds `; did you mean "NAME"?` to the cause, or `; the nearest is "NAME"` if it is not close.
 * Call it inside DP_MESSAGE. */
void dp_nearest_suggest(const dp_nearest *nearest, dp_error *error);
#else
#define dp_nearest_suggest(nearest, error) ((void)(nearest), (void)(error))
#endif

#endif
