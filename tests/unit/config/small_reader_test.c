/* What DP_CONFIG_FULL_READER keeps and leaves out. The variants run this both ways. */
#include "test.h"

#define EXTRA (DP_CONFIG_FULL_READER ? DP_OK : DP_UNSUPPORTED)

typedef struct stock {
    char key[4];
    uint8_t value;
} stock;

typedef struct shop {
    const char *sign;
    uint8_t hours[2];
    uint8_t day;
    uint8_t days;
    stock shelf[2];
    uint8_t shelf_count;
} shop;

DP_ENUM_NAMES(days, DP_VALUE(1, "mon"), DP_VALUE(2, "tue"));
DP_STRUCT(shop, DP_FIELD(shop, sign), DP_ARRAY(shop, hours), DP_FIELD(shop, day, DP_ENUM(days)),
          DP_FIELD(shop, days, DP_FLAGS(days)), DP_DICT(shop, shelf, shelf_count, stock));

static DP_ARENA(arena, 2048);
static shop corner;
static dp_error error;

static dp_status read_shop(dp_source file)
{
    return dp_read_json(DP_PROPERTY(shop, &corner), &file, &arena, NULL, &error);
}

static bool read_braces(void *context, size_t offset, void *into, size_t count)
{
    (void)context;
    memcpy(into, &"{}"[offset], count);
    return true;
}

TEST(the_plain_kinds_are_always_read)
{
    assert_ok(read_shop(dp_source_from_text(
        "shop",
        "\xef\xbb\xbf{\"Sign\": \"caf\\u00e9\", \"hours\": [9, 17,], \"day\": \"TUE\"} //")));
    assert_string_equal(corner.sign, "café");
    assert_int_equal(corner.hours[1], 17);
    assert_int_equal(corner.day, 2);
    assert_status(read_shop(dp_source_from_text("shop", "\xef\xbb\xbf{\"x\": 1}")), DP_UNKNOWN_KEY);
    assert_int_equal(error.column, 2);
}

TEST(the_rest_is_read_or_refused)
{
    assert_status(read_shop(dp_source_from_text("shop", "{\"days\": [\"mon\"]}")), EXTRA);
    assert_status(read_shop(dp_source_from_text("shop", "{\"shelf\": {\"tea\": 1}}")), EXTRA);
    assert_int_equal(corner.days + corner.shelf_count, 2 * DP_CONFIG_FULL_READER);
    assert_status(read_shop((dp_source){.bytes = "{\0}\0", .size = 4}), EXTRA);
    assert_status(read_shop((dp_source){.read = read_braces, .size = 2}), EXTRA);
}

RUN_TESTS(CASE(the_plain_kinds_are_always_read), CASE(the_rest_is_read_or_refused))
