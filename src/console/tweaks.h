/* The record of what `set` has changed, and printing that as a patch. */
#ifndef DP_CONSOLE_TWEAKS_H
#define DP_CONSOLE_TWEAKS_H

#include <dataport/console.h>

#include "../core/base.h"

typedef struct dp_tweak {
    const dp_pack *pack; /* NULL for a dataport that is no definition */
    uint32_t version;    /* of the pack */
    /* A definition's own bytes as loaded. `set` never writes to what they point at. */
    const void *original;
} dp_tweak;

/* NULL for a dataport that was never set. */
dp_tweak *dp_tweak_find(const dp_console *console, const void *object, const dp_type *type);

/* Starts a record, before the first change. NULL when there is no room. */
dp_tweak *dp_tweak_begin(dp_console *console, const dp_dataport *dataport, const dp_pack *pack);

/* Forgets the dataports that have since been reloaded, unmounted or deregistered. */
void dp_tweak_forget_stale(dp_console *console);

/* The `tweaks` command. */
dp_status dp_print_tweaks(dp_console *console, void *context);

#endif
