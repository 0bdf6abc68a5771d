#include "types.h"

#include <dataport/tool_stdio.h>

int main(int argc, char **argv)
{
    return dp_tool_main(&(dp_tool){.library = &library, .pack = &base}, argc, argv);
}
