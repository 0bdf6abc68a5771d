/* Nothing refers to this file: its types reach the family through the linker alone. */
#include <dataport/pool.h>

typedef struct {
    uint8_t fuse;
} mine;
typedef struct {
    uint64_t range;
} rocket;

DP_STRUCT(mine, DP_FIELD(mine, fuse, DP_DEFAULT(9)));
DP_OPAQUE(rocket);

DP_ENLIST(arsenal, DP_POOLED(mine, 2));
DP_ENLIST(arsenal, DP_POOLED(rocket, 1), DP_MEMBER(int8_t));
