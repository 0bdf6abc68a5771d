/* One run of the tool: its command line taken apart, and what it says about failures. */
#ifndef DP_TOOL_INVOCATION_H
#define DP_TOOL_INVOCATION_H

#include <dataport/tool.h>

#include "../core/base.h"

enum {
    DP_EXIT_GOOD,
    DP_EXIT_BAD_DATA,
    DP_EXIT_BAD_USAGE
};

typedef struct dp_invocation {
    const dp_tool *tool;
    const dp_tool_io *io;
    const char *program;
    const char *command; /* NULL until it is known */
    dp_mount_options options;
    const dp_type *root;
    const dp_format *format; /* to print */
    bool compact;
    bool salvages;
    const char *symbol;
    const char **headers;
    size_t header_count;
    const dp_type **patchable; /* it ends with NULL */
    size_t patchable_count;
    const char **words; /* the arguments that are not options */
    size_t word_count;
    dp_source *files;
    size_t file_count;
    const char **base_paths; /* from --against; their sources follow the other files */
    size_t base_count;
    dp_pack base;
    size_t error_count; /* of those printed */
    dp_error error;
} dp_invocation;

/* Writes each text, up to a NULL. */
void dp_tool_print(dp_sink sink, ...);

/* Prints an error, with the line of its file where a person is watching.  */
void dp_tool_report(void *context, const dp_error *error);

/* Mounts files as a pack, and prints every error that it can find. */
dp_status dp_tool_mount_files(dp_invocation *call, dp_pack *pack, const dp_source *files,
                              size_t count, dp_mount_options options);

/* Mounts the files of --against, if there are any, as `base`. */
dp_status dp_tool_mount_base(dp_invocation *call);

/* Steps through the definitions of the base and then the pack that are not abstract. */
bool dp_tool_next_definition(const dp_invocation *call, dp_definition *each);

/* Prints call->error with a pointer to the help, and returns DP_EXIT_BAD_USAGE. */
int dp_tool_misused(dp_invocation *call);

#endif
