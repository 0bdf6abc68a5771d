/* Whatever fails, and wherever, the earlier state stays whole. */
#include "fixtures.h"

#define OLD "{'laser':{'_type':'gun'},'gone':{'_type':'gun'},'dart':{'_type':'craft','text':'old'}}"
#define NEW_FIRST \
    "{'dart':{'scores':{'b':2},'_extends':'hull'},'laser':{'_type':'gun','damage':9}," \
    "'hull':{'_type':'craft','_abstract':true,'text':'new','scores':{'a':1},'guns':['mine']}," \
    "'ann':{'_type':'pilot','rank':1,'place':{'row':2}}}"
#define NEW_SECOND \
    "[{'_name':'hull','_patch':true,'scores':{'c':3}},{'_name':'hull','_patch':true,'wingman':'" \
    "dart'}]"
#if DP_CONFIG_XML
#define NEW_THIRD "<pack><gun _name='mine' _extends='laser'><mass>3</mass></gun></pack>"
#else
#define NEW_THIRD "{'mine':{'_extends':'laser','mass':3}}"
#endif
#define NEW_DART "'text':'new','scores':{'a':1,'c':3,'b':2},'guns':['mine'],'wingman':'dart'"

static dp_source files[3];
static const dp_source *whole;
static size_t bad_file, bad_byte, reads_left;

static bool read_flakily(void *context, size_t offset, void *into, size_t count)
{
    const dp_source *file = context;
    assert_true(offset + count <= file->size);
    if ((file == &whole[bad_file] && bad_byte - offset < count) || reads_left-- == 0)
        return false;
    memcpy(into, (const char *)file->bytes + offset, count);
    return true;
}

/* Mounts the old pack if the new one is to be a reload, and gets the new one's files ready. */
static void prepare(dp_pack *pack, bool is_reload, bool by_callback)
{
    size_t count;
    if (is_reload)
        assert_ok(mount(pack, OLD));
    whole = sources_of(NEW_FIRST, NEW_SECOND, NEW_THIRD, &count);
    for (size_t at = 0; at < count; at++) {
        files[at] = whole[at];
        if (by_callback)
            files[at] = (dp_source){whole[at].name,
                                    NULL,
                                    whole[at].size,
                                    read_flakily,
                                    (void *)(uintptr_t)&whole[at],
                                    16};
    }
    bad_byte = SIZE_MAX / 2;
    reads_left = SIZE_MAX;
}

/* Loads the new pack, and checks that all of it arrived or that nothing changed. */
static dp_status attempt(dp_pack *pack)
{
    uint32_t before = state_digest();
    dp_status status = (dp_pack_is_mounted(pack) ? dp_reload : dp_mount)(
        &library, pack, files, COUNT_OF(files), &options, &error);
    if (status == DP_OK) {
        assert_string_equal(names_listed(), "dart,laser,ann,mine");
        assert_contains(json_of("dart"), NEW_DART);
    } else {
        assert_int_equal(state_digest(), before);
        assert_status(error.status, status);
    }
    return status;
}

TEST(a_read_may_fail_at_any_byte)
{
    for (int is_reload = 0; is_reload < 2; is_reload++) {
        prepare(&base, is_reload, true);
        for (bad_file = 0; bad_file < COUNT_OF(files); bad_file++) {
            for (bad_byte = 0; bad_byte < files[bad_file].size; bad_byte++) {
                assert_status(attempt(&base), DP_IO_FAILED);
                assert_string_equal(error.file, files[bad_file].name);
            }
        }
        assert_ok(attempt(&base));
        clear_library();
    }
}

TEST(a_read_may_fail_at_any_turn)
{
    for (int is_reload = 0; is_reload < 2; is_reload++) {
        prepare(&base, is_reload, true);
        size_t turn = 0;
        for (reads_left = 0; attempt(&base) != DP_OK; reads_left = ++turn)
            assert_status(error.status, DP_IO_FAILED);
        assert_true(turn > files[0].size / 16 && reads_left < SIZE_MAX / 2);
        clear_library();
    }
}

/* The boards step through the sizes faster, to keep their runs short. */
enum {
    SIZE_STEP = __STDC_HOSTED__ ? 1 : 23
};

static void check_full_arena(const char *name)
{
    assert_status(error.status, DP_FULL);
    assert_cause(error, name);
    assert_cause(error, "is full: it holds");
}

TEST(an_arena_may_be_of_any_size)
{
    for (int variant = 0; variant < 4; variant++) {
        bool is_reload = variant & 1;
        dp_arena roomy = dp_arena_over("roomy", extra.arena.bytes, extra.arena.size);
        dp_status status = DP_FULL;
        size_t failures = 0;
        for (size_t size = 0; status != DP_OK; size += SIZE_STEP) {
            assert_true(size <= base.arena.size);
            dp_pack pack = dp_pack_over("tight", base.arena.bytes + base.arena.size - size, size);
            options.scratch = &roomy;
            if (is_reload && mount(&pack, OLD) != DP_OK)
                continue;
            options.scratch = NULL;
            prepare(&pack, false, variant & 2);
            if ((status = attempt(&pack)) != DP_OK)
                check_full_arena("\"tight\"");
            failures += status != DP_OK;
            assert_true(dp_pack_usage(&pack).peak <= size);
            clear_library();
        }
        assert_true(failures > 10);
    }
    dp_pack tiny = dp_pack_over("tiny", base.arena.bytes, 4);
    options.prefix = "dlc/";
    assert_status(mount(&tiny, "{}"), DP_FULL);
    clear_library();
}

TEST(scratch_may_be_of_any_size)
{
    for (int is_reload = 0; is_reload < 2; is_reload++) {
        prepare(&base, is_reload, true);
        dp_arena scratch = dp_arena_over("scratch", extra.arena.bytes, 0);
        options.scratch = &scratch;
        while (attempt(&base) != DP_OK) {
            check_full_arena("\"scratch\"");
            assert_int_equal(dp_arena_usage(&scratch).used, 0);
            assert_true(scratch.size + SIZE_STEP <= extra.arena.size);
            scratch = dp_arena_over("scratch", scratch.bytes, scratch.size + SIZE_STEP);
        }
        assert_true(scratch.size > 0 && dp_arena_usage(&scratch).used == 0);
        clear_library();
    }
}

TEST(a_pool_may_be_of_any_size)
{
    static const struct {
        const dp_type *type;
        size_t needed;
    } pools[] = {{DP_TYPE(gun), 2}, {DP_TYPE(craft), 1}, {DP_TYPE(pilot), 1}};
    for (size_t at = 0; at < 2 * COUNT_OF(pools); at++) {
        const dp_type *type = pools[at / 2].type;
        void *fillers[POOL_SIZE];
        size_t count = 0;
        prepare(&base, at % 2, false);
        while (count < POOL_SIZE && dp_pool_allocate_any(&kit, type, &fillers[count]) == DP_OK)
            count++;
        for (size_t room = 0; room < pools[at / 2].needed; room++) {
            assert_status(attempt(&base), DP_FULL);
            assert_cause(error, dp_type_name(type));
            assert_cause(error, "is full: it holds 6");
            assert_ok(dp_pool_free_any(&kit, fillers[--count]));
        }
        assert_ok(attempt(&base));
        while (count > 0)
            assert_ok(dp_pool_free_any(&kit, fillers[--count]));
        clear_library();
    }
}

TEST(a_manager_may_be_of_any_size)
{
    static const char names[PORT_COUNT + 1] = "0123456789ab";
    for (int is_reload = 0; is_reload < 2; is_reload++) {
        size_t count = 0;
        prepare(&base, is_reload, false);
        while (count < PORT_COUNT && dp_register(&ports, dp_name_borrowed(names + count), point,
                                                 &(const point){0}) == DP_OK)
            count++;
        for (size_t needed = is_reload ? 1 : 4; needed > 0; needed--) {
            assert_status(attempt(&base), DP_FULL);
            assert_cause(error, "the manager is full: it holds 12");
            assert_ok(dp_deregister(&ports, dp_name_borrowed(names + --count), point));
        }
        assert_ok(attempt(&base));
        while (count > 0)
            assert_ok(dp_deregister(&ports, dp_name_borrowed(names + --count), point));
        clear_library();
    }
}

TEST(adding_at_run_time_may_run_out_of_anything)
{
    const craft value = {.text = "some text"};
    dp_status status = DP_FULL;
    for (size_t size = 0; status != DP_OK; size++) {
        dp_pack pack = dp_pack_over("tight", extra.arena.bytes, size);
        if ((status = dp_pack_add(&library, &pack, "a", craft, &value, &error)) != DP_OK)
            check_full_arena("\"tight\"");
        assert_int_equal(dp_pack_usage(&pack).used, status == DP_OK ? size : 0);
        clear_library();
    }
    char name[] = "a";
    while (dp_pack_add(&library, &base, name, craft, &value, &error) == DP_OK)
        name[0]++;
    assert_cause(error, "pool of craft is full");
    for (; name[0] < 'a' + PORT_COUNT; name[0]++)
        assert_ok(dp_pack_add(&library, &base, name, gun, &(gun){0}, &error));
    assert_status(dp_pack_add(&library, &base, name, pilot, &(pilot){0}, &error), DP_FULL);
    assert_cause(error, "manager is full");
    clear_library();
}

TEST(cycles_leave_memory_use_where_it_began)
{
    uint32_t empty = state_digest();
    size_t peak = 0;
    for (int cycle = 0; cycle < (__STDC_HOSTED__ ? 10000 : 30); cycle++) {
        prepare(&base, true, false);
        for (int turn = 0; turn <= cycle % 2; turn++)
            assert_ok(dp_reload(&library, &base, files, COUNT_OF(files), NULL, &error));
        assert_ok(dp_unmount(&library, &base, &error));
        assert_int_equal(state_digest(), empty);
        peak = cycle == 1 ? dp_pack_usage(&base).peak : peak;
    }
    assert_int_equal(dp_pack_usage(&base).peak, peak);
    clear_library();
}

TEST(any_number_of_reloads_fit_in_twice_the_room_of_a_mount)
{
    dp_pack pack = dp_pack_over("twice", base.arena.bytes, base.arena.size);
    prepare(&pack, false, false);
    assert_ok(attempt(&pack));
    size_t size = (dp_pack_usage(&pack).peak + 15) / 16 * 32;
    clear_library();
    pack = dp_pack_over("twice", base.arena.bytes, size);
    for (int turn = 0; turn < 20; turn++)
        assert_ok(attempt(&pack));
    assert_true(size - dp_pack_usage(&pack).peak <= 32);
    clear_library();
}

RUN_TESTS(CASE(a_read_may_fail_at_any_byte), CASE(a_read_may_fail_at_any_turn),
          CASE(an_arena_may_be_of_any_size), CASE(scratch_may_be_of_any_size),
          CASE(a_pool_may_be_of_any_size), CASE(a_manager_may_be_of_any_size),
          CASE(adding_at_run_time_may_run_out_of_anything),
          CASE(cycles_leave_memory_use_where_it_began),
          CASE(any_number_of_reloads_fit_in_twice_the_room_of_a_mount))
