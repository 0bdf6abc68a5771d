#include "camera.h"

dp_status camera_next(dp_manager *ports, camera *eye)
{
    if (!dp_manager_next(ports, DP_TYPE(tripod), "camera/", &eye->current)) {
        eye->current = (dp_dataport){0};
        if (!dp_manager_next(ports, DP_TYPE(tripod), "camera/", &eye->current))
            return DP_NOT_FOUND;
    }
    /* Attaching a live link lets go of its old target. */
    return dp_attach(ports, dp_name_from(eye->current.name), tripod, &eye->view);
}
