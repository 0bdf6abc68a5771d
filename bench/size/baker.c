/* Bakes pack.json on the host. */
#include "game.h"

#include <dataport/tool_stdio.h>

DP_FAMILY(definitions, DP_POOLED(hull, 4), DP_MACHINES(1));
DP_MANAGER(ports, 8, 0);
DP_LIBRARY(library, &ports, &definitions);
DP_PACK(pack, 16384);

int main(int argc, char **argv)
{
    return dp_tool_main(&(dp_tool){.library = &library, .pack = &pack}, argc, argv);
}
