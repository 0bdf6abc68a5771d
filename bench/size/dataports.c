/* Dataports only: the four calls, with literal and run-time names. */
#include "profile.h"

typedef struct tripod {
    float x, y, fov;
} tripod;

DP_STRUCT(tripod, DP_FIELD(tripod, x), DP_FIELD(tripod, y),
          DP_FIELD(tripod, fov, DP_RANGE(30, 120)));

DP_MANAGER(ports, 196, 0);

bool profile_run(void)
{
    static tripod chase;
    static DP_LINK(const tripod) view;
    return dp_register(&ports, DP_NAME("camera/chase"), tripod, &chase) == DP_OK &&
           dp_attach(&ports, dp_name_from("camera/chase"), tripod, &view) == DP_OK &&
           view.data == &chase && dp_detach(&ports, &view) == DP_OK &&
           dp_deregister(&ports, DP_NAME("camera/chase"), tripod) == DP_OK;
}
