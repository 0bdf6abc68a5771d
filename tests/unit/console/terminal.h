/* The other end of a console's line. */
#ifndef TERMINAL_H
#define TERMINAL_H

#include <dataport/console.h>

#include "test.h"

/* Starts the console with its output kept for `ask`. */
void connect_to(dp_console *console, dp_manager *manager, const dp_console_options *options);

/* Feeds the text a byte at a time, as a UART would, and gives all that came back. */
const char *ask(const char *text);

/* Makes the sink refuse after this many more calls. */
void break_line_after(size_t writes);

#define assert_reply(text, expected) assert_string_equal(ask(text), expected)

/* One `error:` line, which has the cause unless message text is compiled out. */
#define assert_refused(text, cause) assert_string_equal(refusal(ask(text), cause), "refused")
const char *refusal(const char *text, const char *cause);

#endif
