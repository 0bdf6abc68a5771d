/* The tool over the sample types, with room for large packs. */
#include <dataport/dataport.h>
#include <dataport/tool_stdio.h>

#include "../sample/item_type.h"

#define ROOM 50000

DP_FAMILY(sample_family, DP_ABSTRACT(part), DP_POOLED(weapon, ROOM), DP_POOLED(ship, ROOM),
          DP_POOLED(item, ROOM), DP_MACHINES(ROOM));
static DP_MANAGER(ports, 65535, 0);
static DP_LIBRARY(library, &ports, &sample_family);
static DP_PACK(pack, 64 << 20);

int main(int argc, char **argv)
{
    static const dp_type *const roots[] = {DP_TYPE(sample), DP_TYPE(vec), DP_TYPE(item), NULL};
    static const char *const headers[] = {"sample_types.h", "item_type.h", NULL};
    dp_tool tool = {.library = &library, .pack = &pack, .roots = roots, .headers = headers};
    return dp_tool_main(&tool, argc, argv);
}
