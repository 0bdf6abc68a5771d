/* A baked pack that is larger than its manager. */
#include <dataport/baked.h>
#include <dataport/dataport.h>

#include "test.h"

typedef struct ware {
    int16_t price;
    const struct ware *better;
} ware;

typedef struct shelf {
    int16_t width;
} shelf;

DP_DECLARE(ware);
DP_STRUCT(ware, DP_FIELD(ware, price), DP_FIELD(ware, better, DP_REFERENCE(ware)));
DP_STRUCT(shelf, DP_FIELD(shelf, width));

enum {
    WARES = 5,
    ROOM = 3,
    HANDS = 4
};

static const char *const names[WARES] = {"sword", "axe", "swords", "bow", "sw"};
static const ware wares[WARES + 1] = {{10, NULL}, {11, NULL}, {12, NULL}, {13, NULL}, {14, NULL}};
static const dp_baked_definition rows[] = {DP_BAKED_DEFINITION_V1("sword", ware, &wares[0]),
                                           DP_BAKED_DEFINITION_V1("axe", ware, &wares[1]),
                                           DP_BAKED_DEFINITION_V1("swords", ware, &wares[2]),
                                           DP_BAKED_DEFINITION_V1("bow", ware, &wares[3]),
                                           DP_BAKED_DEFINITION_V1("sw", ware, &wares[4]),
                                           DP_BAKED_ABSTRACT_V1("idea", ware, &wares[5], "")};
static const uint16_t by_name[] = {1, 3, 5, 4, 0, 2};
DP_BAKED_PACK_V1(shop, "shop", WARES + 1, rows, by_name);

DP_FAMILY(goods, DP_POOLED(ware, 2));
static DP_MANAGER(ports, ROOM, 0);
static DP_LIBRARY(library, &ports, &goods);
static DP_PACK(mod, 256 * sizeof(void *));
static dp_pack base, again;

static void finish(void)
{
    assert_ok(dp_unmount(&library, &base, NULL));
    assert_int_equal(dp_manager_usage(&ports).used, 0);
}

TEST(definitions_are_found_with_no_dataport)
{
    const ware *found = NULL;
    ware *writable = NULL;
    const shelf *other = NULL;
    assert_ok(dp_mount_on_demand(&library, &base, &shop, NULL));
    for (size_t at = 0; at < WARES; at++) {
        assert_ok(dp_lookup(&ports, dp_name_from(names[at]), ware, &found));
        assert_ptr_equal(found, &wares[at]);
        assert_string_equal(dp_library_name_of(&library, found), names[at]);
    }
    assert_int_equal(dp_lookup(&ports, DP_NAME("idea"), ware, &found), DP_NOT_FOUND);
    assert_int_equal(dp_lookup(&ports, DP_NAME("swo"), ware, &found), DP_NOT_FOUND);
    assert_int_equal(dp_lookup(&ports, DP_NAME("axe"), shelf, &other), DP_WRONG_TYPE);
    assert_int_equal(dp_lookup(&ports, DP_NAME("axe"), ware, &writable), DP_READ_ONLY);

    assert_int_equal(dp_manager_usage(&ports).used, 0);
    finish();
    assert_int_equal(dp_lookup(&ports, DP_NAME("axe"), ware, &found), DP_NOT_FOUND);
}

TEST(its_names_are_taken_both_ways)
{
    static ware mine;
    static shelf unrelated;
    assert_ok(dp_register(&ports, DP_NAME("bow"), ware, &mine));
    assert_int_equal(dp_mount_on_demand(&library, &base, &shop, NULL), DP_NAME_CLASH);
    assert_ok(dp_object_deregister(&ports, &mine));

    assert_ok(dp_mount_on_demand(&library, &base, &shop, NULL));
    assert_int_equal(dp_register(&ports, DP_NAME("bow"), ware, &mine), DP_NAME_CLASH);
    assert_int_equal(dp_mount_on_demand(&library, &again, &shop, NULL), DP_NAME_CLASH);
    assert_int_equal(dp_mount_baked(&library, &again, &shop, NULL), DP_NAME_CLASH);
    assert_int_equal(dp_pack_add(&library, &mod, "bow", ware, &mine, NULL), DP_NAME_CLASH);

    DP_LINK(const ware) link = {0};
    assert_ok(dp_register(&ports, DP_NAME("bow"), shelf, &unrelated));
    assert_ok(dp_attach(&ports, DP_NAME("bow"), ware, &link));
    assert_ok(dp_detach(&ports, &link));
    assert_ok(dp_object_deregister(&ports, &unrelated));
    finish();
}

TEST(other_packs_extend_and_refer_to_it)
{
    dp_source file =
        dp_source_from_text("mod.json", "{\"club\":{\"_extends\":\"axe\",\"better\":\"sword\"}}");
    const ware *club = NULL;
    assert_ok(dp_mount_on_demand(&library, &base, &shop, NULL));
    assert_ok(dp_mount(&library, &mod, &file, 1, NULL, NULL));
    assert_ok(dp_library_find(&library, "club", ware, &club));
    assert_int_equal(club->price, 11);
    assert_ptr_equal(club->better, &wares[0]);
    assert_int_equal(dp_unmount(&library, &base, NULL), DP_REFERENCED);
    assert_ok(dp_unmount(&library, &mod, NULL));
    finish();
}

TEST(a_waiting_link_is_bound_by_the_mount)
{
    DP_LINK(const ware) link = {0};
    dp_waiter waiter;
    assert_ok(dp_attach_or_wait(&ports, DP_NAME("axe"), ware, &link, &waiter));
    assert_ok(dp_mount_on_demand(&library, &base, &shop, NULL));
    assert_ptr_equal(link.data, &wares[1]);
    assert_int_equal(dp_unmount(&library, &base, NULL), DP_REFERENCED);
    assert_ok(dp_detach(&ports, &link));
    finish();
}

TEST(a_definition_has_a_dataport_while_it_has_links)
{
    DP_LINK(const ware) links[HANDS] = {{0}};
    size_t counts[WARES] = {0}, used = 0;
    uint32_t seed = 5;
    assert_ok(dp_mount_on_demand(&library, &base, &shop, NULL));
    for (int step = 0; step < 1000 + HANDS; step++) {
        size_t hand = step < 1000 ? random_below(&seed, HANDS) : (size_t)step - 1000;
        size_t wanted = step < 1000 ? random_below(&seed, WARES + 2) : WARES;
        const ware *old = links[hand].data;
        if (wanted >= WARES) {
            assert_int_equal(dp_detach(&ports, &links[hand]), old ? DP_OK : DP_NOT_ATTACHED);
        } else {
            bool fits = counts[wanted] > 0 || used < ROOM;
            assert_int_equal(dp_attach(&ports, dp_name_from(names[wanted]), ware, &links[hand]),
                             fits ? DP_OK : DP_FULL);
            assert_ptr_equal(links[hand].data, fits ? &wares[wanted] : old);
            if (!fits)
                continue;
            assert_ok(dp_link_poll(&ports, &links[hand]));
            used += counts[wanted]++ == 0;
        }
        if (old)
            used -= --counts[old - wares] == 0;
        assert_int_equal(dp_manager_usage(&ports).used, used);
        size_t listed = 0;
        for (dp_dataport each = {0}; dp_manager_next(&ports, NULL, NULL, &each); listed++)
            assert_int_equal(each.links, counts[(const ware *)each.object - wares]);
        assert_int_equal(listed, WARES);
    }
    finish();
}

RUN_TESTS(CASE(definitions_are_found_with_no_dataport), CASE(its_names_are_taken_both_ways),
          CASE(other_packs_extend_and_refer_to_it), CASE(a_waiting_link_is_bound_by_the_mount),
          CASE(a_definition_has_a_dataport_while_it_has_links))
