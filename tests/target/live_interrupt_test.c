/* A timer interrupt reads a value while the main loop changes it in every way that there is. */
#include <dataport/settings.h>

#include "../support/test.h"
#include "board.h"

/* No two values that are used have a byte in common, so any mixture shows. */
#define USUAL 0x11111111
#define RAISED 0x22222222
#define REFUSED 0x44444444

typedef struct drive {
    uint32_t low;
    uint32_t beats; /* the interrupt's own */
    uint32_t high;
    uint16_t half;
    uint32_t alone;
} drive;

/* Too large to be reset in one piece. */
typedef struct table {
    uint32_t first;
    char unused[300];
    uint16_t cells[130];
} table;

static const char *check_drive(const void *value)
{
    const drive *checked = value;
    return checked->low == checked->high ? NULL : "they differ";
}

DP_STRUCT(drive, DP_FIELD(drive, low, DP_DEFAULT(USUAL)), DP_FIELD(drive, high, DP_DEFAULT(USUAL)),
          DP_FIELD(drive, beats, DP_NOT_EDITABLE, DP_NOT_SAVED),
          DP_FIELD(drive, half, DP_DEFAULT(0x1111)),
          DP_FIELD(drive, alone, DP_DEFAULT(USUAL), DP_RANGE(1, RAISED)),
          DP_CHECK_FIELDS(check_drive));
DP_STRUCT(table, DP_FIELD(table, first, DP_DEFAULT(USUAL)),
          DP_ARRAY(table, cells, DP_DEFAULT(0x1111)));

static DP_MANAGER(ports, 2, 0);
static DP_ARENA(scratch, 800);
static DP_LAYERED_CONSOLE(lean, 80, 256, DP_NO_EDITOR, dp_lean_commands, dp_tuning_commands,
                          dp_settings_commands);
static DP_LAYERED_CONSOLE(full, 80, 768, DP_NO_EDITOR, dp_set_commands, dp_tuning_commands,
                          dp_settings_commands);
static drive live;
static table large;
static volatile uint32_t interrupts, torn, apart, raised;
static uint32_t gap_seed = 1, errors;

static bool is_whole(uint32_t value)
{
    return value == USUAL || value == RAISED;
}

static void interrupt(void)
{
    torn += !is_whole(live.low) || !is_whole(live.high) || !is_whole(live.alone) ||
            !is_whole(live.half * 0x10001u) || !is_whole(large.first) ||
            !is_whole(large.cells[129] * 0x10001u);
    apart += live.low != live.high;
    raised += live.low == RAISED;
    live.beats++;
    interrupts++;
    board_timer_start(interrupt, 1 + random_below(&gap_seed, 120));
}

static void start_racing(void)
{
    (void)dp_property_reset(DP_PROPERTY(drive, &live), NULL);
    (void)dp_property_reset(DP_PROPERTY(table, &large), NULL);
    interrupts = torn = apart = raised = errors = 0;
    board_timer_start(interrupt, 60);
}

static bool count_errors(void *context, const char *bytes, size_t count)
{
    (void)context;
    errors += count > 0 && bytes[count - 1] == '\n';
    return true;
}

static char memory[512];

static bool read_memory(void *context, size_t offset, void *into, size_t count)
{
    return memcpy(into, (char *)context + offset, count);
}

static bool program_memory(void *context, size_t offset, const void *bytes, size_t count)
{
    return memcpy((char *)context + offset, bytes, count);
}

#define TYPE(console, text) dp_console_feed(console, text, sizeof text - 1)

static void race_console(dp_console *console)
{
    static const dp_device device = {read_memory, program_memory, .context = memory,
                                     .size = sizeof memory};
    static dp_store store;
    static const dp_console_settings settings = {.store = &store};
    assert_ok(dp_store_open(&store, &device, &scratch, NULL));
    (void)dp_register(&ports, DP_NAME("d"), drive, &live);
    dp_console_start(console, &ports, (dp_sink){count_errors, NULL},
                     &(dp_console_options){.settings = &settings});
    start_racing();
    for (int round = 0; round < 4; round++) {
        TYPE(console, "set d alone 0x22222222\nset d half 0x2222\n"
                      "begin\nset d low 0x22222222\nset d high 0x22222222\ncommit\n"
                      "set d alone 0x44444444\nset d low 0x44444444\n");
        if (round == 0)
            TYPE(console, "save\n");
        TYPE(console, "defaults d\nload\ndefaults d\n");
        if (console == &full)
            TYPE(console, "set d . {\"low\":0x22222222,\"high\":0x22222222}\n"
                          "set d . {\"half\":0x4444,\"low\":1}\ndefaults d\n");
    }
    board_timer_stop();
    assert_int_equal(errors, console == &full ? 12 : 8);
    assert_int_equal(torn + apart, 0);
    assert_int_equal(live.beats, interrupts);
    assert_in_range(raised, 100, interrupts - 100);
}

TEST(an_interrupt_sees_only_what_the_console_accepted)
{
    race_console(&lean);
    race_console(&full);
}

TEST(an_interrupt_sees_whole_values_through_properties_reads_and_resets)
{
    dp_property all = DP_PROPERTY(drive, &live);
    dp_source text = dp_source_from_text("text", "{\"alone\": 572662306, \"half\": 8738}");
    start_racing();
    for (int round = 0; round < 12; round++) {
        errors += dp_property_set_int(dp_property_by_key(all, "alone"), RAISED, NULL) != DP_OK;
        errors += dp_property_set_int(dp_property_by_key(all, "alone"), REFUSED, NULL) == DP_OK;
        errors += dp_property_set_int(dp_property_by_key(all, "half"), 0x2222, NULL) != DP_OK;
        errors += dp_property_reset(all, NULL) != DP_OK;
        errors += dp_read_json(all, &text, &scratch, NULL, NULL) != DP_OK;
        errors += dp_property_reset(dp_property_by_key(all, "alone"), NULL) != DP_OK;
        large.first = RAISED;
        large.cells[129] = 0x2222;
        large.unused[299] = 1;
        errors += round % 4 == 3 && dp_property_reset(DP_PROPERTY(table, &large), NULL) != DP_OK;
    }
    board_timer_stop();
    assert_int_equal(errors + torn, 0);
    assert_true(large.first == USUAL && large.cells[129] == 0x1111 && large.unused[299] == 0);
    assert_true(interrupts > 1000);
}

RUN_TESTS(CASE(an_interrupt_sees_only_what_the_console_accepted),
          CASE(an_interrupt_sees_whole_values_through_properties_reads_and_resets))
