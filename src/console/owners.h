/* The dataports that `set` has changed, which own the strings and lists that it made for them.
 *
 * A definition's owner is its tweak, which the library keeps and ends. Any other dataport's has the
 * same form, with no original, in a tree of the console's own.
 *
 *     dp_owner owner;
 *     DP_TRY(dp_owner_open(console, &dataport, layer, &owner));
 *     status = dp_owner_run(&owner, step, context);        for each step that may need memory
 *     dp_owner_close(&owner, status == DP_OK);             once the object has its last value */
#ifndef DP_CONSOLE_OWNERS_H
#define DP_CONSOLE_OWNERS_H

#include <dataport/console.h>

#include "../library/overlay.h"

typedef struct dp_owner {
    dp_console *console; /* whose memory it uses: the first that tweaked the pack */
    dp_tweak *tweak;
    dp_pack *layer; /* NULL unless it is a definition */
    const dp_dataport *dataport;
    bool is_new;
} dp_owner;

/* `layer` is the dp_top_layer of a definition, whose dataport has its most derived type. Fails with
 * DP_FULL, which it records. */
dp_status dp_owner_open(dp_console *console, const dp_dataport *dataport, dp_pack *layer,
                        dp_owner *owner);

/* Runs a step with one arena after another, while it fails with DP_FULL. What a successful one
 * keeps is the owner's. DP_FULL is left for the caller to record. */
dp_status dp_owner_run(dp_owner *owner, dp_status (*step)(void *context, dp_arena *arena),
                       void *context);

/* Gives back what the object no longer leads to. */
void dp_owner_close(dp_owner *owner, bool is_changed);

/* Whether `set` has changed this dataport, which is no definition. */
bool dp_was_set(const dp_console *console, const dp_dataport *dataport);

/* Gives back the tweaks that have ended, and forgets the dataports that are gone. */
void dp_sweep_owners(dp_console *console);

#endif
