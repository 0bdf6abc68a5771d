/* Warnings of slips in the descriptions of a game's types. */
#ifndef DP_TOOL_WARNINGS_H
#define DP_TOOL_WARNINGS_H

#include "invocation.h"

/* Prints a `warning:` line for each, and leaves the exit status alone. */
void dp_tool_warn_of_types(dp_invocation *call);

#endif
