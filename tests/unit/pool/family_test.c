#include "../../support/test.h"

/* Hierarchies too many or too large to write out are built in RAM. */
#if __STDC_HOSTED__
#define TYPES (DP_FAMILY_LIMIT + 1)
#else
#define TYPES 24
#endif
#define FEW 24

static dp_type types[TYPES];
static dp_rank_ ranks[TYPES];
static dp_member_ members[TYPES];

static void make_type(size_t at, const dp_type *parent)
{
    ranks[at] = (dp_rank_){0};
    types[at] = (dp_type){.parent = parent, .rank = &ranks[at], .size = 4, .align_log2 = 2};
}

static bool descends(const dp_type *type, const dp_type *base)
{
    while (type && type != base)
        type = dp_type_parent(type);
    return type != NULL;
}

static void check_every_pair(void)
{
    for (const dp_type *type = types; type < types + FEW; type++) {
        assert_false(dp_type_is(type, int32_t));
        for (const dp_type *base = types; base < types + FEW; base++) {
            assert_int_equal(dp_type_is_a(type, base), descends(type, base));
            assert_int_equal(dp_type_is_(type, base), descends(type, base));
        }
    }
}

TEST(is_a_is_right_for_types_in_two_families_or_none)
{
    uint32_t seed = 4;
    for (int round = 0; round < 30; round++) {
        for (uint32_t at = 0; at < FEW; at++)
            make_type(at,
                      at > 0 && random_below(&seed, 5) ? &types[random_below(&seed, at)] : NULL);
        for (size_t at = 0; at < FEW; at++)
            members[at] = (dp_member_){.type = &types[random_below(&seed, FEW)]};
        dp_extent_ extent;
        for (size_t first = 0; first < FEW; first += 8) {
            dp_family family = {"random", members + first, members + first + 8, &extent};
            assert_ok(dp_family_init(&family));
            assert_ok(dp_family_init(&family));
            check_every_pair();
        }
        /* Those of the first family answer without a walk. */
        for (size_t at = 0; at < 8; at++)
            assert_true(members[at].type->rank->place);
    }
}

TEST(types_with_no_rank_are_walked)
{
    const dp_type unnamed = {0};
    make_type(0, NULL);
    members[0] = (dp_member_){.type = &types[0]};
    dp_family family = {"one", members, members + 1, &(dp_extent_){0}};
    assert_ok(dp_family_init(&family));
    assert_true(dp_type_is_a(&unnamed, &unnamed));
    assert_false(dp_type_is_a(&types[0], &unnamed));
    assert_false(dp_type_is_a(NULL, &types[0]));
    assert_false(dp_type_is(&unnamed, int8_t));
    assert_int_equal(dp_pool_usage(&family, &unnamed).capacity, 0);
}

/* A chain as deep as can be, then a tree as wide, each listed children first. */
TEST(a_family_may_have_65535_types)
{
    enum {
        COUNT = TYPES - 1
    };
    static struct dp_pool pools[TYPES];
    static uint32_t slots[TYPES][6];
    for (int is_chain = 0; is_chain < 2; is_chain++) {
        for (size_t at = 0; at < TYPES; at++) {
            make_type(at, at == 0 ? NULL : &types[is_chain ? at - 1 : 0]);
            pools[at] = (struct dp_pool){0};
            members[at] = (dp_member_){.type = &types[at < COUNT ? COUNT - 1 - at : at],
                                       .pool = &pools[at],
                                       .room = &slots[at][2],
                                       .stride = 12,
                                       .capacity = 1};
        }
        dp_family family = {"large", members, members + TYPES, &(dp_extent_){0}};
        if (TYPES > DP_FAMILY_LIMIT)
            assert_status(dp_family_init(&family), DP_FULL);
        family.end--;
        assert_ok(dp_family_init(&family));
        for (size_t at = 1; at < COUNT; at++) {
            void *made = NULL;
            assert_true(dp_type_is_a(&types[at], &types[0]));
            assert_int_equal(dp_type_is_a(&types[at], &types[at - 1]), is_chain || at == 1);
            assert_false(dp_type_is_a(&types[at - 1], &types[at]));
            assert_ok(dp_pool_allocate_any(&family, &types[at], &made));
            assert_ptr_equal(dp_pool_type_of(&family, made), &types[at]);
            assert_ptr_equal(dp_pool_resolve_(&family, types, dp_pool_handle(&family, made)), made);
        }
        void *root = NULL;
        assert_ok(dp_pool_allocate_any(&family, &types[0], &root));
        size_t freed = 0;
        for (dp_handle at = {0}; dp_pool_next_any(&family, &types[0], &at); freed++)
            assert_ok(dp_pool_free_handle(&family, at));
        assert_int_equal(freed, COUNT);
    }
}

DP_FAMILY(crowd, DP_POOLED(uint8_t, TYPES - 1));

TEST(a_pool_may_have_65535_instances)
{
    uint8_t *made = NULL;
    for (size_t count = 0; count < TYPES - 1; count++)
        assert_ok(dp_pool_allocate(&crowd, uint8_t, &made));
    assert_status(dp_pool_allocate(&crowd, uint8_t, &made), DP_FULL);
    size_t freed = 0;
    for (dp_handle at = {0}; (made = dp_pool_next(&crowd, uint8_t, &at)); freed++)
        assert_ok(dp_pool_free(&crowd, uint8_t, made));
    assert_int_equal(freed, TYPES - 1);
}

DP_OPEN_FAMILY(arsenal, DP_MEMBER(bool));

TEST(types_enlist_from_other_files)
{
    assert_int_equal(dp_family_count(&arsenal), 4);
    for (size_t at = 0; at < 4; at++) {
        const dp_type *type = dp_family_type(&arsenal, at);
        assert_ptr_equal(dp_family_find(&arsenal, dp_type_name(type)), type);
    }
    assert_null(dp_family_type(&arsenal, 4));
    assert_ok(dp_family_init(&arsenal));
    void *made = NULL;
    assert_ok(dp_pool_allocate_any(&arsenal, dp_family_find(&arsenal, "mine"), &made));
    assert_int_equal(*(uint8_t *)made, 9);
    assert_ok(dp_pool_allocate_any(&arsenal, dp_family_find(&arsenal, "rocket"), &made));
    assert_string_equal(dp_type_name(dp_pool_type_of(&arsenal, made)), "rocket");
}

RUN_TESTS(CASE(is_a_is_right_for_types_in_two_families_or_none),
          CASE(types_with_no_rank_are_walked), CASE(a_family_may_have_65535_types),
          CASE(a_pool_may_have_65535_instances), CASE(types_enlist_from_other_files))
