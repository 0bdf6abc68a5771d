/* From the NAME and the PATH of a command to a value. */
#ifndef DP_CONSOLE_TARGET_H
#define DP_CONSOLE_TARGET_H

#include <dataport/console.h>

#include "../property/path.h"

/* Finds NAME, TYPE:NAME or TYPE: (an unnamed dataport). The word has no quotes. */
dp_status dp_find_dataport(dp_console *console, const char *word, dp_dataport *found);

/* Finds the dataport at an address that is a `type`, or leaves `*found` alone. */
bool dp_find_object(const dp_console *console, const dp_type *type, const void *object,
                    dp_dataport *found);

/* The path that a word stands for, in place. It may be quoted whole, and "." is the root. */
char *dp_path_from_word(char *word);

char *dp_last_step(const char *path);

/* dp_follow_path from a dataport, which counts as writable. */
dp_status dp_follow_from(dp_console *console, const dp_dataport *dataport, dp_span path,
                         dp_path_end *end);

/* The same to a value that the copy of a dataport has in its own bytes, and that may be set. */
dp_status dp_follow_to_write(dp_console *console, const dp_dataport *copy, dp_span path,
                             dp_path_end *end);

/* The same to a value that is no secret. */
dp_status dp_follow_to_show(dp_console *console, const dp_dataport *dataport, dp_span path,
                            dp_property *value);

/* Takes the words NAME [PATH]. The path has a NUL after it. */
dp_status dp_take_target(dp_console *console, dp_dataport *dataport, dp_span *path);
dp_status dp_take_shown_value(dp_console *console, dp_property *value);

/* The rest of a line that starts with `set`. The value is not empty. */
typedef struct dp_assignment {
    dp_dataport dataport;
    const char *path;
    dp_span value;
} dp_assignment;
dp_status dp_take_assignment(dp_console *console, dp_assignment *line);

/* Prints the word that dp_find_dataport would take for it. */
void dp_console_print_dataport(dp_console *console, const dp_dataport *dataport);

/* `list`, which two groups have. */
dp_status dp_run_list(dp_console *console, void *context);

/* Prints a dataport's name, type and links, with no line end. */
void dp_console_describe(dp_console *console, const dp_dataport *dataport);

#endif
