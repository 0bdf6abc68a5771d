/* Dumps the baked pack that it is linked with. */
#include "board.h"
#include "dump.h"

extern const dp_baked_pack baked_pack;

static DP_MANAGER(ports, 128, 0);
static DP_LIBRARY(library, &ports, NULL);
static dp_pack pack;

int main(void)
{
    dp_error error;
    if (dp_mount_baked(&library, &pack, &baked_pack, &error) == DP_OK)
        return dump_pack(&library, &pack);
    dp_error_print(&error, board_sink());
    return 1;
}
