/* Core, types, dataports and pools. */
#include "frozen.h"

#if !defined(DP_CONFIG_NAME_MAX) || !defined(DP_CONFIG_MAX_DEPTH) || \
    !defined(DP_CONFIG_MESSAGES) || !defined(DP_CONFIG_FLOATS) || !defined(DP_CONFIG_XML) || \
    !defined(DP_CONFIG_SIMD) || !defined(DP_CONFIG_TWEAKS) || \
    !defined(DP_CONFIG_MACHINE_FIELDS) || !defined(DP_CONFIG_ASSERTS) || \
    !defined(DP_CONFIG_HOLDERS) || !defined(DP_CONFIG_DOCS) || !defined(DP_CONFIG_FULL_READER)
#error "a setting is gone"
#endif

static DP_MANAGER(ports, 4, 1);
static DP_HOLDERS(holders, 4);

DP_INLINE int count_in_order(const dp_status *statuses, int count)
{
    int in_order = 0;
    DP_UNROLL(2)
    for (int at = 0; at < count; at++)
        in_order += (int)statuses[at] == at && dp_status_text(statuses[at])[0] != '\0';
    return in_order;
}

/* A game's own handler takes the place of the library's. */
DP_NORETURN void dp_port_assert_failed(const char *file, int line, const char *advice)
{
    check(advice == NULL, file, line);
    __builtin_trap();
}

void use_core(void)
{
    // clang-format off
    static const dp_status statuses[] = {DP_OK, DP_NAME_CLASH, DP_FULL, DP_NOT_FOUND, DP_WRONG_TYPE,
        DP_REFERENCED, DP_NOT_ATTACHED, DP_READ_ONLY, DP_BAD_NAME, DP_STALE, DP_WRONG_OWNER,
        DP_BAD_SYNTAX, DP_BAD_ENCODING, DP_BAD_VALUE, DP_OUT_OF_RANGE, DP_TOO_LONG, DP_TOO_DEEP,
        DP_UNKNOWN_KEY, DP_DUPLICATE_KEY, DP_MISSING, DP_CYCLE, DP_IO_FAILED, DP_UNSUPPORTED};
    // clang-format on
    CHECK(count_in_order(statuses, 23) == 23);
    CHECK(DP_NAME_LIMIT >= 1000);
    CHECK(DP_FAMILY_LIMIT >= 65535);
    CHECK(DP_MACHINE_DEPTH_LIMIT >= 255);

    dp_port_lock_state before = dp_port_lock();
    CHECK(dp_port_hash("ab", 2) == dp_port_hash("abc", 2));
    dp_port_unlock(before);

    static dp_error error;
    error.status = DP_BAD_VALUE;
    error.file = "a.json";
    error.line = 2;
    error.column = 3;
    memcpy(error.path, "a.b", 4);
    memcpy(error.cause, "why", 4);
    OK(dp_error_print(&error, out));
}

void use_types(void)
{
    const dp_type *flask = dp_family_find(&things, "flask");
    CHECK(flask == DP_TYPE(potion) && dp_type_parent(flask) == DP_TYPE(item));
    SAME(dp_type_name(flask), "flask");
    CHECK(dp_type_size(flask) == sizeof(potion));
    OK(dp_family_init(&things));
    CHECK(dp_type_is(flask, item) && !dp_type_is_a(flask, DP_TYPE(sword)));
    CHECK(dp_family_count(&things) == 3 && dp_family_type(&things, 1) == DP_TYPE(sword));
    CHECK(dp_family_find(&enlisting, "token") == DP_TYPE(token));

    const dp_type *built_in[] = {
        DP_TYPE(bool),    DP_TYPE(int8_t),   DP_TYPE(int16_t),  DP_TYPE(int32_t),  DP_TYPE(int64_t),
        DP_TYPE(uint8_t), DP_TYPE(uint16_t), DP_TYPE(uint32_t), DP_TYPE(uint64_t), DP_TYPE(float),
        DP_TYPE(double),  DP_TYPE(int),      DP_TYPE(unsigned), DP_TYPE(dp_text)};
    size_t total = 0;
    for (size_t at = 0; at < 14; at++)
        total += dp_type_size(built_in[at]);
    CHECK(total == 50 + sizeof(bool) + sizeof(dp_text));
}

static sword blade;

static void use_links(void)
{
    DP_LINK(const item) view = {0};
    DP_LINK(sword) hand = {0};
    OK(dp_attach(&ports, DP_NAME("arms/blade"), item, &view));
    OK(dp_attach(&ports, dp_name_from("arms/blade"), sword, &hand));
    CHECK(view.data == &blade.base && hand.data == &blade && dp_object_links(&ports, &blade) == 2);
    CHECK(dp_link_property(&ports, item, &view).type == DP_TYPE(sword));
    OK(dp_object_poll(&ports, &blade));
    OK(dp_object_mark_changed(&ports, &blade));
    CHECK(dp_link_changed(&ports, &view));
    CHECK(!dp_link_changed(&ports, &view));

    dp_holder holder = {0};
    CHECK(dp_manager_next_holder(&ports, &holder) && strstr(holder.site, "objects.c:"));
    CHECK(holder.dataport.links == 2 && dp_manager_holder_usage(&ports).used == 2);

    OK(dp_detach(&ports, &hand));
    GIVES(DP_NOT_ATTACHED, dp_detach(&ports, &hand));
    GIVES(DP_REFERENCED, dp_deregister(&ports, DP_NAME("arms/blade"), sword));
    OK(dp_deregister_forced(&ports, DP_NAME("arms/blade"), sword));
    GIVES(DP_STALE, dp_link_poll(&ports, &view));
    OK(dp_detach(&ports, &view));
}

void use_dataports(void)
{
    static const percent luck = 7;
    static token first, second;
    OK(dp_manager_track(&ports, &holders));
    OK(dp_register(&ports, dp_name_from("arms/blade"), sword, &blade));
    GIVES(DP_NAME_CLASH, dp_register(&ports, DP_NAME("arms/blade"), sword, &blade));
    OK(dp_register(&ports, dp_name_borrowed("luck"), percent, &luck));
    OK(dp_register(&ports, DP_NO_NAME, token, &first));
    OK(dp_register_any(&ports, DP_NAME("second"), DP_TYPE(token), &second));
    GIVES(DP_FULL, dp_register(&ports, DP_NAME("fifth"), token, &second));
    dp_usage usage = dp_manager_usage(&ports);
    CHECK(usage.used == 4 && usage.peak == 4 && usage.capacity == 4);
    CHECK(dp_manager_name_usage(&ports).used == 1);

    const percent *seen = NULL;
    percent *changed = NULL;
    dp_name name = DP_NAME("luck");
    OK(dp_lookup(&ports, name, percent, &seen));
    GIVES(DP_READ_ONLY, dp_lookup(&ports, name, percent, &changed));
    CHECK(seen == &luck && !changed);

    dp_dataport found = {0};
    GIVES(DP_WRONG_TYPE, dp_lookup_any(&ports, name, DP_TYPE(sword), &found));
    CHECK(dp_manager_next(&ports, DP_TYPE(item), "arms/", &found));
    SAME(found.name, "arms/blade");
    CHECK(found.type == DP_TYPE(sword) && found.object == &blade && !found.read_only);
    CHECK(dp_dataport_property(&found).data == &blade);

    use_links();
    OK(dp_deregister(&ports, name, percent));
    OK(dp_object_deregister(&ports, &first));
    OK(dp_object_deregister_forced(&ports, &second));
}

void use_pools(void)
{
    sword *made = NULL;
    item *chosen = NULL;
    void *any = NULL;
    OK(dp_pool_allocate(&things, sword, &made));
    CHECK(made && made->base.weight == 3 && made->damage == 1 && things_alive == 1);
    OK(dp_pool_allocate_named(&things, "flask", item, &chosen));
    OK(dp_pool_allocate_any(&things, DP_TYPE(potion), &any));
    GIVES(DP_FULL, dp_pool_allocate_any(&things, DP_TYPE(potion), &any));
    CHECK(dp_pool_cast(&things, potion, chosen) && !dp_pool_cast(&things, sword, chosen));
    CHECK(dp_pool_type_of(&things, chosen) == dp_pool_property(&things, any).type);
    CHECK(dp_pool_usage(&things, DP_TYPE(potion)).used == 2);

    int visits = 0;
    for (dp_handle at = {0}; dp_pool_next(&things, item, &at);)
        visits++;
    for (dp_handle at = {0}; dp_pool_next_any(&things, DP_TYPE(potion), &at);)
        visits++;
    CHECK(visits == 5);

    dp_handle handle = dp_pool_handle(&things, made);
    CHECK(dp_pool_resolve(&things, sword, handle) == made);
    OK(dp_pool_free_handle(&things, handle));
    CHECK(!dp_pool_resolve(&things, sword, handle) && things_alive == 0);
    OK(dp_pool_free(&things, item, chosen));
    GIVES(DP_STALE, dp_pool_free(&things, item, chosen));
    OK(dp_pool_free_any(&things, any));
}
