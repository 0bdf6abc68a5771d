/* Telling which lines the editor must not remember. */
#ifndef DP_CONSOLE_SECRETS_H
#define DP_CONSOLE_SECRETS_H

#include <dataport/console.h>

/* Whether the line gives a secret its value, or may have been meant to. It takes the line apart. */
bool dp_line_may_hold_secret(dp_console *console, char *line);

#endif
