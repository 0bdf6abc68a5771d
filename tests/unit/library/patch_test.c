/* Directives, and patches to the definitions of an earlier pack. */
#include "../../../src/number/arithmetic.h"
#include "fixtures.h"

#define GUNS "{'laser':{'_type':'gun','damage':5},'dart':{'_type':'craft','scores':{'a':1}}}"

static const gun *gun_named(const char *name)
{
    const gun *found = NULL;
    assert_ok(dp_library_find(&library, name, gun, &found));
    return found;
}

TEST(a_patch_changes_an_earlier_pack_in_place_until_it_is_unmounted)
{
    DP_LINK(const gun) link = {0};
    assert_ok(mount(&base, GUNS));
    uint32_t before = state_digest();
    assert_status(
        mount(&extra, "{'laser':{'_patch':true,'damage':6},'dart':{'_patch':true,'x':1}}"),
        DP_UNKNOWN_KEY);
    assert_status(mount(&extra, "{'laser':{'_patch':true,'_type':'craft'}}"), DP_WRONG_TYPE);
    assert_status(mount(&extra, "{'laser':{'_patch':true,'_extends':'dart'}}"), DP_BAD_VALUE);
    assert_int_equal(state_digest(), before);

    assert_ok(dp_attach(&ports, DP_NAME("laser"), gun, &link));
    assert_ok(mount_files(&extra, "{'laser':{'_patch':true,'_add':{'damage':2}}}",
                          "{'laser':{'_patch':true,'_multiply':{'damage':2}},"
                          "'mine':{'_extends':'laser'},"
                          "'dart':{'_patch':true,'scores':{'b':2},'_append':{'guns':['mine']}}}",
                          NULL));
    assert_true(dp_link_changed(&ports, &link));
    assert_int_equal(link.data->damage, 14);
    assert_int_equal(gun_named("mine")->damage, 14);
    assert_contains(json_of("dart"), "'scores':{'a':1,'b':2},'guns':['mine']");
    assert_status(reload(&base, GUNS), DP_REFERENCED);
    assert_cause(error, "\"extra\" patches it");

    assert_ok(reload(&extra, "{'laser':{'_patch':true,'_add':{'damage':1}}}"));
    assert_true(dp_link_changed(&ports, &link));
    assert_int_equal(link.data->damage, 6);
    assert_contains(json_of("dart"), "'scores':{'a':1},'guns':[]");
    assert_ok(dp_unmount(&library, &extra, &error));
    assert_true(dp_link_changed(&ports, &link));
    assert_ok(dp_detach(&ports, &link));
    assert_int_equal(state_digest(), before);
    clear_library();
}

TEST(patches_come_off_in_reverse_order)
{
    static char bytes[200 * sizeof(void *)];
    dp_pack third = dp_pack_over("third", bytes, sizeof bytes);
    assert_ok(mount(&base, GUNS));
    assert_ok(mount(&extra, "{'laser':{'_patch':true,'_add':{'damage':1}}}"));
    assert_ok(mount(&third, "{'laser':{'_patch':true,'_multiply':{'damage':2}}}"));
    assert_int_equal(gun_named("laser")->damage, 12);
    assert_status(dp_unmount(&library, &extra, &error), DP_REFERENCED);
    assert_status(dp_unmount(&library, &base, &error), DP_REFERENCED);
    assert_ok(dp_unmount(&library, &third, &error));
    assert_int_equal(gun_named("laser")->damage, 6);

    assert_ok(mount(&third, "{'dart':{'_patch':true},'late':{'_type':'gun'}}"));
    assert_status(reload(&extra, "{'dart':{'_patch':true}}"), DP_REFERENCED);
    assert_status(reload(&extra, "{'late':{'_patch':true}}"), DP_REFERENCED);
    assert_status(dp_pack_add(&library, &base, "x", craft,
                              (&(craft){.guns = {gun_named("late")}, .gun_count = 1}), &error),
                  DP_CYCLE);
    assert_ok(dp_unmount(&library, &extra, &error));
    assert_int_equal(gun_named("laser")->damage, 5);
    clear_library();
}

TEST(a_patch_from_another_pack_refuses_a_parent_and_runs_the_hook)
{
    const pilot *ace = NULL;
    assert_ok(mount(&base, "{'hull':{'_type':'craft'},'dart':{'_extends':'hull'},"
                           "'ace':{'_type':'pilot','rank':1,'place':{'row':1}}}"));
    assert_status(mount(&extra, "{'hull':{'_patch':true}}"), DP_UNSUPPORTED);
    assert_cause(error, "the same pack, or make a download");
    assert_status(mount(&extra, "{'ace':{'_patch':true,'rank':13}}"), DP_BAD_VALUE);
    assert_status(mount(&extra, "{'ace':{'_patch':true,'_replace':{'place':{}}}}"), DP_MISSING);
    options.prefix = "mod/";
    assert_ok(mount(&extra, "{'ace':{'_patch':true,'rank':4}}"));
    assert_ok(dp_library_find(&library, "ace", pilot, &ace));
    assert_int_equal(ace->pay, 8);
    clear_library();
}

TEST(options_rename_directives_and_a_field_with_the_same_key_wins)
{
    options = (dp_mount_options){.add_key = "plus", .multiply_key = "damage", .optional_key = "if"};
    assert_ok(mount_files(&base, GUNS,
                          "{'laser':{'_patch':true,'damage':3,'plus':{'damage':1}},"
                          "'dart':{'_patch':true,'damage':{'scores':{'a':7}}},"
                          "'absent':{'_patch':true,'if':true}}",
                          NULL));
    assert_int_equal(gun_named("laser")->damage, 4);
    assert_contains(json_of("dart"), "'a':7");
    assert_status(mount(&extra, "{'laser':{'_patch':true,'_add':{}}}"), DP_UNKNOWN_KEY);
    clear_library();
}

static dp_decimal decimal(const char *text)
{
    dp_decimal number;
    assert_ok(dp_parse_decimal(dp_span_of(text), &number));
    return number;
}

TEST(arithmetic_is_exact_to_the_ends_of_64_bits)
{
    static const struct {
        uint64_t start, result;
        const char *operand;
        int fraction_bits; /* -1 to multiply */
        bool fits;
    } cases[] = {
        {UINT64_MAX, UINT64_MAX, "1.00000000000000000001", -1, true},
        {UINT64_MAX, 0, "1.00000000000000000003", -1, false},
        {UINT64_MAX, UINT64_C(1) << 63, "0.5", -1, true},
        {1, UINT64_MAX, "18446744073709551615", -1, true},
        {0, 0, "1e9999", -1, true},
        {UINT64_MAX, 0, "1e-9999", -1, true},
        {UINT64_MAX, 0, "0.5", 0, false},
        {UINT64_MAX, UINT64_MAX - 1, "-0.5", 0, true},
        {1, 6555, "0.1", 16, true},
        {1, (UINT64_C(1) << 63) + 1, "0.5", 64, true},
        {0, 0, "1", 64, false},
    };
    for (size_t at = 0; at < COUNT_OF(cases); at++) {
        dp_integer value = {cases[at].start, false};
        dp_decimal operand = decimal(cases[at].operand);
        int bits = cases[at].fraction_bits;
        assert_int_equal(bits < 0 ? dp_multiply_integer(&value, &operand)
                                  : dp_add_to_fixed(&value, (unsigned)bits, &operand),
                         cases[at].fits);
        assert_true(!cases[at].fits || value.magnitude == cases[at].result);
    }
    dp_decimal value = decimal("1.5e300"), operand = decimal("-2e-298");
    dp_integer whole;
    dp_multiply_decimal(&value, &operand);
    operand = decimal("299");
    dp_add_to_decimal(&value, &operand);
    assert_ok(dp_decimal_to_integer(&value, &whole));
    assert_true(whole.negative && whole.magnitude == 1);
}

RUN_TESTS(CASE(a_patch_changes_an_earlier_pack_in_place_until_it_is_unmounted),
          CASE(patches_come_off_in_reverse_order),
          CASE(a_patch_from_another_pack_refuses_a_parent_and_runs_the_hook),
          CASE(options_rename_directives_and_a_field_with_the_same_key_wins),
          CASE(arithmetic_is_exact_to_the_ends_of_64_bits))
