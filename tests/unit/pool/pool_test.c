#include "../../support/test.h"

typedef struct {
    uint16_t mass;
} part;
typedef struct {
    part base;
    int32_t reach;
    char sound[8];
} weapon;
typedef struct {
    weapon base;
    uint8_t heat;
} laser;
typedef struct {
    part base;
    uint8_t charge;
} shield;
typedef struct {
    _Alignas(64) uint8_t line[3];
} cached;
typedef struct {
    char letters[3];
} odd;
typedef struct {
    part base;
} stranger;

// clang-format off
DP_STRUCT(part, DP_FIELD(part, mass, DP_DEFAULT(7)));
DP_DERIVED(weapon, part, base,
    DP_FIELD(weapon, reach, DP_RANGE(10, 90)),
    DP_FIELD(weapon, sound, DP_DEFAULT("zap")));
DP_DERIVED(laser, weapon, base, DP_TYPE_NAME("beam laser"), DP_FIELD(laser, heat));
DP_DERIVED(shield, part, base, DP_FIELD(shield, charge, DP_DEFAULT(3)));
DP_DERIVED(stranger, part, base);
DP_OPAQUE(cached);
DP_OPAQUE(odd);
// clang-format on

static void raise_shield(void *instance);
static void drop_shield(void *instance);

#define PARTS \
    DP_ABSTRACT(part), DP_POOLED(weapon, 4), DP_POOLED(laser, 3), \
        DP_POOLED(shield, 2, .create = raise_shield, .destroy = drop_shield), \
        DP_POOLED(cached, 3), DP_POOLED(odd, 3), DP_POOLED(int32_t, 1)

/* Every test runs on both: one is never initialised, and they share their types. */
DP_FAMILY(ranked, PARTS);
DP_FAMILY(plain, PARTS);
DP_FAMILY(single, DP_POOLED(odd, 1));

static const dp_family *parts;
static int shields_up;
static dp_status second_free;
static dp_status allocation_in_hook;

static void raise_shield(void *instance)
{
    shield *self = instance;
    assert_ptr_equal(dp_pool_type_of(parts, self), DP_TYPE(shield));
    shields_up += self->charge;
}

static void drop_shield(void *instance)
{
    shield *self = instance;
    shield *another = NULL;
    shields_up -= self->charge;
    second_free = dp_pool_free(parts, shield, self);
    if (allocation_in_hook == DP_MISSING)
        allocation_in_hook = dp_pool_allocate(parts, shield, &another);
}

static size_t free_all(const dp_type *type)
{
    size_t count = 0;
    for (dp_handle at = {0}; dp_pool_next_any(parts, type, &at); count++)
        assert_ok(dp_pool_free_handle(parts, at));
    return count;
}

#define ON_BOTH(name) \
    static void name##_here(void); \
    TEST(name) \
    { \
        assert_ok(dp_family_init(&ranked)); \
        for (int round = 0; round < 2; round++) { \
            parts = round == 0 ? &ranked : &plain; \
            name##_here(); \
            free_all(NULL); \
        } \
    } \
    static void name##_here(void)

ON_BOTH(every_instance_starts_with_its_defaults)
{
    for (int round = 0; round < 3; round++) {
        laser *made = NULL;
        assert_ok(dp_pool_allocate(parts, laser, &made));
        assert_int_equal(made->base.base.mass, 7);
        assert_int_equal(made->base.reach, 10);
        assert_string_equal(made->base.sound, "zap");
        assert_int_equal(made->heat, 0);
        memset(made, 0x5a, sizeof *made);
        assert_ok(dp_pool_free(parts, laser, made));
    }
    int32_t *number = NULL;
    assert_ok(dp_pool_allocate(parts, int32_t, &number));
    assert_int_equal(*number, 0);
}

ON_BOTH(a_full_pool_refuses_and_keeps_its_peak)
{
    weapon *made[5] = {0};
    for (size_t at = 0; at < 4; at++)
        assert_ok(dp_pool_allocate(parts, weapon, &made[at]));
    assert_status(dp_pool_allocate(parts, weapon, &made[4]), DP_FULL);
    assert_null(made[4]);
    assert_ok(dp_pool_free(parts, weapon, made[1]));
    dp_usage usage = dp_pool_usage(parts, DP_TYPE(weapon));
    assert_true(usage.used == 3 && usage.peak == 4 && usage.capacity == 4);
    assert_ok(dp_pool_allocate(parts, weapon, &made[4]));
    assert_ptr_equal(made[4], made[1]);
    assert_int_equal(dp_pool_usage(parts, DP_TYPE(part)).capacity, 0);
    assert_int_equal(dp_pool_usage(parts, DP_TYPE(stranger)).capacity, 0);
}

ON_BOTH(only_concrete_members_are_allocated)
{
    part *made = NULL;
    stranger *unlisted = NULL;
    void *any = NULL;
    assert_status(dp_pool_allocate(parts, part, &made), DP_WRONG_TYPE);
    assert_status(dp_pool_allocate(parts, stranger, &unlisted), DP_NOT_FOUND);
    assert_status(dp_pool_allocate_named(parts, "part", part, &made), DP_WRONG_TYPE);
    assert_status(dp_pool_allocate_named(parts, "odd", part, &made), DP_WRONG_TYPE);
    assert_status(dp_pool_allocate_named(parts, "laser", part, &made), DP_NOT_FOUND);
    assert_status(dp_pool_allocate_named(parts, NULL, part, &made), DP_NOT_FOUND);
    assert_status(dp_pool_allocate_any(parts, NULL, &any), DP_NOT_FOUND);
    assert_null(made);
    assert_ok(dp_pool_allocate_named(parts, "beam laser", part, &made));
    assert_ptr_equal(dp_pool_type_of(parts, made), DP_TYPE(laser));
    assert_ok(dp_pool_allocate_any(parts, DP_TYPE(odd), &any));
    assert_ok(dp_pool_free_any(parts, any));
}

ON_BOTH(an_instance_is_known_through_any_base)
{
    laser *made = NULL;
    assert_ok(dp_pool_allocate(parts, laser, &made));
    part *base = &made->base.base;
    const part *constant = base;
    assert_ptr_equal(dp_pool_cast(parts, laser, base), made);
    assert_ptr_equal(dp_pool_cast(parts, weapon, constant), made);
    assert_true(_Generic(dp_pool_cast(parts, weapon, constant), const weapon * : 1, default : 0));
    assert_null(dp_pool_cast(parts, shield, base));
    assert_null(dp_pool_cast(parts, stranger, base));
    dp_property view = dp_pool_property(parts, base);
    assert_true(view.type == DP_TYPE(laser) && view.data == made && !view.read_only);
    assert_ok(dp_pool_free(parts, weapon, &made->base));
    assert_null(dp_pool_cast(parts, part, base));
    assert_null(dp_pool_property(parts, base).data);
    assert_int_equal(dp_pool_usage(parts, DP_TYPE(laser)).used, 0);
}

ON_BOTH(double_frees_and_foreign_pointers_are_refused)
{
    static weapon outsider;
    weapon local;
    weapon *made = NULL;
    weapon *other = NULL;
    const dp_family *elsewhere = parts == &plain ? &ranked : &plain;
    assert_ok(dp_pool_allocate(elsewhere, weapon, &other));
    assert_ok(dp_pool_allocate(parts, weapon, &made));
    weapon *const foreign[] = {NULL, &outsider, &local, other};
    for (size_t at = 0; at < COUNT_OF(foreign); at++) {
        assert_status(dp_pool_free(parts, weapon, foreign[at]), DP_WRONG_OWNER);
        assert_null(dp_pool_type_of(parts, foreign[at]));
        assert_null(dp_pool_resolve(parts, part, dp_pool_handle(parts, foreign[at])));
    }
    /* Data that looks like a tag must not make an inner address pass for an instance. */
    for (int fill = 0; fill < 2; fill++) {
        uint16_t forged[sizeof *made / 2];
        for (size_t at = 0; at < COUNT_OF(forged); at++)
            forged[at] = fill ? dp_pool_handle(parts, made).slot_ : 0;
        memcpy(made, forged, sizeof forged);
        for (size_t offset = 1; offset < sizeof *made; offset++)
            assert_int_not_equal(dp_pool_free_any(parts, (char *)made + offset), DP_OK);
        assert_int_not_equal(dp_pool_free(parts, weapon, (weapon *)(void *)made->sound), DP_OK);
    }
    assert_ok(dp_pool_free(parts, weapon, made));
    assert_status(dp_pool_free(parts, weapon, made), DP_STALE);
    assert_status(dp_pool_free(parts, part, &made->base), DP_STALE);
    assert_int_equal(dp_pool_usage(parts, DP_TYPE(weapon)).used, 0);
    assert_ok(dp_pool_free(elsewhere, weapon, other));
}

ON_BOTH(a_handle_goes_stale_even_if_its_slot_is_reused)
{
    weapon *made = NULL;
    weapon *again = NULL;
    assert_ok(dp_pool_allocate(parts, weapon, &made));
    dp_handle handle = dp_pool_handle(parts, made);
    assert_ptr_equal(dp_pool_resolve(parts, part, handle), made);
    assert_null(dp_pool_resolve(parts, laser, handle));
    assert_ok(dp_pool_free_handle(parts, handle));
    assert_null(dp_pool_resolve(parts, weapon, handle));
    assert_ok(dp_pool_allocate(parts, weapon, &again));
    assert_ptr_equal(again, made);
    const dp_handle bad[] = {handle, {0}, {0, 1, 1}, {0, 2, 0}, {0, 2, 5}, {0, 8, 1}};
    for (size_t at = 0; at < COUNT_OF(bad); at++) {
        assert_null(dp_pool_resolve(parts, part, bad[at]));
        assert_status(dp_pool_free_handle(parts, bad[at]), DP_STALE);
    }
    assert_int_equal(dp_pool_usage(parts, DP_TYPE(weapon)).used, 1);
}

TEST(a_slot_retires_when_its_generations_run_out)
{
    odd *made = NULL;
    assert_ok(dp_pool_allocate(&single, odd, &made));
    dp_handle first = dp_pool_handle(&single, made);
    dp_tag_of_(made)->generation = UINT32_MAX - 1;
    assert_ok(dp_pool_free(&single, odd, made));
    assert_ok(dp_pool_allocate(&single, odd, &made));
    dp_handle last = dp_pool_handle(&single, made);
    assert_ok(dp_pool_free(&single, odd, made));
    assert_status(dp_pool_free(&single, odd, made), DP_STALE);
    assert_status(dp_pool_allocate(&single, odd, &made), DP_FULL);
    assert_null(dp_pool_resolve(&single, odd, first));
    assert_null(dp_pool_resolve(&single, odd, last));
    assert_int_equal(dp_pool_usage(&single, DP_TYPE(odd)).used, 1);
}

ON_BOTH(hooks_run_once_and_may_use_the_pool)
{
    for (int round = 0; round < 2; round++) {
        shield *made[2] = {0};
        assert_ok(dp_pool_allocate(parts, shield, &made[0]));
        assert_ok(dp_pool_allocate(parts, shield, &made[1]));
        assert_int_equal(shields_up, 6);
        allocation_in_hook = DP_MISSING;
        assert_ok(dp_pool_free(parts, part, &made[0]->base));
        assert_status(second_free, DP_STALE);
        assert_status(allocation_in_hook, DP_FULL);
        assert_ok(dp_pool_free(parts, shield, made[1]));
        assert_int_equal(shields_up, 0);
    }
}

ON_BOTH(iteration_covers_descendants_and_survives_freeing)
{
    static const char *const types[] = {"weapon", "beam laser", "shield", "weapon", "beam laser"};
    part *made[5] = {0};
    for (size_t at = 0; at < 5; at++) {
        assert_ok(dp_pool_allocate_named(parts, types[at], part, &made[at]));
        made[at]->mass = (uint16_t)(1u << at);
    }
    unsigned seen = 0;
    dp_handle at = {0};
    for (weapon *each; (each = dp_pool_next(parts, weapon, &at));)
        seen += each->base.mass;
    assert_int_equal(seen, 1 + 2 + 8 + 16);
    assert_null(dp_pool_next(parts, weapon, &at));

    /* Each weapon frees itself and the other of its type, whichever comes first. */
    size_t visits = 0;
    at = (dp_handle){0};
    for (weapon *each; (each = dp_pool_next(parts, weapon, &at)); visits++) {
        size_t first = dp_pool_cast(parts, laser, each) ? 1 : 0;
        assert_ok(dp_pool_free(parts, part, made[first]));
        assert_ok(dp_pool_free(parts, part, made[first + 3]));
    }
    assert_int_equal(visits, 2);
    assert_int_equal(free_all(DP_TYPE(part)), 1);
}

ON_BOTH(alignment_is_honoured_and_neighbours_are_apart)
{
    cached *wide[3] = {0};
    odd *narrow[3] = {0};
    for (size_t at = 0; at < 3; at++) {
        assert_ok(dp_pool_allocate(parts, cached, &wide[at]));
        assert_ok(dp_pool_allocate(parts, odd, &narrow[at]));
        assert_int_equal((uintptr_t)wide[at] % 64, 0);
        memset(wide[at], 0xff, sizeof(cached));
        memset(narrow[at], 0xff, sizeof(odd));
    }
    for (size_t at = 0; at < 3; at++) {
        assert_ok(dp_pool_free(parts, cached, wide[at]));
        assert_ok(dp_pool_free(parts, odd, narrow[at]));
    }
}

RUN_TESTS(CASE(every_instance_starts_with_its_defaults),
          CASE(a_full_pool_refuses_and_keeps_its_peak), CASE(only_concrete_members_are_allocated),
          CASE(an_instance_is_known_through_any_base),
          CASE(double_frees_and_foreign_pointers_are_refused),
          CASE(a_handle_goes_stale_even_if_its_slot_is_reused),
          CASE(a_slot_retires_when_its_generations_run_out),
          CASE(hooks_run_once_and_may_use_the_pool),
          CASE(iteration_covers_descendants_and_survives_freeing),
          CASE(alignment_is_honoured_and_neighbours_are_apart))
