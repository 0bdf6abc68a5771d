#include "content.h"

DP_MANAGER(ports, 32, 8);

DP_FAMILY(definitions, DP_POOLED(ship_class, 8));
static DP_LIBRARY(library, &ports, &definitions);
static DP_PACK(base, 1024);

/* The build turns the file into a list of bytes, since a board has no file system. */
static const unsigned char ships_json[] = {
#include "data/ships.json.inc"
};

dp_status content_mount(dp_error *error)
{
    dp_source file = {.name = "ships.json", .bytes = ships_json, .size = sizeof ships_json};
    return dp_mount(&library, &base, &file, 1, NULL, error);
}
