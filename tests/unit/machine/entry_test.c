#include "fixtures.h"

static pilot first;
static pilot second;
DP_ENTRY_TABLE(systems, 4);

static int gain(pilot *self, const frame *now)
{
    log_word("", self == &first ? "first" : "second");
    return self->work += now->step;
}

static void rest(pilot *self)
{
    self->work = 0;
}

static void meddle(pilot *self);

DP_ENTRY_FUNCTION(gain, pilot, frame);
DP_ENTRY_FUNCTION(rest, pilot, void);
DP_ENTRY_FUNCTION(meddle, pilot, void);

static const dp_entry gain_first = DP_ENTRY(gain, &first);
static const dp_entry gain_second = DP_ENTRY(gain, &second);
static const dp_entry rest_first = DP_ENTRY(rest, &first);
static const dp_entry meddler = DP_ENTRY(meddle, &first);
static const frame one = {1};
static const frame ten = {10};

static const dp_entry *to_remove;
static const dp_entry *to_add;

static void meddle(pilot *self)
{
    (void)self;
    log_word("", "meddle");
    assert_status(dp_entry_table_run(&systems), DP_REFERENCED);
    assert_ok(dp_entry_table_remove(&systems, to_remove));
    if (to_add)
        assert_ok(dp_entry_table_add(&systems, to_add, frame, &one));
}

static void empty_the_table(void)
{
    dp_entry_table_remove(&systems, &gain_first);
    dp_entry_table_remove(&systems, &gain_second);
    dp_entry_table_remove(&systems, &meddler);
    take_log();
}

TEST(a_call_checks_its_packet)
{
    const slow_frame slow = {{100}};
    int wrong = 5;
    assert_ok(dp_entry_call(&gain_first, frame, &one));
    assert_ok(dp_entry_call(&gain_first, slow_frame, &slow));
    assert_status(dp_entry_call(&gain_first, int, &wrong), DP_WRONG_TYPE);
    assert_status(dp_entry_call(&gain_first, void, NULL), DP_WRONG_TYPE);
    assert_status(dp_entry_call(&working, frame, &one), DP_MISSING);
    assert_status(dp_entry_call(&(dp_entry){0}, frame, &one), DP_MISSING);
    assert_int_equal(first.work, 101);
    assert_ok(dp_entry_call(&rest_first, void, NULL));
    assert_ok(dp_entry_call(&rest_first, frame, &one));
    assert_int_equal(first.work, 0);
    assert_ptr_equal(dp_entry_object_type(&gain_first), DP_TYPE(pilot));
    assert_ptr_equal(dp_entry_packet_type(&gain_first), DP_TYPE(frame));
}

TEST(a_table_gives_each_row_its_own_packet)
{
    empty_the_table();
    assert_ok(dp_entry_table_add(&systems, &gain_second, frame, &ten));
    for (int count = 0; count < 3; count++)
        assert_ok(dp_entry_table_add(&systems, &gain_first, frame, &one));
    assert_status(dp_entry_table_add(&systems, &gain_first, frame, &one), DP_FULL);
    assert_status(dp_entry_table_add(&systems, &gain_first, void, NULL), DP_WRONG_TYPE);
    assert_ok(dp_entry_table_run(&systems));
    assert_log("second first first first");
    assert_true(first.work == 3 && second.work == 10);
    assert_ok(dp_entry_table_remove(&systems, &gain_first));
    assert_status(dp_entry_table_remove(&systems, &gain_first), DP_NOT_FOUND);
    dp_usage usage = dp_entry_table_usage(&systems);
    assert_true(usage.used == 1 && usage.peak == 4 && usage.capacity == 4);
}

TEST(a_handler_may_change_its_table)
{
    static const struct {
        const dp_entry *remove, *add;
        const char *log, *next_log;
    } cases[] = {
        {&gain_first, NULL, "first meddle second", "second"},
        {&gain_second, NULL, "first meddle first", "first first"},
        {&meddler, NULL, "first meddle second first", "first second first"},
        {&gain_second, &gain_second, "first meddle first", "first first second"},
    };
    for (size_t at = 0; at < COUNT_OF(cases); at++) {
        empty_the_table();
        assert_ok(dp_entry_table_add(&systems, &gain_first, frame, &one));
        assert_ok(dp_entry_table_add(&systems, &meddler, void, NULL));
        assert_ok(dp_entry_table_add(&systems, &gain_second, frame, &one));
        assert_ok(dp_entry_table_add(&systems, &gain_first, frame, &one));
        to_remove = cases[at].remove;
        to_add = cases[at].add;
        assert_ok(dp_entry_table_run(&systems));
        assert_log(cases[at].log);
        dp_entry_table_remove(&systems, &meddler);
        assert_ok(dp_entry_table_run(&systems));
        assert_log(cases[at].next_log);
    }
}

TEST(an_entry_point_is_found_by_name)
{
    DP_MANAGER(ports, 1, 0);
    DP_LINK(const dp_entry) link = {0};
    assert_ok(dp_register(&ports, DP_NAME("gain"), dp_entry, &gain_second));
    assert_ok(dp_attach(&ports, DP_NAME("gain"), dp_entry, &link));
    assert_ok(dp_entry_call(link.data, frame, &one));
    assert_log("second");
}

RUN_TESTS(CASE(a_call_checks_its_packet), CASE(a_table_gives_each_row_its_own_packet),
          CASE(a_handler_may_change_its_table), CASE(an_entry_point_is_found_by_name))
