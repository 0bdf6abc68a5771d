/* The compile-time limits of docs/limits.md. Everything here is at its upper limit, and each
 * mistake takes one thing one step past it. */
#ifdef MISTAKE
#define LAST_ROW 65534
#else
/* clang-tidy, which chooses no mistake, takes minutes over an initialiser of that many rows. */
#define MISTAKE 0
#define LAST_ROW 0
#endif
#define PAST(number) (MISTAKE == (number))

#if PAST(1)
#define DP_CONFIG_NAME_MAX 1001
#else
#define DP_CONFIG_NAME_MAX 1000
#endif
#if PAST(2)
#define DP_CONFIG_MAX_DEPTH 256
#else
#define DP_CONFIG_MAX_DEPTH 255
#endif

#include <dataport/dataport.h>

DP_MANAGER(ports, 65535 + PAST(3), 65535 + PAST(4));
DP_HOLDERS(holders, 65535 + PAST(5));
DP_FAMILY(crowd, DP_POOLED(bool, 65535 + PAST(6)));
DP_FAMILY(kinds, [LAST_ROW + PAST(7)] = DP_MEMBER(bool));
DP_ENTRY_TABLE(systems, 65535 + PAST(8));
DP_MACHINE(maze, "a", DP_STATES([LAST_ROW + PAST(9)] = {.name = "a"}),
           DP_TRANSITIONS([LAST_ROW + PAST(10)] = {.from = "a"}));
static const char *const events[65535 + PAST(11)];
DP_BEHAVIOUR(walking, bool, void, events, 64);
DP_MACHINE_INSTANCE(255 + PAST(12)) mind;

#if PAST(13)
DP_CONSOLE(console, 8, 0, DP_ALL_COMMANDS, DP_ALL_COMMANDS, DP_ALL_COMMANDS, DP_ALL_COMMANDS,
           dp_get_commands);
#else
DP_CONSOLE(console, 8, 0, DP_ALL_COMMANDS, DP_ALL_COMMANDS, DP_ALL_COMMANDS, DP_ALL_COMMANDS);
#endif

#define FIVE(text) text text text text text
#if PAST(14)
#define KEY FIVE(FIVE("0123456789")) "123456"
#else
#define KEY FIVE(FIVE("0123456789")) "12345"
#endif

#define FOUR_OPTIONS DP_REQUIRED, DP_NOT_SAVED, DP_NOT_EDITABLE, DP_XML_TEXT
#if PAST(15)
#define OPTIONS FOUR_OPTIONS, FOUR_OPTIONS, FOUR_OPTIONS, DP_KEY(KEY), DP_REQUIRED
#else
#define OPTIONS FOUR_OPTIONS, FOUR_OPTIONS, FOUR_OPTIONS, DP_KEY(KEY)
#endif

typedef struct {
    bool is_on;
    uint32_t colour;
    uint64_t share;
    bool cells[255 + PAST(16)];
    uint8_t cell_count;
    bool marks[127 + PAST(17)];
    int8_t mark_count;
} thing;

void get_colour(const uint32_t *colour, char *text);
bool set_colour(uint32_t *colour, const char *text);

// clang-format off
DP_TEXT_ACCESSOR(colour_name, uint32_t, 64 + PAST(18), get_colour, set_colour);
DP_STRUCT(thing,
    DP_FIELD(thing, is_on, OPTIONS),
    DP_FIELD(thing, colour, DP_THROUGH(colour_name)),
    DP_FIELD(thing, share, DP_FIXED(64 + PAST(19))),
    DP_LIST(thing, cells, cell_count),
    DP_LIST(thing, marks, mark_count));
// clang-format on
