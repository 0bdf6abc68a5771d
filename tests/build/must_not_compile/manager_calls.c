#include <dataport/dataport.h>

typedef struct {
    float fov;
} tripod;
DP_DECLARE(tripod);

DP_MANAGER(ports, 4, 0);
static tripod chase;

int use(const char *text, int *number);

int use(const char *text, int *number)
{
    DP_LINK(const tripod) view = {0};
    DP_LINK(int) count = {0};
    const tripod *found;
#if MISTAKE == 1
    dp_register(&ports, DP_NAME("a"), tripod, number);
#elif MISTAKE == 2
    dp_register(&ports, DP_NAME("a"), tripod, (void *)&chase);
#elif MISTAKE == 3
    dp_attach(&ports, DP_NAME("a"), tripod, &count);
#elif MISTAKE == 4
    dp_register(&ports, DP_NAME(text), tripod, &chase);
#elif MISTAKE == 5
    dp_lookup(&ports, DP_NAME("a"), tripod, &number);
#elif MISTAKE == 6
    dp_detach(&ports, &found);
#elif MISTAKE == 7
    view.data->fov = 1;
#endif
    return dp_register(&ports, dp_name_from(text), tripod, &chase) ||
           dp_register(&ports, DP_NO_NAME, int, number) ||
           dp_attach(&ports, DP_NAME("a"), tripod, &view) ||
           dp_attach(&ports, DP_NO_NAME, int, &count) ||
           dp_lookup(&ports, DP_NAME("a"), tripod, &found) || dp_detach(&ports, &view);
}
