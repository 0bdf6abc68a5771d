/* As limits.c, for the least that each setting and capacity may be. */
#ifndef MISTAKE
#define MISTAKE 0
#endif
#define PAST(number) (MISTAKE == (number))

#if PAST(1)
#define DP_CONFIG_NAME_MAX 0
#else
#define DP_CONFIG_NAME_MAX 1
#endif
#if PAST(2)
#define DP_CONFIG_MAX_DEPTH 1
#else
#define DP_CONFIG_MAX_DEPTH 2
#endif

#include <dataport/dataport.h>

DP_MANAGER(ports, 1 - PAST(3), 0);
DP_HOLDERS(holders, 1 - PAST(4));
DP_FAMILY(crowd, DP_POOLED(bool, 1 - PAST(5)));
DP_MACHINE_INSTANCE(1 - PAST(6)) mind;
DP_CONSOLE(console, 8 - PAST(7), 0, dp_get_commands);
