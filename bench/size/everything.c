/* Everything that runs on a board. It mounts text, plays, and uses a console with every command;
 * the link also keeps each other call that a public header declares. */
#include "game.h"
#include "profile.h"

#include <dataport/console.h>

DP_FAMILY(definitions, DP_POOLED(hull, 6), DP_MACHINES(2));
DP_MANAGER(ports, 16, 0);
DP_LIBRARY(library, &ports, &definitions);
DP_PACK(pack, 4096);
DP_CONSOLE(console, 80, 1024, DP_ALL_COMMANDS);

static const char json[] = {
#include "bench/size/pack.json.inc"
};
static const char xml[] = "<pack><hull _name='auricom' thrust='45' drag='0.5'/></pack>";
static const char session[] = "set auricom drag 0.125\nget auricom\ntweaks\nlist\nmemory\n";

static bool drop(void *context, const char *bytes, size_t count)
{
    (void)context;
    (void)bytes;
    (void)count;
    return true;
}

bool profile_run(void)
{
    static const dp_source files[] = {{.name = "pack.json", .bytes = json, .size = sizeof json},
                                      {.name = "more.xml", .bytes = xml, .size = sizeof xml - 1}};
    static const dp_console_options options = {.library = &library};
    static dp_error error;
    const hull *auricom;
    if (dp_mount(&library, &pack, files, 2, NULL, &error) != DP_OK || !game_play(&ports) ||
        dp_lookup(&ports, DP_NAME("auricom"), hull, &auricom) != DP_OK)
        return false;
    dp_console_start(&console, &ports, (dp_sink){drop, NULL}, &options);
    dp_console_feed(&console, session, sizeof session - 1);
    const union {
        float real;
        uint32_t bits;
    } drag = {auricom->drag};
    return !DP_CONFIG_TWEAKS || drag.bits == 0x3e000000;
}
