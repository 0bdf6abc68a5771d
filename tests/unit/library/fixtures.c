#include "fixtures.h"

#include <dataport/writer.h>

// clang-format off
DP_STRUCT(point,
    DP_FIELD(point, x),
    DP_FIELD(point, y));
DP_STRUCT(gear,
    DP_FIELD(gear, mass, DP_DEFAULT(1)));
DP_DERIVED(gun, gear, base,
    DP_FIELD(gun, damage, DP_RANGE(0, 1000), DP_DEFAULT(2)));
DP_DERIVED(craft, gear, base,
    DP_FIELD(craft, pos, DP_AS(point)),
    DP_FIELD(craft, text),
    DP_ARENA_DICT(craft, scores, score_count, tally),
    DP_LIST(craft, guns, gun_count, DP_REFERENCE(gun)),
    DP_FIELD(craft, wingman, DP_REFERENCE(craft)));
DP_STRUCT(seat,
    DP_FIELD(seat, row, DP_REQUIRED));
DP_STRUCT(pilot,
    DP_FIELD(pilot, id),
    DP_FIELD(pilot, rank, DP_REQUIRED),
    DP_FIELD(pilot, place, DP_AS(seat)));
// clang-format on

static dp_status finish_pilot(void *definition, dp_arena *arena, dp_error *failure)
{
    (void)arena;
    pilot *made = definition;
    made->pay = (uint8_t)(made->rank * 2);
    if (made->rank == 13 && failure)
        *failure = (dp_error){.status = DP_BAD_VALUE};
    return made->rank == 13 ? DP_BAD_VALUE : DP_OK;
}

DP_FAMILY(kit, DP_ABSTRACT(gear), DP_POOLED(gun, POOL_SIZE), DP_POOLED(craft, POOL_SIZE),
          DP_POOLED(pilot, POOL_SIZE, .finish = finish_pilot), DP_MEMBER(point),
          DP_POOLED(int32_t, 1));
DP_MANAGER(ports, PORT_COUNT, 0);
DP_LIBRARY(library, &ports, &kit);
DP_PACK(base, PACK_SIZE * 2);
DP_PACK(extra, PACK_SIZE);
dp_error error;
dp_mount_options options;

static char shown[200];

const dp_source *sources_of(const char *first, const char *second, const char *third, size_t *count)
{
    static const char *const names[] = {"1", "2", "3"};
    static dp_source files[3];
    static char bytes[560];
    const char *texts[] = {first, second, third};
    size_t used = 0;
    for (*count = 0; *count < 3 && texts[*count]; ++*count) {
        const char *text = texts[*count];
        files[*count] = (dp_source){names[*count], bytes + used, strlen(text), NULL, NULL, 0};
        assert_true(used + strlen(text) <= sizeof bytes);
        for (; *text; text++)
            bytes[used++] = (char)(*text == '\'' ? '"' : *text);
    }
    return files;
}

dp_status mount_files(dp_pack *pack, const char *first, const char *second, const char *third)
{
    size_t count;
    const dp_source *files = sources_of(first, second, third, &count);
    return dp_mount(&library, pack, files, count, &options, &error);
}

dp_status mount(dp_pack *pack, const char *text)
{
    return mount_files(pack, text, NULL, NULL);
}

dp_status reload(dp_pack *pack, const char *text)
{
    size_t count;
    const dp_source *files = sources_of(text, NULL, NULL, &count);
    return dp_reload(&library, pack, files, count, &options, &error);
}

const char *json_of(const char *name)
{
    dp_definition found;
    assert_ok(dp_library_find_any(&library, name, &found));
    dp_property value = dp_definition_property(&found);
    dp_write_options how = {
        .compact = true, .name_of = dp_library_reference_name, .context = &library};
    size_t length;
    assert_ok(dp_write_json(value, shown, sizeof shown, &length, &how, NULL));
    for (size_t at = 0; at < length; at++)
        shown[at] = (char)(shown[at] == '"' ? '\'' : shown[at]);
    return shown;
}

const char *names_listed(void)
{
    size_t used = 0;
    for (dp_definition each = {0}; dp_library_next(&library, NULL, &each);) {
        size_t length = strlen(each.name);
        assert_true(used + length < sizeof shown);
        memcpy(shown + used, each.name, length);
        used += length;
        shown[used++] = ',';
    }
    shown[used > 0 ? used - 1 : 0] = '\0';
    return shown;
}

static uint32_t mix(uint32_t digest, size_t value)
{
    return (digest ^ (uint32_t)value) * 0x01000193u;
}

static uint32_t mix_text(uint32_t digest, const char *text)
{
    while (*text)
        digest = mix(digest, (uint8_t)*text++);
    return digest;
}

uint32_t state_digest(void)
{
    uint32_t digest = 1;
    for (dp_pack *pack = NULL; (pack = dp_library_next_pack(&library, pack));) {
        digest = mix(digest, dp_pack_usage(pack).used);
        for (dp_definition each = {0}; dp_pack_next(pack, &each);)
            digest = mix(mix_text(mix_text(digest, each.name), json_of(each.name)),
                         (uintptr_t)each.object);
    }
    for (dp_dataport each = {0}; dp_manager_next(&ports, NULL, NULL, &each);)
        digest += mix(mix_text((uint32_t)each.links, each.name), (uintptr_t)each.object);
    for (size_t at = 0; at < dp_family_count(&kit); at++)
        digest = mix(digest, dp_pool_usage(&kit, dp_family_type(&kit, at)).used);
    return digest;
}

void clear_library(void)
{
    for (dp_pack *pack = dp_library_next_pack(&library, NULL); pack;) {
        bool is_gone = dp_unmount(&library, pack, NULL) == DP_OK;
        pack = dp_library_next_pack(&library, is_gone ? NULL : pack);
    }
    assert_null(dp_library_next_pack(&library, NULL));
    assert_int_equal(dp_manager_usage(&ports).used, 0);
    assert_int_equal(dp_pack_usage(&base).used + dp_pack_usage(&extra).used, 0);
    for (size_t at = 0; at < dp_family_count(&kit); at++)
        assert_int_equal(dp_pool_usage(&kit, dp_family_type(&kit, at)).used, 0);
    options = (dp_mount_options){0};
}
