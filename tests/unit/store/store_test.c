#include "chip.h"
#include "core/crc.h"

#define NAMES 4
#define RECORD_MAX 70
#define STEPS (__STDC_HOSTED__ ? 90 : 14)

static const char *const names[NAMES] = {"slot", "slot 10", "slot 20", "b"};
static const struct {
    uint16_t size, sector_size, unit, has_ecc;
} chips[] = {{1024, 256, 8, false}, {1280, 256, 4, false}, {1024, 128, 1, false},
             {1536, 256, 32, true}, {1200, 240, 3, true},  {1001, 0, 1, false},
             {1024, 0, 16, false}};

static chip memory;
static dp_store store;

/* What each name holds: the seed of its bytes, or 0 for nothing. */
typedef struct model {
    uint32_t held[NAMES];
} model;

static void start_chip(size_t which)
{
    chip_start(&memory, chips[which].size, chips[which].sector_size, chips[which].unit,
               chips[which].has_ecc);
    assert_ok(dp_store_open(&store, &memory.device, NULL, NULL));
}

static void power_up(void)
{
    memory.is_off = false;
    memory.cut_at = memory.fail_at = 0;
    assert_ok(dp_store_open(&store, &memory.device, NULL, NULL));
}

static size_t make_bytes(uint32_t seed, uint8_t *bytes)
{
    seed *= 2654435761u;
    size_t size = random_below(&seed, RECORD_MAX + 1);
    bool is_blank = seed % 5 == 0;
    for (size_t at = 0; at < size; at++)
        bytes[at] = is_blank ? 0xff : (uint8_t)random_next(&seed);
    return size;
}

static dp_status put(size_t name, uint32_t seed)
{
    uint8_t bytes[RECORD_MAX];
    if (seed == 0)
        return dp_store_remove(&store, names[name], NULL);
    return dp_store_write_bytes(&store, names[name], bytes, make_bytes(seed, bytes), NULL);
}

static bool holds(size_t name, uint32_t seed)
{
    uint8_t wanted[RECORD_MAX], found[RECORD_MAX];
    size_t length = 0;
    dp_status status = dp_store_read_bytes(&store, names[name], found, sizeof found, &length, NULL);
    if (seed == 0 || status != DP_OK)
        return seed == 0 && status == DP_NOT_FOUND;
    return length == make_bytes(seed, wanted) && memcmp(found, wanted, length) == 0;
}

static void assert_model(const model *known)
{
    size_t count = 0;
    for (size_t name = 0; name < NAMES; name++) {
        assert_true(holds(name, known->held[name]));
        count += known->held[name] != 0;
    }
    for (dp_store_record each = {0}; dp_store_next(&store, &each, NULL) == DP_OK;)
        count--;
    assert_int_equal(count, 0);
}

/* A write that may have been stopped has happened or not, and nothing else has changed. */
static void settle(model *known, size_t name, uint32_t seed, dp_status status)
{
    if (status == DP_OK || holds(name, seed))
        known->held[name] = seed;
    assert_model(known);
}

static uint32_t next_seed(uint32_t *seed, const model *known, size_t name)
{
    return known->held[name] && random_below(seed, 6) == 0 ? 0 : random_next(seed);
}

/* Each step of a run is tried with a fault at each of its calls, and then again in recovery. */
static void run_with_faults(size_t which, bool cuts_power)
{
    static chip saved_chip;
    uint32_t random = 77 + (uint32_t)which;
    model known = {{0}};
    start_chip(which);
    for (size_t step = 0; step < (cuts_power ? STEPS : STEPS / 4); step++) {
        size_t name = random_below(&random, NAMES);
        uint32_t seed = next_seed(&random, &known, name);
        dp_store saved_store = store;
        saved_chip = memory;
        for (uint32_t fault = 1;; fault += __STDC_HOSTED__ ? 1 : 7) {
            memory = saved_chip;
            memory.seed += fault;
            store = saved_store;
            memory.cut_at = cuts_power ? memory.writes + fault : 0;
            memory.fail_at = cuts_power ? 0 : memory.calls + fault;
            dp_status status = put(name, seed);
            if (cuts_power ? !memory.is_off : memory.calls < memory.fail_at) {
                assert_ok(status);
                break;
            }
            assert_true(status == DP_OK || status == DP_IO_FAILED);
            model after = known;
            if (cuts_power)
                power_up();
            settle(&after, name, seed, status);
            for (uint32_t again = 2; again-- > 0;) {
                size_t other = random_below(&random, NAMES);
                uint32_t other_seed = random_next(&random);
                memory.cut_at = again ? memory.writes + 1 + random_below(&random, 12) : 0;
                status = put(other, other_seed);
                assert_true(status == DP_OK || memory.is_off);
                power_up();
                settle(&after, other, other_seed, status);
            }
        }
        memory.cut_at = memory.fail_at = 0;
        settle(&known, name, seed, DP_OK);
    }
}

TEST(a_power_cut_at_any_write_loses_nothing_that_was_complete)
{
    for (size_t which = 0; which < COUNT_OF(chips); which++)
        run_with_faults(which, true);
}

TEST(each_call_of_the_device_may_fail)
{
    for (size_t which = 0; which < COUNT_OF(chips); which++)
        run_with_faults(which, false);
}

TEST(a_read_that_fails_is_never_taken_for_an_answer)
{
    start_chip(0);
    assert_ok(put(0, 5));
    assert_ok(put(0, 6));
    for (uint32_t fault = 1; memory.calls >= memory.fail_at; fault++) {
        dp_store_record record;
        memory.fail_at = memory.calls + fault;
        dp_status status = dp_store_open(&store, &memory.device, NULL, NULL);
        status = status == DP_OK ? dp_store_find(&store, names[0], &record, NULL) : status;
        if (memory.calls < memory.fail_at)
            break;
        assert_status(status, DP_IO_FAILED);
        assert_true(holds(0, 6));
    }
}

TEST(wear_is_even_with_any_number_of_sectors)
{
    for (size_t which = 0; which < 5; which++) {
        start_chip(which);
        for (uint32_t step = 1; step <= 150; step++)
            assert_ok(put(step % NAMES, step));
        for (size_t at = 0; at < chips[which].size / chips[which].sector_size; at++)
            assert_true(memory.erases[at] > 2 && memory.erases[at] - memory.erases[0] + 1 <= 2);
    }
}

TEST(noise_and_zeros_open_as_empty)
{
    for (size_t round = 0; round < 2 * COUNT_OF(chips); round++) {
        start_chip(round / 2);
        for (size_t at = 0; at < CHIP_SIZE_MAX; at++)
            memory.bytes[at] = round % 2 ? 0 : (uint8_t)random_next(&memory.seed);
        power_up();
        assert_model(&(model){{0}});
        assert_ok(put(1, 9));
        power_up();
        assert_model(&(model){{0, 9}});
    }
}

TEST(one_flipped_bit_costs_at_most_the_newest_version_of_one_record)
{
    start_chip(0);
    model newest = {{11, 12, 13, 14}};
    for (size_t step = 0; step < 2 * NAMES; step++)
        assert_ok(put(step % NAMES, step < NAMES ? (uint32_t)step + 1 : newest.held[step - NAMES]));
    size_t losses = 0;
    for (size_t at = 0; at < memory.device.size; at += __STDC_HOSTED__ ? 1 : 9) {
        memory.bytes[at] ^= (uint8_t)(1 << at % 7);
        power_up();
        size_t lost = 0;
        for (size_t name = 0; name < NAMES; name++) {
            dp_store_record record;
            assert_ok(dp_store_find(&store, names[name], &record, NULL));
            assert_true(holds(name, record.is_earlier ? (uint32_t)name + 1 : newest.held[name]));
            lost += record.is_earlier;
        }
        assert_true(lost <= 1);
        losses += lost;
        memory.bytes[at] ^= (uint8_t)(1 << at % 7);
    }
    assert_true(losses > NAMES);
}

static void damage(const char *name)
{
    dp_store_record record;
    assert_ok(dp_store_find(&store, name, &record, NULL));
    memory.bytes[record.bytes_ % memory.device.size] ^= 1;
}

TEST(damage_is_still_reported_after_the_records_have_moved)
{
    dp_store_record record;
    start_chip(0);
    assert_ok(put(0, 1));
    assert_ok(put(0, 2));
    damage(names[0]);
    for (uint32_t step = 1; step < 40; step++)
        assert_ok(put(1, step));
    assert_ok(dp_store_find(&store, names[0], &record, NULL));
    assert_true(record.is_earlier && holds(0, 1));
}

TEST(the_bank_before_stands_in_for_a_damaged_record)
{
    dp_error error;
    dp_store_record record;
    start_chip(3);
    assert_ok(put(0, 1));
    power_up();
    assert_ok(put(0, 2));
    damage(names[0]);
    assert_true(holds(0, 1));
    damage(names[0]);
    assert_status(dp_store_find(&store, names[0], &record, &error), DP_NOT_FOUND);
    assert_true(record.is_earlier);
    assert_cause(error, "no undamaged record");
}

TEST(a_full_store_refuses_and_can_still_replace_and_remove)
{
    static const uint8_t large[512] = {1};
    start_chip(0);
    dp_usage usage = dp_store_usage(&store);
    assert_int_equal(usage.capacity, 512 - 48);
    size_t most = usage.capacity - 12 - 3;
    assert_status(dp_store_write_bytes(&store, "big", large, most + 1, NULL), DP_FULL);
    assert_int_equal(memory.writes, 0);
    assert_ok(dp_store_write_bytes(&store, "big", large, most, NULL));
    assert_status(put(0, 1), DP_FULL);
    assert_ok(dp_store_write_bytes(&store, "big", large, most, NULL));
    assert_int_equal(dp_store_usage(&store).used, usage.capacity);

    size_t length = 0;
    assert_status(dp_store_read_bytes(&store, "big", NULL, 0, &length, NULL), DP_FULL);
    assert_int_equal(length, most);
    assert_ok(dp_store_remove(&store, "big", NULL));
    assert_status(dp_store_remove(&store, "big", NULL), DP_NOT_FOUND);
    assert_int_equal(dp_store_usage(&store).used, 0);
}

static dp_status write_changing(void *context, dp_sink sink, dp_error *error)
{
    size_t *sizes = context;
    (void)error;
    size_t size = sizes[0];
    sizes[0] = sizes[1];
    return sink.write(sink.context, "abcdefgh", size) ? DP_OK : DP_IO_FAILED;
}

TEST(a_writer_that_changes_its_mind_leaves_the_old_record)
{
    start_chip(0);
    assert_ok(put(0, 1));
    assert_status(dp_store_write(&store, names[0], write_changing, (size_t[]){4, 5}, NULL),
                  DP_IO_FAILED);
    assert_status(dp_store_write(&store, names[0], write_changing, (size_t[]){4, 3}, NULL),
                  DP_IO_FAILED);
    assert_true(holds(0, 1));
}

TEST(bad_names_and_devices_are_refused)
{
    char name[DP_STORE_NAME_LIMIT + 2] = "";
    start_chip(0);
    assert_status(dp_store_write_bytes(&store, name, "", 0, NULL), DP_BAD_NAME);
    memset(name, 'n', DP_STORE_NAME_LIMIT + 1);
    assert_status(dp_store_write_bytes(&store, name, "", 0, NULL), DP_BAD_NAME);
    assert_ok(dp_store_write_bytes(&store, name + 1, "", 0, NULL));

    dp_device other = memory.device;
    other.program_size = 4;
    assert_status(dp_store_open(&store, &other, NULL, NULL), DP_UNSUPPORTED);
    assert_status(put(0, 1), DP_UNSUPPORTED);
    other.program_size = 64;
    assert_status(dp_store_open(&store, &other, NULL, NULL), DP_BAD_VALUE);
    assert_status(put(0, 1), DP_NOT_ATTACHED);
    other = memory.device;
    other.sector_size = other.size;
    assert_status(dp_store_open(&store, &other, NULL, NULL), DP_BAD_VALUE);

    dp_error error;
    memory.bytes[2] = 2;
    uint32_t crc = dp_crc32(0, memory.bytes, 16);
    for (size_t at = 0; at < 4; at++)
        memory.bytes[16 + at] = (uint8_t)(crc >> 8 * at);
    assert_status(dp_store_open(&store, &memory.device, NULL, &error), DP_UNSUPPORTED);
    assert_cause(error, "version 2");
    assert_true(dp_crc32(0, "123456789", 9) == 0xcbf43926);
}

RUN_TESTS(CASE(a_power_cut_at_any_write_loses_nothing_that_was_complete),
          CASE(each_call_of_the_device_may_fail),
          CASE(a_read_that_fails_is_never_taken_for_an_answer),
          CASE(wear_is_even_with_any_number_of_sectors), CASE(noise_and_zeros_open_as_empty),
          CASE(one_flipped_bit_costs_at_most_the_newest_version_of_one_record),
          CASE(damage_is_still_reported_after_the_records_have_moved),
          CASE(the_bank_before_stands_in_for_a_damaged_record),
          CASE(a_full_store_refuses_and_can_still_replace_and_remove),
          CASE(a_writer_that_changes_its_mind_leaves_the_old_record),
          CASE(bad_names_and_devices_are_refused))
