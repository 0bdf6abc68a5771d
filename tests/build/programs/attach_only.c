#include <dataport/dataport.h>

typedef struct {
    float fov;
} tripod;

DP_STRUCT(tripod, DP_FIELD(tripod, fov, DP_RANGE(30, 120)));
DP_MANAGER(ports, 4, 0);

int main(void)
{
    static tripod chase;
    DP_LINK(const tripod) view = {0};
    return dp_register(&ports, DP_NAME("camera/chase"), tripod, &chase) ||
           dp_attach(&ports, dp_name_from("camera/chase"), tripod, &view) ||
           dp_detach(&ports, &view);
}
