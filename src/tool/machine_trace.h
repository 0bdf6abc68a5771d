#ifndef DP_TOOL_MACHINE_TRACE_H
#define DP_TOOL_MACHINE_TRACE_H

#include <dataport/machine.h>

/* Runs a loaded machine with no code bound, so every guard passes, and prints the lines
 * `enter STATE`, `exit STATE` and `ignored EVENT`. `scratch` is left as it was. */
dp_status dp_tool_machine_trace(const dp_machine *machine, const char *const *events, size_t count,
                                dp_arena *scratch, dp_sink out, dp_error *error);

#endif
