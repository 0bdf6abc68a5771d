/* The queries that a request may hold in place of a command. docs/inspector.md has the protocol. */
#ifndef DP_CONSOLE_REMOTE_H
#define DP_CONSOLE_REMOTE_H

#include "console.h"

/* The next word as a decimal number; 0 if there is none. */
size_t dp_remote_number(dp_console *console);

/* Prints `before` as it is, and then `text` as a JSON string. NULL is "". */
void dp_remote_text(dp_console *console, const char *before, const char *text);

dp_status dp_query_list(dp_console *console);
dp_status dp_query_type(dp_console *console, const dp_type *type);

/* A definition's struct as it was before its tweak, or NULL if it has none. */
const void *dp_untweaked(dp_console *console, const dp_dataport *dataport);

#endif
