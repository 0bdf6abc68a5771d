/* Checks, tunes and bakes the greenhouse's data on a desktop. */
#include <dataport/tool_stdio.h>

#include "greenhouse.h"

static DP_MANAGER(ports, 16, 0);
static DP_LIBRARY(library, &ports, &definitions);
static DP_PACK(pack, 1 << 16);

int main(int argc, char **argv)
{
    static const char *const headers[] = {"greenhouse.h", NULL};
    dp_tool tool = {.library = &library, .pack = &pack, .headers = headers};
    return dp_tool_main(&tool, argc, argv);
}
