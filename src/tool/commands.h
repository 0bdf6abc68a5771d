/* The commands that read files and print. Whatever may fail part of the way is first written to
 * nowhere, so that a failure leaves the output empty. */
#ifndef DP_TOOL_COMMANDS_H
#define DP_TOOL_COMMANDS_H

#include "invocation.h"

/* The commands. A failure is in call->error, unless it has been printed. The files are loaded. */
dp_status dp_tool_check(dp_invocation *call);
dp_status dp_tool_dump(dp_invocation *call);
dp_status dp_tool_syntax(dp_invocation *call);
dp_status dp_tool_console(dp_invocation *call);
dp_status dp_tool_trace(dp_invocation *call);
dp_status dp_tool_graph(dp_invocation *call);
dp_status dp_tool_print_schema(dp_invocation *call);
dp_status dp_tool_print_baked(dp_invocation *call);
dp_status dp_tool_apply(dp_invocation *call);
dp_status dp_tool_pack(dp_invocation *call);
dp_status dp_tool_store(dp_invocation *call);

#endif
