/* The frozen download, in a shipped game whose types have changed since it was packed. */
#include <dataport/baked.h>

#include "test.h"

typedef struct weapon {
    float damage; /* it was an integer */
    uint8_t heat; /* new */
} weapon;

typedef struct vec {
    int32_t y, x; /* they were floats, in the other order */
} vec;

typedef struct score {
    char key[8];
    int16_t value;
} score;

typedef struct ship {
    const struct ship *wingman;
    uint8_t tonnes; /* it was `mass`; and `text` has gone */
    uint8_t hull;
    vec pos;
    score scores[2];
    uint8_t score_count;
    const weapon *guns[2];
    uint8_t gun_count;
} ship;

DP_DECLARE(ship);
// clang-format off
DP_ENUM_NAMES(hulls, DP_VALUE(0, "battleship"), DP_VALUE(1, "yacht"), DP_VALUE(2, "corvette"));
DP_STRUCT(weapon, DP_FIELD(weapon, damage), DP_FIELD(weapon, heat, DP_DEFAULT(9)));
DP_STRUCT(vec, DP_FIELD(vec, y, DP_FIXED(8)), DP_FIELD(vec, x, DP_FIXED(8)));
DP_STRUCT(ship,
    DP_FIELD(ship, wingman, DP_REFERENCE(ship)),
    DP_FIELD(ship, tonnes, DP_ALIASES("mass")),
    DP_FIELD(ship, hull, DP_ENUM(hulls)),
    DP_FIELD(ship, pos, DP_AS(vec)),
    DP_DICT(ship, scores, score_count, score),
    DP_LIST(ship, guns, gun_count, DP_REFERENCE(weapon)));
// clang-format on

static const weapon laser = {5, 0};
static ship dart;
static const ship dart_in_rom = {NULL, 10,       2, {512, 256}, {{"won", 3}, {"lost", 1}},
                                 2,    {&laser}, 1};
static const dp_baked_definition rows[] = {DP_BAKED_DEFINITION_V1("dart", ship, &dart),
                                           DP_BAKED_DEFINITION_V1("laser", weapon, &laser)};
static const uint16_t by_name[] = {0, 1};
static const DP_BAKED_ORIGINS_V1(origins) = {DP_BAKED_PATCHABLE_V1(&dart_in_rom, 0),
                                             DP_BAKED_IN_ROM_V1(0)};
DP_BAKED_PATCHABLE_PACK_V1(patchable, "base", 2, rows, by_name, origins);
DP_BAKED_PACK_V1(in_rom, "base", 2, rows, by_name);
DP_BAKED_PACK_V1(no_laser, "base", 1, rows, by_name);

DP_FAMILY(definitions, DP_POOLED(ship, 2), DP_POOLED(weapon, 2), DP_MACHINES(2));
static DP_MANAGER(ports, 8, 0);
static DP_LIBRARY(library, &ports, &definitions);

static uint8_t download[] = {
#include "tests/compatibility/data/download.cbor.inc"
};
static dp_source source = {.name = "download", .bytes = download, .size = sizeof download};
static char memory[sizeof(void *) * 900];
static dp_pack base, pack;
static dp_error error;

static dp_status mount_over(const dp_source *file, size_t room, const char *prefix)
{
    pack = dp_pack_over("download", memory, room);
    return dp_mount_download(&library, &pack, file, &(dp_download_options){.prefix = prefix},
                             &error);
}

static void assert_untouched(void)
{
    assert_false(dp_pack_is_mounted(&pack));
    assert_int_equal(dp_pack_usage(&pack).used, 0);
    assert_int_equal(dp_manager_usage(&ports).used, 2);
    assert_true(memcmp((const char *)&dart, (const char *)&dart_in_rom, sizeof dart) == 0);
}

static void assert_downloaded(const char *kite_name)
{
    const ship *kite = NULL;
    assert_ok(dp_library_find(&library, kite_name, ship, &kite));
    assert_true(kite && kite->tonnes == 15 && kite->hull == 0 && kite->wingman == &dart);
    assert_true(kite && kite->gun_count == 2 && kite->guns[0]->damage == 300 &&
                kite->guns[0]->heat == 9 && kite->guns[1] == &laser);
    assert_true(dart.tonnes == 15 && dart.pos.x == 64 && dart.pos.y == 512 && dart.wingman == kite);
    assert_true(dart.score_count == 2 && dart.scores[0].value == 3 && dart.scores[1].value == 7);
    assert_string_equal(dart.scores[1].key, "drawn");
}

static void unmount_both(void)
{
    assert_ok(dp_unmount(&library, &pack, &error));
    assert_untouched();
    assert_ok(dp_unmount(&library, &base, &error));
}

TEST(it_adds_and_changes_and_comes_off)
{
    DP_LINK(const ship) link = {0};
    const dp_machine *door = NULL;
    assert_ok(dp_mount_baked(&library, &base, &patchable, &error));
    assert_ok(dp_attach(&ports, DP_NAME("dart"), ship, &link));
    assert_ok(mount_over(&source, sizeof memory, "dlc/"));
    assert_true(dp_link_changed(&ports, &link));
    assert_ok(dp_detach(&ports, &link));
    assert_downloaded("dlc/kite");
    assert_ok(dp_library_find(&library, "dlc/door", dp_machine, &door));
    assert_true(door && door->state_count == 2);
    assert_status(dp_unmount(&library, &base, &error), DP_REFERENCED);
    unmount_both();
}

TEST(it_names_what_it_cannot_change_or_find)
{
    assert_ok(dp_mount_baked(&library, &base, &in_rom, &error));
    assert_status(mount_over(&source, sizeof memory, NULL), DP_READ_ONLY);
    assert_cause(error, "--patchable ship");
    assert_untouched();
    assert_ok(dp_unmount(&library, &base, &error));
    assert_ok(dp_mount_baked(&library, &base, &no_laser, &error));
    assert_status(mount_over(&source, sizeof memory, NULL), DP_NOT_FOUND);
    assert_cause(error, "\"laser\"");
    assert_path(error, "kite.guns[1]");
    assert_ok(dp_unmount(&library, &base, &error));
}

TEST(each_cut_and_each_flipped_bit_is_refused)
{
    assert_ok(dp_mount_baked(&library, &base, &patchable, &error));
    for (dp_source cut = source; cut.size-- > 0;)
        assert_status(mount_over(&cut, sizeof memory, NULL), DP_BAD_SYNTAX);
    for (size_t bit = 0; bit < 8 * sizeof download; bit += __STDC_HOSTED__ ? 1 : 7) {
        download[bit / 8] ^= (uint8_t)(1 << bit % 8);
        assert_true(mount_over(&source, sizeof memory, NULL) != DP_OK);
        download[bit / 8] ^= (uint8_t)(1 << bit % 8);
        assert_untouched();
    }
    assert_ok(dp_unmount(&library, &base, &error));
}

static bool read_until_told(void *reads_left, size_t offset, void *into, size_t count)
{
    memcpy(into, download + offset, count);
    return (*(size_t *)reads_left)-- != 0;
}

TEST(each_read_can_fail)
{
    assert_ok(dp_mount_baked(&library, &base, &patchable, &error));
    dp_status status = DP_IO_FAILED;
    for (size_t reads = 0; status == DP_IO_FAILED; reads++) {
        size_t reads_left = reads;
        assert_untouched();
        status = mount_over(
            &(dp_source){"download", NULL, sizeof download, read_until_told, &reads_left, 64},
            sizeof memory, NULL);
    }
    assert_ok(status);
    assert_downloaded("kite");
    unmount_both();
}

TEST(each_capacity_can_fail)
{
    assert_ok(dp_mount_baked(&library, &base, &patchable, &error));
    dp_status status = DP_FULL;
    for (size_t room = 0; status == DP_FULL; room += 8) {
        assert_untouched();
        status = mount_over(&source, room, NULL);
    }
    assert_ok(status);
    assert_downloaded("kite");
    assert_ok(dp_unmount(&library, &pack, &error));

    weapon *taken[2];
    assert_ok(dp_pool_allocate(&definitions, weapon, &taken[0]));
    assert_ok(dp_pool_allocate(&definitions, weapon, &taken[1]));
    assert_status(mount_over(&source, sizeof memory, NULL), DP_FULL);
    assert_cause(error, "pool of weapon");
    assert_untouched();
    assert_ok(dp_pool_free(&definitions, weapon, taken[0]));
    assert_ok(dp_pool_free(&definitions, weapon, taken[1]));

    static const char *const names[] = {"a", "b", "c", "d"};
    static vec others[4];
    for (size_t at = 0; at < 4; at++)
        assert_ok(dp_register(&ports, dp_name_borrowed(names[at]), vec, &others[at]));
    assert_status(mount_over(&source, sizeof memory, NULL), DP_FULL);
    for (size_t at = 0; at < 4; at++)
        assert_ok(dp_deregister(&ports, dp_name_borrowed(names[at]), vec));
    assert_untouched();
    assert_ok(mount_over(&source, sizeof memory, NULL));
    unmount_both();
}

RUN_TESTS(CASE(it_adds_and_changes_and_comes_off), CASE(it_names_what_it_cannot_change_or_find),
          CASE(each_cut_and_each_flipped_bit_is_refused), CASE(each_read_can_fail),
          CASE(each_capacity_can_fail))
