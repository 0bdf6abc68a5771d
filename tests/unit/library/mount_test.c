#include "test.h"

typedef struct {
    int32_t reach;
    uint8_t hull, roles;
    bool homing;
    const char *sound;
} gun;

// clang-format off
DP_ENUM_NAMES(names, DP_VALUE(1, "light"), DP_VALUE(2, "very heavy"));
DP_STRUCT(gun,
    DP_FIELD(gun, reach, DP_FIXED(16), DP_RANGE(-2, 2), DP_DEFAULT(1)),
    DP_FIELD(gun, hull, DP_ENUM(names)),
    DP_FIELD(gun, roles, DP_FLAGS(names)),
    DP_FIELD(gun, homing),
    DP_FIELD(gun, sound));
// clang-format on

DP_FAMILY(guns, DP_POOLED(gun, 2));
static DP_MANAGER(ports, 4, 0);
static DP_LIBRARY(library, &ports, &guns);
static DP_PACK(pack, 2048);
static dp_error error;

static dp_status mount(const char *text)
{
    dp_source file = dp_source_from_text("guns.json", text);
    return dp_mount(&library, &pack, &file, 1, &(dp_mount_options){.default_type = DP_TYPE(gun)},
                    &error);
}

TEST(a_bad_pack_names_its_fault_and_publishes_nothing)
{
    assert_status(mount("{\"a\": {},\n \"b\": {\"reach\": 2.5}}"), DP_OUT_OF_RANGE);
    assert_true(error.line == 2 && error.column == 17);
    assert_path(error, "b.reach");
    assert_status(mount("{\"a\": {}, \"b\": {}, \"c\": {}}"), DP_FULL);
    assert_cause(error, "gun");
    assert_status(mount("{\"a\": {}, \"a\": {}}"), DP_NAME_CLASH);
    assert_int_equal(dp_manager_usage(&ports).used, 0);
}

TEST(a_pack_is_published_read_only)
{
    assert_ok(mount(
        "{\"laser\": {\"reach\": -1.25, \"hull\": \"very heavy\", \"homing\": 1,"
        " \"roles\": [\"light\", \"very heavy\"], \"sound\": \"z\\u00e4p\", \"_type\": \"gun\"},"
        " \"plain\": {}}"));
    DP_LINK(const gun) link = {0};
    assert_ok(dp_attach(&ports, DP_NAME("laser"), gun, &link));
    assert_int_equal(link.data->reach, -81920);
    assert_true(link.data->hull == 2 && link.data->roles == 3 && link.data->homing);
    assert_string_equal(link.data->sound, "z\xc3\xa4p");
    assert_ok(dp_attach(&ports, DP_NAME("plain"), gun, &link));
    assert_int_equal(link.data->reach, 65536);

    gun *writable;
    assert_status(dp_lookup(&ports, DP_NAME("laser"), gun, &writable), DP_READ_ONLY);
    assert_status(dp_deregister_forced(&ports, DP_NAME("laser"), gun), DP_WRONG_OWNER);
}

RUN_TESTS(CASE(a_bad_pack_names_its_fault_and_publishes_nothing),
          CASE(a_pack_is_published_read_only))
