#ifndef DP_TOOL_MACHINE_GRAPH_H
#define DP_TOOL_MACHINE_GRAPH_H

#include <dataport/machine.h>

/* Prints a loaded or baked machine for Graphviz, with a box round each state that has children.
 * Fails with DP_IO_FAILED. */
dp_status dp_tool_machine_graph(const dp_machine *machine, const char *name, dp_sink out);

#endif
