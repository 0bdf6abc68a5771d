/* What each setting promises, whichever way it is set. The variants run this both ways. */
#include "test.h"

#include <dataport/reader.h>

typedef struct lamp {
    int32_t watts;
    float glow;
} lamp;

DP_STRUCT(lamp, DP_FIELD(lamp, watts, DP_RANGE(0, 100), DP_DOC("power")), DP_FIELD(lamp, glow));

static DP_ARENA(scratch, 2048);

static dp_status read_lamp(lamp *into, const char *text, dp_error *error)
{
    dp_source file = dp_source_from_text("lamp", text);
    return dp_read(DP_PROPERTY(lamp, into), &file, &scratch, NULL, error);
}

TEST(floats_are_read_and_written_or_refused)
{
    dp_status expected = DP_CONFIG_FLOATS ? DP_OK : DP_UNSUPPORTED;
    lamp desk = {0};
    char text[40];
    assert_ok(read_lamp(&desk, "{\"watts\": 4e1}", NULL));
    assert_int_equal(desk.watts, 40);
    assert_status(read_lamp(&desk, "{\"glow\": 0.5}", NULL), expected);
    assert_true(desk.glow == (DP_CONFIG_FLOATS ? 0.5f : 0.0f));
    assert_status(dp_write_json(DP_PROPERTY(lamp, &desk), text, sizeof text, NULL, NULL, NULL),
                  expected);
}

TEST(xml_is_recognised_or_refused)
{
    lamp desk = {0};
    assert_status(read_lamp(&desk, "<lamp watts='7'/>", NULL),
                  DP_CONFIG_XML ? DP_OK : DP_UNSUPPORTED);
    assert_int_equal(desk.watts, DP_CONFIG_XML ? 7 : 0);
}

TEST(an_error_always_has_its_status_and_position)
{
    lamp desk = {0};
    dp_error error;
    assert_status(read_lamp(&desk, "{\n                   \"watts\": 101}", &error),
                  DP_OUT_OF_RANGE);
    assert_int_equal(error.line, 2);
    assert_int_equal(error.column, 29);
    assert_path(error, "watts");
}

TEST(nesting_stops_at_the_set_depth)
{
    static char text[2 * (DP_CONFIG_MAX_DEPTH + 1)];
    for (size_t depth = DP_CONFIG_MAX_DEPTH; depth <= DP_CONFIG_MAX_DEPTH + 1; depth++) {
        memset(text, '[', depth);
        memset(text + depth, ']', depth);
        dp_source file = {.bytes = text, .size = 2 * depth};
        assert_status(dp_read_syntax(&file, &scratch, NULL, NULL),
                      depth > DP_CONFIG_MAX_DEPTH ? DP_TOO_DEEP : DP_OK);
    }
}

TEST(doc_text_is_kept_or_left_out)
{
    const dp_field_notes_ *notes = DP_TYPE(lamp)->as.object.fields[0].notes;
    assert_int_equal(notes && notes->doc, DP_CONFIG_DOCS);
}

DP_FAMILY(lamps, DP_POOLED(lamp, 1));
static DP_MANAGER(ports, 1, 0);
static DP_LIBRARY(library, &ports, &lamps);
static DP_PACK(pack, 2048);
static DP_HOLDERS(holders, 1);
static DP_CONSOLE(console, 32, 512, dp_set_commands);

static bool count_bytes(void *context, const char *bytes, size_t count)
{
    (void)bytes;
    *(size_t *)context += count;
    return true;
}

TEST(holders_and_tweaks_follow_their_switches)
{
    dp_source file = dp_source_from_text("pack", "{\"desk\": {\"_type\": \"lamp\", \"watts\": 1}}");
    DP_LINK(const lamp) desk = {0};
    dp_holder holder = {0};
    assert_ok(dp_mount(&library, &pack, &file, 1, NULL, NULL));
    assert_ok(dp_manager_track(&ports, &holders));
    assert_ok(dp_attach(&ports, DP_NAME("desk"), lamp, &desk));
    assert_int_equal(dp_manager_next_holder(&ports, &holder), DP_CONFIG_HOLDERS);

    static const char line[] = "set desk watts 2\n";
    static size_t printed;
    dp_console_start(&console, &ports, (dp_sink){count_bytes, &printed},
                     &(dp_console_options){.library = &library});
    dp_console_feed(&console, line, sizeof line - 1);
    assert_int_equal(desk.data->watts, DP_CONFIG_TWEAKS ? 2 : 1);
    assert_int_equal(printed == 0, DP_CONFIG_TWEAKS);
}

RUN_TESTS(CASE(floats_are_read_and_written_or_refused), CASE(xml_is_recognised_or_refused),
          CASE(an_error_always_has_its_status_and_position), CASE(nesting_stops_at_the_set_depth),
          CASE(doc_text_is_kept_or_left_out), CASE(holders_and_tweaks_follow_their_switches))
