/* Reads JSON or XML into a type that has every shape. What loads must come back from each format.
 */
#include <dataport/facts.h>
#include <dataport/save.h>

#include "../unit/shapes/gear.c" // NOLINT(bugprone-suspicious-include): only this fuzzer has it
#include "harness.h"
#include "property/value.h"

static DP_ARENA(shapes_arena, 64 * 1024);
static const dp_read_options afresh = {.from_defaults = true};

static void require_return(const gear *value, const dp_format *format)
{
    fuzz_text text = {0};
    dp_status status =
        dp_write_as(format, DP_PROPERTY(gear, value), fuzz_sink(&text), NULL, &fuzz_error);
    /* XML cannot carry every character. */
    REQUIRE(status == DP_OK || (format == &dp_xml && status == DP_BAD_VALUE) ||
            status == DP_TOO_DEEP);
    if (status == DP_OK) {
        gear again = {0};
        dp_source source = {.name = "written", .bytes = text.bytes, .size = text.length};
        status = dp_read_as((const dp_format *const[]){format, NULL}, DP_PROPERTY(gear, &again),
                            &source, &shapes_arena, &afresh, &fuzz_error);
        REQUIRE(status == DP_FULL ||
                (status == DP_OK && dp_values_equal(DP_TYPE(gear), value, &again, 0)));
    }
    free(text.bytes);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    dp_arena_clear(&shapes_arena);
    gear value = {0}, streamed = {0};
    dp_source memory = {.name = "input", .bytes = bytes, .size = size};
    dp_source callback = fuzz_through_callback(&memory, size % 23 + 1);
    dp_status status =
        dp_read(DP_PROPERTY(gear, &value), &memory, &shapes_arena, &afresh, &fuzz_error);
    dp_status other =
        dp_read(DP_PROPERTY(gear, &streamed), &callback, &shapes_arena, &afresh, NULL);
    REQUIRE(status == other || status == DP_FULL || other == DP_FULL);
    if (status != DP_OK || other != DP_OK)
        return 0;
    REQUIRE(dp_values_equal(DP_TYPE(gear), &value, &streamed, 0));
    REQUIRE(dp_property_check(DP_PROPERTY(gear, &value), &fuzz_error) == DP_OK);
    require_return(&value, &dp_json);
    require_return(&value, &dp_xml);
    require_return(&value, &dp_cbor);
    return 0;
}
