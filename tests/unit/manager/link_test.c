#include "fixtures.h"

static tripod chase, cockpit;

TEST(a_live_link_switches_or_keeps_its_target)
{
    DP_MANAGER(ports, 2, 0);
    tripod_link view = {0};
    assert_ok(dp_register(&ports, DP_NAME("chase"), tripod, &chase));
    assert_ok(dp_register(&ports, DP_NAME("cockpit"), tripod, &cockpit));
    assert_ok(dp_attach(&ports, DP_NAME("chase"), tripod, &view));
    assert_status(dp_attach(&ports, DP_NAME("drone"), tripod, &view), DP_NOT_FOUND);
    assert_ptr_equal(view.data, &chase);
    assert_status(dp_deregister(&ports, DP_NAME("chase"), tripod), DP_REFERENCED);
    assert_ok(dp_attach(&ports, DP_NAME("cockpit"), tripod, &view));
    assert_ok(dp_attach(&ports, DP_NAME("cockpit"), tripod, &view));
    assert_int_equal(dp_object_links(&ports, &cockpit), 1);
    assert_ok(dp_deregister(&ports, DP_NAME("chase"), tripod));
    assert_ok(dp_detach(&ports, &view));
    assert_null(view.data);
    assert_status(dp_detach(&ports, &view), DP_NOT_ATTACHED);
    assert_status(dp_link_poll(&ports, &view), DP_NOT_ATTACHED);
}

TEST(a_base_link_finds_a_derived_object)
{
    DP_MANAGER(ports, 2, 0);
    static weapon gun;
    DP_LINK(part) base = {0};
    DP_LINK(engine) sibling = {0};
    tripod_link unrelated = {0};
    assert_ok(dp_register(&ports, DP_NAME("gun"), weapon, &gun));
    assert_null(dp_link_property(&ports, part, &base).type);
    assert_ok(dp_attach(&ports, DP_NAME("gun"), part, &base));
    assert_ptr_equal(dp_link_property(&ports, part, &base).type, DP_TYPE(weapon));
    assert_false(dp_link_property(&ports, part, &base).read_only);
    assert_status(dp_attach(&ports, DP_NAME("gun"), engine, &sibling), DP_WRONG_TYPE);
    assert_status(dp_attach(&ports, DP_NAME("gun"), tripod, &unrelated), DP_WRONG_TYPE);
}

TEST(a_constant_refuses_a_writable_link)
{
    DP_MANAGER(ports, 1, 0);
    static const int laps = 3;
    DP_LINK(int) writable = {0};
    DP_LINK(const int) constant = {0};
    int *pointer = NULL;
    assert_ok(dp_register(&ports, DP_NAME("laps"), int, &laps));
    assert_status(dp_attach(&ports, DP_NAME("laps"), int, &writable), DP_READ_ONLY);
    assert_status(dp_lookup(&ports, DP_NAME("laps"), int, &pointer), DP_READ_ONLY);
    assert_true(!writable.data && !pointer);
    assert_ok(dp_attach(&ports, DP_NAME("laps"), int, &constant));
    assert_ptr_equal(constant.data, &laps);
    assert_true(dp_link_property(&ports, int, &constant).read_only);
}

TEST(another_manager_refuses_a_live_link)
{
    DP_MANAGER(ports, 1, 0);
    DP_MANAGER(others, 1, 0);
    tripod_link view = {0};
    assert_ok(dp_register(&ports, DP_NAME("a"), tripod, &chase));
    assert_ok(dp_register(&others, DP_NAME("a"), tripod, &cockpit));
    assert_ok(dp_attach(&ports, DP_NAME("a"), tripod, &view));
    assert_status(dp_attach(&others, DP_NAME("a"), tripod, &view), DP_WRONG_OWNER);
    assert_status(dp_detach(&others, &view), DP_WRONG_OWNER);
    assert_status(dp_link_poll(&others, &view), DP_WRONG_OWNER);
    assert_ok(dp_detach(&ports, &view));
    assert_ok(dp_attach(&others, DP_NAME("a"), tripod, &view));
}

TEST(a_stale_link_stays_stale_however_often_its_slot_is_reused)
{
    DP_MANAGER(ports, 1, 0);
    tripod_link old = {0}, fresh = {0};
    assert_ok(dp_register(&ports, DP_NAME("a"), tripod, &chase));
    assert_ok(dp_attach(&ports, DP_NAME("a"), tripod, &old));
    for (uint32_t round = 0; round < 70000; round++) {
        assert_false(dp_deregister_forced(&ports, DP_NAME("a"), tripod));
        assert_false(dp_register(&ports, DP_NAME("a"), tripod, &chase));
        assert_false(dp_attach(&ports, DP_NAME("a"), tripod, &fresh));
        assert_int_equal(dp_link_poll(&ports, &old), DP_STALE);
    }
    assert_ok(dp_detach(&ports, &old));
    assert_int_equal(dp_object_links(&ports, &chase), 1);
}

TEST(the_count_of_links_cannot_wrap)
{
    DP_MANAGER(ports, 1, 0);
    tripod_link last = {0}, extra = {0};
    assert_ok(dp_register(&ports, DP_NAME("a"), tripod, &chase));
    for (uint32_t count = 0; count < 65535; count++) {
        last.data = NULL;
        assert_false(dp_attach(&ports, DP_NAME("a"), tripod, &last));
    }
    assert_status(dp_attach(&ports, DP_NAME("a"), tripod, &extra), DP_FULL);
    assert_int_equal(dp_object_links(&ports, &chase), 65535);
    assert_ok(dp_detach(&ports, &last));
    assert_ok(dp_attach(&ports, DP_NAME("a"), tripod, &extra));
}

TEST(each_link_sees_a_change_once)
{
    DP_MANAGER(ports, 1, 0);
    tripod_link first = {0}, second = {0};
    assert_status(dp_object_mark_changed(&ports, &chase), DP_NOT_FOUND);
    assert_ok(dp_register(&ports, DP_NAME("a"), tripod, &chase));
    assert_ok(dp_attach(&ports, DP_NAME("a"), tripod, &first));
    assert_ok(dp_attach(&ports, DP_NAME("a"), tripod, &second));
    assert_false(dp_link_changed(&ports, &first));
    for (uint32_t count = 0; count < 65536; count++)
        dp_object_mark_changed(&ports, &chase);
    assert_true(dp_link_changed(&ports, &first));
    assert_false(dp_link_changed(&ports, &first));
    assert_true(dp_link_changed(&ports, &second));
}

TEST(holders_follow_links_that_move)
{
    DP_MANAGER(ports, 2, 0);
    DP_MANAGER(others, 1, 0);
    DP_HOLDERS(holders, 1);
    tripod_link view = {0}, unrecorded = {0};
    dp_holder holder = {0};
    assert_false(dp_manager_next_holder(&ports, &holder));
    assert_ok(dp_manager_track(&ports, &holders));
    assert_status(dp_manager_track(&others, &holders), DP_WRONG_OWNER);
    assert_ok(dp_register(&ports, DP_NAME("a"), tripod, &chase));
    assert_ok(dp_attach(&ports, DP_NAME("a"), tripod, &view));
    assert_ok(dp_attach(&ports, DP_NAME("a"), tripod, &unrecorded));
    tripod_link moved = view;
    memset(&view, 0xff, sizeof view);

#if DP_CONFIG_HOLDERS
    assert_true(dp_manager_next_holder(&ports, &holder));
    assert_contains(holder.site, "link_test.c:");
    assert_string_equal(holder.dataport.name, "a");
#endif
    assert_false(dp_manager_next_holder(&ports, &holder));
    assert_ok(dp_deregister_forced(&ports, DP_NAME("a"), tripod));
    assert_false(dp_manager_next_holder(&ports, &(dp_holder){0}));
    assert_ok(dp_detach(&ports, &moved));
    assert_int_equal(dp_manager_holder_usage(&ports).used, 0);
}

TEST(a_switched_link_has_one_holder_and_a_copied_one_cannot_take_counts_below_zero)
{
    DP_MANAGER(ports, 2, 0);
    DP_HOLDERS(holders, 2);
    tripod_link view = {0};
    assert_ok(dp_manager_track(&ports, &holders));
    assert_ok(dp_register(&ports, DP_NAME("a"), tripod, &chase));
    assert_ok(dp_register(&ports, DP_NAME("b"), tripod, &cockpit));
    assert_ok(dp_attach(&ports, DP_NAME("a"), tripod, &view));
    assert_ok(dp_attach(&ports, DP_NAME("b"), tripod, &view));
    assert_int_equal(dp_manager_holder_usage(&ports).used, DP_CONFIG_HOLDERS);

    tripod_link copy = view;
    assert_ok(dp_detach(&ports, &view));
    assert_false(dp_link_changed(&ports, &view));
    assert_ok(dp_detach(&ports, &copy));
    assert_int_equal(dp_object_links(&ports, &cockpit), 0);
    assert_int_equal(dp_manager_holder_usage(&ports).used, 0);
}

RUN_TESTS(CASE(a_live_link_switches_or_keeps_its_target), CASE(a_base_link_finds_a_derived_object),
          CASE(a_constant_refuses_a_writable_link), CASE(another_manager_refuses_a_live_link),
          CASE(a_stale_link_stays_stale_however_often_its_slot_is_reused),
          CASE(the_count_of_links_cannot_wrap), CASE(each_link_sees_a_change_once),
          CASE(holders_follow_links_that_move),
          CASE(a_switched_link_has_one_holder_and_a_copied_one_cannot_take_counts_below_zero))
