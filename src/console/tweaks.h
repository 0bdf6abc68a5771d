/* `tweaks`: printing what `set` has changed, as a patch. */
#ifndef DP_CONSOLE_TWEAKS_H
#define DP_CONSOLE_TWEAKS_H

#include <dataport/console.h>

/* The `tweaks` command. */
dp_status dp_print_tweaks(dp_console *console, void *context);

#endif
