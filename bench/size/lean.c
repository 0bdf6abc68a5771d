/* The lean console on a terminal: `list`, and `get` and `set` of scalars and strings. */
#include "profile.h"

typedef struct pump {
    int32_t speed;
    float gain;
    uint8_t mode;
    char label[12];
} pump;

DP_ENUM_NAMES(modes, DP_VALUE(0, "off"), DP_VALUE(1, "on"));
DP_STRUCT(pump, DP_FIELD(pump, speed, DP_RANGE(0, 3000)), DP_FIELD(pump, gain),
          DP_FIELD(pump, mode, DP_ENUM(modes)), DP_FIELD(pump, label));

DP_MANAGER(ports, 4, 0);
DP_LAYERED_CONSOLE(console, 64, 96, DP_NO_EDITOR, dp_lean_commands);

static const char session[] = "list\rset pump speed 900\rset pump gain 0.1\rset pump mode on\r"
                              "set pump speed 3001\rset pump label north\rget pump\r";

static bool drop(void *context, const char *bytes, size_t count)
{
    (void)context;
    (void)bytes;
    (void)count;
    return true;
}

bool profile_run(void)
{
    static const dp_console_options options = {.is_terminal = true};
    static pump live;
    dp_register(&ports, DP_NAME("pump"), pump, &live);
    dp_console_start(&console, &ports, (dp_sink){drop, NULL}, &options);
    dp_console_feed(&console, session, sizeof session - 1);
    return live.speed == 900 && live.mode == 1 && live.label[0] == 'n';
}
