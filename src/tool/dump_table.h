/* `dump --to csv`. */
#ifndef DP_TOOL_DUMP_TABLE_H
#define DP_TOOL_DUMP_TABLE_H

#include "invocation.h"

/* Prints the mounted packs, or with --root the value, as one table. */
dp_status dp_tool_dump_table(dp_invocation *call, const void *value);

#endif
