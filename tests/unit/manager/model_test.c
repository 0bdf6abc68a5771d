/* Random calls on a small manager, each checked against a model that is only arrays. */
#include "fixtures.h"

enum {
    NAMES = 40,
    LINKS = 12,
    CAPACITY = 24,
    STEPS = 100000
};

static DP_MANAGER(ports, CAPACITY, CAPACITY);
static tripod objects[NAMES];
static tripod_link links[LINKS];

enum {
    DETACHED = -1,
    STALE = -2
};
static bool is_registered[NAMES];
static int target_of[LINKS];
static size_t registered;

static size_t links_to(int name)
{
    size_t count = 0;
    for (int link = 0; link < LINKS; link++)
        count += target_of[link] == name;
    return count;
}

static dp_status model_register(int name)
{
    if (is_registered[name])
        return DP_NAME_CLASH;
    if (registered == CAPACITY)
        return DP_FULL;
    is_registered[name] = true;
    registered++;
    return DP_OK;
}

static dp_status model_deregister(int name, bool forced)
{
    if (!is_registered[name])
        return DP_NOT_FOUND;
    if (links_to(name) > 0 && !forced)
        return DP_REFERENCED;
    for (int link = 0; link < LINKS; link++)
        if (target_of[link] == name)
            target_of[link] = STALE;
    is_registered[name] = false;
    registered--;
    return DP_OK;
}

static void step(uint32_t action, int name, int link)
{
    char text[48];
    dp_name key = dp_name_from(name_for((uint32_t)name, text));
    if (action < 5) {
        assert_int_equal(dp_register(&ports, key, tripod, &objects[name]), model_register(name));
    } else if (action == 5) {
        assert_int_equal(dp_deregister(&ports, key, tripod), model_deregister(name, false));
    } else if (action == 6) {
        assert_int_equal(dp_deregister_forced(&ports, key, tripod), model_deregister(name, true));
    } else if (action == 7) {
        assert_int_equal(dp_object_deregister(&ports, &objects[name]),
                         model_deregister(name, false));
    } else if (action == 8) {
        assert_int_equal(dp_detach(&ports, &links[link]),
                         target_of[link] == DETACHED ? DP_NOT_ATTACHED : DP_OK);
        target_of[link] = DETACHED;
    } else {
        assert_int_equal(dp_attach(&ports, key, tripod, &links[link]),
                         is_registered[name] ? DP_OK : DP_NOT_FOUND);
        if (is_registered[name])
            target_of[link] = name;
    }
}

TEST(the_manager_matches_the_model)
{
    uint32_t seed = 2024;
    for (int link = 0; link < LINKS; link++)
        target_of[link] = DETACHED;
    for (uint32_t count = 0; count < STEPS; count++) {
        int name = (int)random_below(&seed, NAMES);
        int link = (int)random_below(&seed, LINKS);
        step(random_below(&seed, 12), name, link);

        int target = target_of[link];
        assert_int_equal(dp_link_poll(&ports, &links[link]), target == STALE      ? DP_STALE
                                                             : target == DETACHED ? DP_NOT_ATTACHED
                                                                                  : DP_OK);
        assert_true(target < 0 || links[link].data == &objects[target]);
        assert_int_equal(dp_object_links(&ports, &objects[name]), links_to(name));
        assert_int_equal(dp_manager_usage(&ports).used, registered);
    }
    assert_int_equal(dp_manager_usage(&ports).peak, CAPACITY);
}

TEST(a_full_table_survives_long_churn)
{
    DP_MANAGER(churned, CAPACITY, CAPACITY);
    char text[48];
    for (uint32_t number = 0; number < STEPS; number++) {
        if (number >= CAPACITY)
            assert_false(
                dp_deregister(&churned, dp_name_from(name_for(number - CAPACITY, text)), tripod));
        assert_false(dp_register(&churned, dp_name_from(name_for(number, text)), tripod,
                                 &objects[number % NAMES]));
    }
    assert_int_equal(dp_manager_name_usage(&churned).used, CAPACITY);
}

RUN_TESTS(CASE(the_manager_matches_the_model), CASE(a_full_table_survives_long_churn))
