/* One run of the tool: its command line taken apart, and the commands that act on it. */
#ifndef DP_TOOL_JOB_H
#define DP_TOOL_JOB_H

#include <dataport/tool.h>

#include "../core/arena.h"

enum {
    DP_EXIT_GOOD,
    DP_EXIT_BAD_DATA,
    DP_EXIT_BAD_USAGE
};

typedef struct dp_job {
    const dp_tool *tool;
    const dp_tool_io *io;
    const char *program;
    const char *command; /* NULL until it is known */
    dp_mount_options options;
    const dp_type *root;
    bool to_xml;
    bool compact;
    const char *symbol;
    const char **headers;
    size_t header_count;
    const char **words; /* the arguments that are not options */
    size_t word_count;
    dp_source *files;
    size_t file_count;
    size_t error_count; /* of those printed */
    dp_error error;
} dp_job;

/* Writes each text, up to a NULL. */
void dp_tool_print(dp_sink sink, ...);

/* Prints an error, with the line of its file where a person is watching. It takes a dp_job. */
void dp_tool_report(void *context, const dp_error *error);

/* Prints job->error with a pointer to the help, and returns DP_EXIT_BAD_USAGE. */
int dp_tool_misused(dp_job *job);

/* The commands. A failure is in job->error, unless it has been printed. The files are loaded. */
dp_status dp_tool_check(dp_job *job);
dp_status dp_tool_dump(dp_job *job);
dp_status dp_tool_syntax(dp_job *job);
dp_status dp_tool_console(dp_job *job);
dp_status dp_tool_trace(dp_job *job);
dp_status dp_tool_graph(dp_job *job);
dp_status dp_tool_print_schema(dp_job *job);
dp_status dp_tool_print_baked(dp_job *job);

/* Mounts the files as the tool's pack, and prints every error that it can find. */
dp_status dp_tool_mount(dp_job *job);

#endif
