/* A game for the inspector's tests: every kind and shape, 2,000 definitions, and awkward text. */
#include <dataport/dataport.h>
#include <stdio.h>

#include "../sample/item_type.h"
#include "board.h"

#define CROWD 2000

typedef struct {
    DP_VARIANT(part) cargo;
    uint8_t odd;
    char pin[8];
    float broken;
} crate;

DP_FAMILY(zoo, DP_ABSTRACT(part), DP_POOLED(weapon, CROWD + 2), DP_POOLED(ship, 2),
          DP_POOLED(item, 2));

// clang-format off
DP_STRUCT(crate,
    DP_FIELD(crate, cargo, DP_POLYMORPHIC(part, zoo)),
    DP_FIELD(crate, odd, DP_KEY("a \"b\".<i>"), DP_DOC("<img src=x onerror=alert(1)>"), DP_UNIT("<u>")),
    DP_FIELD(crate, pin, DP_SECRET, DP_DEFAULT("hunter2")),
    DP_FIELD(crate, broken));
// clang-format on

static DP_MANAGER(ports, CROWD + 16, 0);
static DP_LIBRARY(library, &ports, &zoo);
static DP_PACK(few, 8192);
static DP_PACK(crowd, 1 << 20);
static DP_CONSOLE(console, 64, 16384, DP_ALL_COMMANDS, dp_remote_commands);

static bool mount(dp_pack *pack, const char *text)
{
    dp_source file = dp_source_from_text("zoo.json", text);
    dp_error error;
    if (dp_mount(&library, pack, &file, 1, NULL, &error) == DP_OK)
        return true;
    dp_error_print(&error, board_sink());
    return false;
}

int main(void)
{
    static char text[CROWD * 64] = "{";
    static sample everything;
    static crate box;
    for (size_t index = 0, length = 1; index < CROWD; index++)
        length += (size_t)snprintf(text + length, sizeof text - length,
                                   "\"arms/%zu/gun%04zu\":{\"_type\":\"weapon\",\"damage\":%zu}%c",
                                   index / 500, index, index % 1000, index + 1 < CROWD ? ',' : '}');
    dp_property_reset(DP_PROPERTY(sample, &everything), NULL);
    dp_property_reset(DP_PROPERTY(crate, &box), NULL);
    box.broken = __builtin_nanf("");
    dp_register(&ports, DP_NAME("all"), sample, &everything);
    dp_register(&ports, DP_NAME("<b>x</b> \"y\"\nquit @1=0"), crate, &box);
    if (!mount(&few, "{\"rope\": {\"_type\": \"item\"}, \"dart\": {\"_type\": \"ship\"},"
                     " \"laser\": {\"_type\": \"weapon\"}}") ||
        !mount(&crowd, text))
        return 1;

    dp_console_options options = {.library = &library, .is_terminal = true};
    dp_console_start(&console, &ports, board_sink(), &options);
    for (int input; (input = board_read()) != BOARD_END_OF_INPUT;)
        if (input >= 0 && !dp_console_feed(&console, &(char){(char)input}, 1))
            break;
    return 0;
}
