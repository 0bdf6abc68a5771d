/* The game's own command-line tool: check, dump, console, trace, schema, bake and the rest. */
#include <dataport/tool_stdio.h>

#include "shared.h"

DP_FAMILY(definitions, DP_POOLED(ship_class, 1000), DP_MACHINES(100));
static DP_MANAGER(ports, 1100, 0);
static DP_LIBRARY(library, &ports, &definitions);
static DP_PACK(pack, 4 << 20);

int main(int argc, char **argv)
{
    dp_tool tool = {
        .library = &library, .pack = &pack, .headers = (const char *[]){"shared.h", NULL}};
    return dp_tool_main(&tool, argc, argv);
}
