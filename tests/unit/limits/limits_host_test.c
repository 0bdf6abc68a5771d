/* The run-time limits of docs/limits.md that take much memory or several modules, each at the limit
 * and one past it. The rest are tested with their modules. */
#include "core/error.h"
#include "test.h"
#include "type/defaults.h"

#define FIVE(text) text text text text text
#define LONGEST_KEY "key__" FIVE(FIVE("0123456789"))

typedef struct node {
    uint8_t keyed;
    char label[8];
    double real;
    uint8_t slots[3];
    uint8_t slot_count;
    const struct node *next;
    uint8_t next_count;
    const uint8_t *bytes;
    uint8_t byte_count;
    const struct node *const *friends;
    uint32_t friend_count;
} node;

// clang-format off
DP_STRUCT(node,
    DP_FIELD(node, keyed, DP_KEY(LONGEST_KEY)),
    DP_FIELD(node, label),
    DP_FIELD(node, real),
    DP_LIST(node, slots, slot_count),
    DP_ARENA_LIST(node, next, next_count, DP_AS(node)),
    DP_ARENA_LIST(node, bytes, byte_count),
    DP_ARENA_LIST(node, friends, friend_count, DP_REFERENCE(node)));
// clang-format on

enum {
    MOST = 65535
};

DP_FAMILY(kinds, DP_POOLED(node, 4), DP_MACHINES(1));
static DP_MANAGER(ports, 4, 0);
static DP_LIBRARY(library, &ports, &kinds);
static DP_PACK(base, 16 << 20);
static DP_PACK(extra, 4 << 20);
static DP_ARENA(arena, 1 << 16);
static dp_error error;
static node value;

static char text[2 << 20];
static size_t length;

/* Adds to the text, with ' for ". */
static void add(size_t times, const char *part)
{
    for (; times > 0; times--)
        for (const char *at = part; *at; at++)
            text[length++] = (char)(*at == '\'' ? '"' : *at);
}

/* Gives the text so far as a file, and starts a new one. */
static const dp_source *take_text(void)
{
    static dp_source file;
    file = (dp_source){.name = "text", .bytes = text, .size = length};
    length = 0;
    return &file;
}

static dp_status read_node(const dp_source *file)
{
    value = (node){0};
    dp_arena_clear(&arena);
    return dp_read(DP_PROPERTY(node, &value), file, &arena, NULL, &error);
}

static dp_status load(dp_pack *pack)
{
    return (dp_pack_is_mounted(pack) ? dp_reload : dp_mount)(&library, pack, take_text(), 1, NULL,
                                                             &error);
}

/* Reading ------------------------------------------------------------------------------------- */

TEST(a_key_of_255_bytes_is_matched_whole)
{
    static const char *const keys[] = {LONGEST_KEY, LONGEST_KEY "x", LONGEST_KEY "xlabel"};
    for (size_t at = 0; at < 2 * COUNT_OF(keys); at++) {
        const char *key = keys[at / 2];
        add(1, at % 2 ? "<a " : "{'");
        add(1, key);
        add(1, at % 2 ? "='7'/>" : "':7}");
        assert_status(read_node(take_text()), at < 2 ? DP_OK : DP_UNKNOWN_KEY);
        assert_int_equal(value.keyed, at < 2 ? 7 : 0);
        assert_ptr_equal(dp_property_by_key(DP_PROPERTY(node, &value), key).data,
                         at < 2 ? &value.keyed : NULL);
    }
}

TEST(strings_and_lists_hold_what_their_members_can)
{
    for (size_t past = 0; past < 2; past++) {
        for (int is_xml = 0; is_xml < 2; is_xml++) {
            add(1, is_xml ? "<a label='" : "{'label':'");
            add(sizeof value.label - 1 + past, "x");
            add(1, is_xml ? "'/>" : "'}");
            assert_status(read_node(take_text()), past ? DP_TOO_LONG : DP_OK);
            assert_string_equal(value.label, past ? "" : "xxxxxxx");

            add(1, is_xml ? "<a><bytes>" : "{'bytes':[");
            add(UINT8_MAX - 1 + past, "1,");
            add(1, is_xml ? "1</bytes></a>" : "1]}");
            assert_status(read_node(take_text()), past ? DP_TOO_LONG : DP_OK);
            assert_int_equal(value.byte_count, past ? 0 : UINT8_MAX);
        }
    }
}

static bool read_text(void *context, size_t offset, void *into, size_t count)
{
    memcpy(into, (const char *)context + offset, count);
    return true;
}

/* 2^53 + 1 lies halfway between two doubles, so the very last digit decides. */
TEST(a_number_has_any_length_that_its_source_can_hold)
{
    for (int is_long = 0; is_long < 2; is_long++) {
        add(1, "{'real':9007199254740993.");
        add(is_long ? arena.size : arena.size / 4, "0");
        add(1, "1}");
        dp_source file = *take_text();
        assert_ok(read_node(&file));
        assert_true(value.real == 9007199254740994.0);
        file = (dp_source){.size = file.size, .read = read_text, .context = text};
        assert_status(read_node(&file), is_long ? DP_FULL : DP_OK);
        assert_true(value.real == (is_long ? 0 : 9007199254740994.0));
    }
}

/* Objects and lists take turns, from an object outermost. */
static void add_nest(size_t depth, bool is_xml)
{
    static const char *const marks[2][2][2] = {{{"{", "'next':["}, {"}", "]"}},
                                               {{"<item>", "<next>"}, {"</item>", "</next>"}}};
    for (size_t level = 0; level < depth; level++)
        add(1, marks[is_xml][0][level % 2]);
    for (size_t level = depth; level-- > 0;)
        add(1, marks[is_xml][1][level % 2]);
}

TEST(values_nest_to_the_set_depth_and_a_pack_takes_one_level)
{
    for (size_t past = 0; past < 2; past++) {
        dp_status expected = past ? DP_TOO_DEEP : DP_OK;
        for (int is_xml = 0; is_xml < 2; is_xml++) {
            add_nest(DP_CONFIG_MAX_DEPTH + past, is_xml);
            assert_status(read_node(take_text()), expected);
        }
        add(1, "{'a':{'_type':'node','next':[");
        add_nest(DP_CONFIG_MAX_DEPTH - 3 + past, false);
        add(1, "]}}");
        assert_status(load(&base), expected);
    }
    assert_ok(dp_unmount(&library, &base, &error));
}

TEST(a_definition_made_at_run_time_nests_to_the_set_depth)
{
    static node chain[DP_CONFIG_MAX_DEPTH / 2 + 1];
    for (size_t at = 0; at + 1 < COUNT_OF(chain); at++)
        chain[at] = (node){.next = &chain[at + 1], .next_count = 1};
    assert_status(dp_pack_add(&library, &base, "a", node, &chain[0], &error), DP_TOO_DEEP);
    assert_ok(dp_pack_add(&library, &base, "a", node, &chain[1], &error));
    assert_ok(dp_unmount(&library, &base, &error));
}

static jmp_buf escape;

void dp_port_assert_failed(const char *file, int line, const char *advice)
{
    (void)file, (void)line;
    assert_contains(advice, "DP_CONFIG_MAX_DEPTH");
    longjmp(escape, 1);
}

typedef uint8_t seven;
DP_VALUE_TYPE(seven, DP_DEFAULT(7));

TEST(defaults_reach_through_32_embedded_levels)
{
    static dp_type arrays[DP_CONFIG_MAX_DEPTH + 1];
    static seven innermost;
    for (size_t at = 0; at < COUNT_OF(arrays); at++)
        arrays[at] = (dp_type){.kind = DP_KIND_ARRAY,
                               .size = sizeof(seven),
                               .item = at > 0 ? &arrays[at - 1] : DP_TYPE(seven)};
    dp_apply_defaults(&arrays[DP_CONFIG_MAX_DEPTH - 1], &innermost);
    assert_int_equal(innermost, 7);
    if (setjmp(escape) == 0) {
        dp_apply_defaults(&arrays[DP_CONFIG_MAX_DEPTH], &innermost);
        fail();
    }
}

/* Counts -------------------------------------------------------------------------------------- */

typedef DP_LINK(const node) node_link;
static node_link links[MOST + 1];

TEST(a_definition_keeps_65535_links_through_reloads)
{
    add(1, "{'a':{'_type':'node'}}");
    assert_ok(load(&base));
    for (size_t at = 0; at <= MOST; at++)
        assert_status(dp_attach(&ports, DP_NAME("a"), node, &links[at]),
                      at < MOST ? DP_OK : DP_FULL);
    /* The count shares a word with the version, which this takes all the way round. */
    for (size_t round = 0; round < 32768; round++) {
        add(1, "{'a':{'_type':'node'}}");
        assert_ok(load(&base));
        assert_true(dp_link_changed(&ports, &links[0]));
        if (round == 32766)
            assert_true(dp_link_changed(&ports, &links[1]));
    }
    assert_false(dp_link_changed(&ports, &links[2]));
    assert_int_equal(dp_object_links(&ports, links[0].data), MOST);
    for (size_t at = 0; at < MOST; at++) {
        assert_status(dp_unmount(&library, &base, NULL), DP_REFERENCED);
        assert_ok(dp_detach(&ports, &links[at]));
    }
    assert_ok(dp_unmount(&library, &base, &error));
}

TEST(any_number_of_references_keep_a_pack_mounted)
{
    add(1, "{'a':{'_type':'node'}}");
    assert_ok(load(&base));
    for (size_t count = MOST; count <= MOST + 1; count++) {
        add(1, "{'b':{'_type':'node','friends':[");
        add(count, "'a',");
        add(1, "]}}");
        assert_ok(load(&extra));
        assert_status(dp_unmount(&library, &base, &error), DP_REFERENCED);
        assert_ok(dp_unmount(&library, &extra, &error));
    }
    assert_ok(dp_unmount(&library, &base, &error));
}

TEST(a_link_is_stale_for_a_million_removals_and_to_another_object_for_ever)
{
    DP_MANAGER(single, 1, 0);
    static node first, second;
    node_link old = {0}, fresh = {0};
    assert_ok(dp_register(&single, DP_NAME("a"), node, &first));
    assert_ok(dp_attach(&single, DP_NAME("a"), node, &old));
    for (uint32_t left = 1 << 20; left > 0; left--) {
        assert_false(dp_deregister_forced(&single, DP_NAME("a"), node));
        assert_false(dp_register(&single, DP_NAME("a"), node, left > 1 ? &first : &second));
        assert_false(dp_attach(&single, DP_NAME("a"), node, &fresh));
        assert_int_equal(dp_link_poll(&single, &old), DP_STALE);
    }
}

static DP_HOLDERS(holders, MOST);

TEST(the_largest_table_of_holders_records_65535_links)
{
    DP_MANAGER(pair, 2, 0);
    assert_ok(dp_manager_track(&pair, &holders));
    assert_ok(dp_register(&pair, DP_NAME("a"), node, &value));
    assert_ok(dp_register(&pair, DP_NAME("b"), node, &value));
    for (size_t at = 0; at <= MOST; at++)
        assert_ok(dp_attach(&pair, dp_name_from(at % 2 ? "a" : "b"), node, &links[at]));
    size_t recorded = 0;
    for (dp_holder each = {0}; dp_manager_next_holder(&pair, &each);)
        recorded++;
    assert_int_equal(recorded, MOST);
    assert_int_equal(dp_object_links(&pair, &value), MOST + 1);
    for (size_t at = 0; at <= MOST; at++)
        assert_ok(dp_detach(&pair, &links[at]));
    assert_int_equal(dp_manager_holder_usage(&pair).used, 0);
}

/* Machines ------------------------------------------------------------------------------------ */

static void count_call(int32_t *calls)
{
    ++*calls;
}

DP_ENTRY_FUNCTION(count_call, int32_t, void);
static int32_t calls;
static const dp_entry counter = DP_ENTRY(count_call, &calls);

static DP_ENTRY_TABLE(table, MOST);

TEST(an_entry_table_runs_65535_rows)
{
    for (size_t at = 0; at <= MOST; at++)
        assert_status(dp_entry_table_add(&table, &counter, void, NULL),
                      at < MOST ? DP_OK : DP_FULL);
    assert_ok(dp_entry_table_run(&table));
    assert_int_equal(calls, MOST);
}

static const char *const events[MOST] = {[MOST - 1] = "z"};
static DP_BEHAVIOUR(walking, int32_t, void, events, 2 << 20);

TEST(the_last_of_65535_events_takes_the_last_of_65535_transitions)
{
    for (int past = 1; past >= 0; past--) {
        add(1, "{'m':{'_type':'dp_machine','initial':'a','states':[{'name':'a'},{'name':'b'}],"
               "'transitions':[");
        add(MOST - 1 + (size_t)past, "{'from':'b','event':'y'},");
        add(1, "{'from':'a','event':'z','to':'b'}]}}");
        assert_status(load(&base), past ? DP_TOO_LONG : DP_OK);
    }
    DP_MACHINE_INSTANCE(1) mind = {0};
    assert_ok(dp_behaviour_attach(&walking, &ports, DP_NAME("m"), &error));
    assert_ok(dp_machine_start(&mind, &walking, int32_t, &calls));
    assert_ok(dp_machine_send(&mind, MOST - 1, void, NULL));
    assert_string_equal(dp_machine_state(&mind), "b");
    assert_status(dp_machine_send(&mind, MOST, void, NULL), DP_OUT_OF_RANGE);
    assert_ok(dp_machine_stop(&mind));
    assert_ok(dp_behaviour_release(&walking));
    assert_ok(dp_unmount(&library, &base, &error));
}

TEST(a_behaviour_cannot_take_an_entry_point_that_has_65535_links)
{
    DP_MACHINE(machine, "a", DP_STATES({.name = "a", .enter = "count"}));
    DP_MANAGER(pair, 2, 0);
    DP_LINK(const dp_entry) last;
    assert_ok(dp_register(&pair, DP_NAME("m"), dp_machine, &machine));
    assert_ok(dp_register(&pair, DP_NAME("count"), dp_entry, &counter));
    for (size_t at = 0; at < MOST; at++) {
        last.data = NULL;
        assert_ok(dp_attach(&pair, DP_NAME("count"), dp_entry, &last));
    }
    assert_status(dp_behaviour_attach(&walking, &pair, DP_NAME("m"), &error), DP_FULL);
    assert_int_equal(dp_object_links(&pair, &machine), 0);
    assert_ok(dp_detach(&pair, &last));
    assert_ok(dp_behaviour_attach(&walking, &pair, DP_NAME("m"), &error));
    assert_ok(dp_behaviour_release(&walking));
}

/* Messages ------------------------------------------------------------------------------------ */

static void count_suggestion(void *context, const dp_error *heard)
{
#if DP_CONFIG_MESSAGES
    *(int *)context += text_contains(heard->cause, "did you mean \"hull\"");
#else
    (void)context, (void)heard;
#endif
}

TEST(the_first_twenty_failures_suggest_a_name_from_any_pack)
{
    int suggestions = 0;
    add(1, "{'hull':{'_type':'node'}}");
    assert_ok(load(&base));
    add(1, "[");
    for (char name[] = "a"; name[0] < 'a' + 21; name[0]++) {
        add(1, "{'_extends':'hul','_name':'");
        add(1, name);
        add(1, "'},");
    }
    add(1, "]");
    dp_mount_options options = {.on_error = count_suggestion, .context = &suggestions};
    assert_status(dp_mount(&library, &extra, take_text(), 1, &options, &error), DP_NOT_FOUND);
    assert_int_equal(suggestions, DP_CONFIG_MESSAGES ? 20 : 0);
    assert_ok(dp_unmount(&library, &base, &error));
}

TEST(an_error_s_text_is_cut_at_its_limits)
{
#if DP_CONFIG_MESSAGES
    static const char letters[] = LONGEST_KEY;
    const char *end = letters + sizeof letters - 1;
    for (size_t past = 0; past < 2; past++) {
        (void)DP_FAIL(&error, DP_FULL, "%s", end - 191 - past);
        assert_int_equal(strlen(error.cause), 191);
        assert_memory_equal(error.cause, end - 191 - past, 191);

        (void)DP_FAIL(&error, DP_FULL, "%.*s|", 64 + (int)past, letters);
        assert_memory_equal(error.cause, letters, 64);
        assert_string_equal(error.cause + 64, past ? "...|" : "|");

        dp_error_in_key(&error, (dp_span){letters, 60});
        dp_error_in_key(&error, (dp_span){letters, 31 + past});
        assert_int_equal(strlen(error.path), past ? 63 : 92);
        dp_error_in_item(&error, 0);
        assert_int_equal(strlen(error.path), past ? 63 : 95);
        assert_memory_equal(error.path, "...key", 6);
    }
#endif
}

TEST(a_full_inline_list_that_is_replaced_keeps_no_old_items)
{
    add(1, "{'slots':[1,2,3]}");
    assert_ok(read_node(take_text()));
    add(1, "{'slots':[4]}");
    assert_ok(dp_read(DP_PROPERTY(node, &value), take_text(), &arena, NULL, &error));
    assert_memory_equal(value.slots, ((uint8_t[]){4, 0, 0}), sizeof value.slots);
}

TEST(an_xml_element_of_text_alone_is_no_level_of_nesting)
{
    for (size_t past = 0; past < 2; past++) {
        add(DP_CONFIG_MAX_DEPTH / 2 - 1, "<item><next>");
        add(1, past ? "<item><bytes><item><a/></item></bytes></item>"
                    : "<item><bytes><item>1</item></bytes></item>");
        add(DP_CONFIG_MAX_DEPTH / 2 - 1, "</next></item>");
        assert_int_equal(read_node(take_text()) != DP_OK, past);
    }
}

RUN_TESTS(CASE(a_key_of_255_bytes_is_matched_whole),
          CASE(strings_and_lists_hold_what_their_members_can),
          CASE(a_number_has_any_length_that_its_source_can_hold),
          CASE(values_nest_to_the_set_depth_and_a_pack_takes_one_level),
          CASE(a_definition_made_at_run_time_nests_to_the_set_depth),
          CASE(defaults_reach_through_32_embedded_levels),
          CASE(a_definition_keeps_65535_links_through_reloads),
          CASE(any_number_of_references_keep_a_pack_mounted),
          CASE(a_link_is_stale_for_a_million_removals_and_to_another_object_for_ever),
          CASE(the_largest_table_of_holders_records_65535_links),
          CASE(an_entry_table_runs_65535_rows),
          CASE(the_last_of_65535_events_takes_the_last_of_65535_transitions),
          CASE(a_behaviour_cannot_take_an_entry_point_that_has_65535_links),
          CASE(the_first_twenty_failures_suggest_a_name_from_any_pack),
          CASE(an_error_s_text_is_cut_at_its_limits),
          CASE(a_full_inline_list_that_is_replaced_keeps_no_old_items),
          CASE(an_xml_element_of_text_alone_is_no_level_of_nesting))
