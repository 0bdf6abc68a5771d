#include "world.h"

#include <stdlib.h>

// NOLINTBEGIN(bugprone-suspicious-include)
#include "../../sample/item_type.c"
#include "../../sample/sample_types.c"
// NOLINTEND(bugprone-suspicious-include)

// clang-format off
DP_STRUCT(bay,
    DP_FIELD(bay, size),
    DP_FIELD(bay, serial, DP_NOT_EDITABLE),
    DP_ARENA_DICT(bay, marks, mark_count, mark));
DP_STRUCT(aura, DP_FIELD(aura, power));
DP_DERIVED(blaze, aura, base,
    DP_FIELD(blaze, turns),
    DP_ARENA_DICT(blaze, marks, mark_count, mark));
DP_FAMILY(auras, DP_MEMBER(aura), DP_MEMBER(blaze));
DP_STRUCT(unit,
    DP_FIELD(unit, mass, DP_RANGE(0, 1000), DP_DEFAULT(1)),
    DP_FIELD(unit, name),
    DP_FIELD(unit, hold, DP_AS(bay)),
    DP_ARENA_LIST(unit, laps, lap_count),
    DP_ARENA_DICT(unit, scores, score_count, mark),
    DP_ARENA_DICT(unit, bays, bay_count, named_bay, DP_AS(bay)),
    DP_LIST(unit, spares, spare_count, DP_AS(bay)),
    DP_FIELD(unit, aura, DP_POLYMORPHIC(aura, auras)),
    DP_FIELD(unit, ally, DP_REFERENCE(unit)),
    DP_FIELD(unit, doubled, DP_NOT_EDITABLE));
DP_DERIVED(hero, unit, base, DP_FIELD(hero, kit, DP_AS(item)));
// clang-format on

void (*on_finish)(void);

static dp_status finish_unit(void *definition, dp_arena *arena, dp_error *error)
{
    (void)arena;
    unit *made = definition;
    made->doubled = made->mass * 2;
    made->scale = &made->mass;
    if (on_finish)
        on_finish();
    if (made->mass == 666 && error)
        *error = (dp_error){.status = DP_BAD_VALUE};
    return made->mass == 666 ? DP_BAD_VALUE : DP_OK;
}

DP_FAMILY(units, DP_POOLED(unit, 96, .finish = finish_unit),
          DP_POOLED(hero, 96, .finish = finish_unit));

char *quoted(const char *text)
{
    static char copies[8][8192];
    static size_t turn;
    char *copy = copies[turn++ % COUNT_OF(copies)];
    size_t length = strlen(text);
    assert_true(length < sizeof copies[0]);
    for (size_t at = 0; at <= length; at++)
        copy[at] = (char)(text[at] == '\'' ? '"' : text[at]);
    return copy;
}

dp_source source_of(const char *text)
{
    return dp_source_from_text("file", quoted(text));
}

typedef struct heard_text {
    char *bytes;
    size_t length;
} heard_text;

static bool hear(void *context, const char *bytes, size_t count)
{
    heard_text *text = context;
    char *grown = realloc(text->bytes, text->length + count + 1);
    if (!grown)
        abort();
    text->bytes = grown;
    for (size_t at = 0; at < count; at++)
        text->bytes[text->length++] = (char)(bytes[at] == '"' ? '\'' : bytes[at]);
    text->bytes[text->length] = '\0';
    return true;
}

static heard_text reply;

void listen_to(dp_console *console, dp_library *library, dp_pack *const *packs)
{
    static const dp_mount_options mounting = {.default_type = DP_TYPE(unit)};
    dp_console_options options = {.library = library, .packs = packs, .mount_options = &mounting};
    dp_console_start(console, library->manager, (dp_sink){hear, &reply}, &options);
}

const char *type_at(dp_console *console, const char *text)
{
    reply.length = 0;
    hear(&reply, "", 0);
    dp_console_feed(console, quoted(text), strlen(text));
    dp_console_feed(console, "\n", 1);
    return reply.bytes;
}

char *all_values(dp_library *library)
{
    heard_text text = {0};
    dp_write_options how = {
        .compact = true, .name_of = dp_library_reference_name, .context = library};
    hear(&text, "", 0);
    for (dp_definition each = {0}; dp_library_next(library, NULL, &each);) {
        hear(&text, each.name, strlen(each.name));
        assert_ok(
            dp_write_json_to(dp_definition_property(&each), (dp_sink){hear, &text}, &how, NULL));
        hear(&text, "\n", 1);
    }
    return text.bytes;
}

void unmount_all(dp_library *library)
{
    for (dp_pack *pack = dp_library_next_pack(library, NULL); pack;) {
        bool is_gone = dp_unmount(library, pack, NULL) == DP_OK;
        pack = dp_library_next_pack(library, is_gone ? NULL : pack);
    }
    assert_null(dp_library_next_pack(library, NULL));
}
