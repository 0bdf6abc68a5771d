/* The tool over the C library's files and terminal. This is the one part that uses a heap, so it
 * has an archive of its own: link with -ldataport_tool -ldataport, or compile port/host/tool.c.
 *
 *     DP_MANAGER(ports, 1000, 0);
 *     DP_LIBRARY(library, &ports, &parts);
 *     DP_PACK(pack, 1 << 20);
 *
 *     int main(int argc, char **argv)
 *     {
 *         return dp_tool_main(&(dp_tool){.library = &library, .pack = &pack}, argc, argv);
 *     }
 */
#ifndef DATAPORT_TOOL_STDIO_H
#define DATAPORT_TOOL_STDIO_H

#include <dataport/tool.h>

DP_BEGIN_C_

#define dp_tool_main DP_LINKED_(dp_tool_main)

/* dp_tool_run on the standard streams. It frees all that it allocates, and leaves the terminal as
 * it was. */
int dp_tool_main(const dp_tool *tool, int argc, char *const *argv);

DP_END_C_

#endif
