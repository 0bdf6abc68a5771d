/* Drawing a state machine, and running one with no code bound. */
#ifndef DP_TOOL_MACHINES_H
#define DP_TOOL_MACHINES_H

#include <dataport/machine.h>

#include "../core/base.h"

/* Prints a machine for Graphviz, with a box round each state that has children. `scratch` is left
 * as it was. */
dp_status dp_tool_machine_graph(const dp_machine *machine, const char *name, dp_arena *scratch,
                                dp_sink out, dp_error *error);

/* Runs a loaded machine with no code bound, so every guard passes, and prints the lines
 * `enter STATE`, `exit STATE`, `ignored EVENT` and `done`. In place of an event, +N lets N ticks
 * pass. `scratch` is left as it was. */
dp_status dp_tool_machine_trace(const dp_machine *machine, const char *const *events, size_t count,
                                dp_arena *scratch, dp_sink out, dp_error *error);

#endif
