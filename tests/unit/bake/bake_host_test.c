/* What baking refuses, and its limits. tests/bake compiles and runs what it accepts. */
#include <math.h>
#include <stdio.h>

#include "test.h"
#include "tool/bake.h"
#include "tool/schema.h"

typedef struct {
    uint8_t low, high;
} pair;

typedef pair secret;

typedef struct {
    pair hidden;
} masked;

typedef struct {
    const char *key;
    masked value;
} masked_entry;

typedef struct {
    uint32_t shown;
    uint32_t derived;
} partial;

typedef struct item {
    const struct item *next;
    const masked_entry *masks;
    uint8_t mask_count;
    const partial *parts;
    uint8_t part_count;
    secret secret;
    float ratio;
    const struct item *inner;
    uint8_t inner_count;
    bool is_heavy;
} item;

static uint8_t get_low(const pair *stored)
{
    return stored->low;
}

static bool set_low(pair *stored, uint8_t shown)
{
    stored->low = shown;
    return true;
}

/* Does to the loaded item what no file can. */
static void (*spoil)(item *loaded);

static dp_status finish(void *definition, dp_arena *arena, dp_error *error)
{
    (void)arena;
    (void)error;
    if (spoil)
        spoil(definition);
    return DP_OK;
}

// clang-format off
DP_ACCESSOR(low_half, pair, uint8_t, get_low, set_low);
DP_OPAQUE(secret);
DP_STRUCT(masked, DP_FIELD(masked, hidden, DP_THROUGH(low_half)));
DP_STRUCT(partial, DP_FIELD(partial, shown));
DP_STRUCT(pair, DP_FIELD(pair, low), DP_FIELD(pair, high));
DP_STRUCT(item,
    DP_FIELD(item, next, DP_REFERENCE(item)),
    DP_ARENA_DICT(item, masks, mask_count, masked_entry, DP_AS(masked)),
    DP_ARENA_LIST(item, parts, part_count, DP_AS(partial)),
    DP_FIELD(item, secret, DP_AS(secret), DP_NOT_SAVED),
    DP_FIELD(item, ratio),
    DP_ARENA_LIST(item, inner, inner_count, DP_AS(item)));
// clang-format on

DP_FAMILY(family, DP_POOLED(item, 4, .finish = finish), DP_POOLED(pair, 65535));
static DP_MANAGER(ports, 65535, 0);
static DP_LIBRARY(library, &ports, &family);
static DP_PACK(pack, 32 << 20);
static DP_PACK(other, 4096);
static DP_ARENA(scratch, 8 << 20);

static const dp_mount_options options = {.default_type = DP_TYPE(item)};
static dp_error error;
static char output[16384];
static size_t written;

/* Keeps the start of the text. */
static bool keep(void *context, const char *bytes, size_t count)
{
    (void)context;
    for (size_t i = 0; i < count && written + 1 < sizeof output; i++)
        output[written++] = bytes[i];
    output[written] = '\0';
    return true;
}

static bool refuse(void *context, const char *bytes, size_t count)
{
    (void)context, (void)bytes, (void)count;
    return false;
}

static void mount(dp_pack *into, const char *text)
{
    dp_source file = dp_source_from_text("test.json", text);
    (void)dp_unmount(&library, into, NULL);
    assert_ok(dp_mount(&library, into, &file, 1, &options, NULL));
}

static dp_status bake_as(const char *symbol, const char *header, dp_arena *arena)
{
    written = 0;
    dp_status status =
        dp_tool_bake(&pack, symbol, &header, 1, NULL, arena, (dp_sink){keep, NULL}, &error);
    assert_int_equal(written == 0, status != DP_OK);
    assert_int_equal(dp_arena_usage(arena).used, 0);
    return status;
}

static dp_status bake(const char *text)
{
    mount(&pack, text);
    return bake_as("base", "game.h", &scratch);
}

TEST(the_text_is_readable)
{
    assert_ok(bake("{\"a\": {\"next\": \"b*/\", \"parts\": [{\"shown\": 3}]}, \"b*/\": {}}"));
    assert_contains(output, "#include \"game.h\"\n");
    assert_contains(output, "static const item base_def_a = {\n"
                            "    .next = &base_def1_b__,\n"
                            "    .mask_count = 0,\n"
                            "    .parts = DP_BAKED_ITEMS_V1(partial){\n"
                            "        {.shown = 3},\n"
                            "    },\n");
    assert_ok(bake("{}"));
    assert_contains(output, "DP_BAKED_PACK_V1(base, \"base\", 0, NULL, NULL);");
}

static void fill_secret(item *loaded)
{
    loaded->secret.high = 1;
}

static void derive_flag(item *loaded)
{
    loaded->is_heavy = true;
}

static void derive_part(item *loaded)
{
    static const partial parts[] = {{1, 0}, {1, 2}};
    loaded->parts = parts;
    loaded->part_count = 2;
}

static void make_nan(item *loaded)
{
    loaded->ratio = NAN;
}

static void hold_itself(item *loaded)
{
    loaded->inner = loaded;
    loaded->inner_count = 1;
}

TEST(what_would_be_lost_is_refused_by_path)
{
    assert_status(bake("{\"a\": {\"masks\": {\"eye\": {\"hidden\": 1}}}}"), DP_UNSUPPORTED);
    assert_path(error, "a.masks.eye.hidden");
    assert_cause(error, "DP_STORED_AS");

    static const struct {
        void (*spoil)(item *loaded);
        dp_status status;
        const char *path;
        const char *cause;
    } cases[] = {
        {fill_secret, DP_UNSUPPORTED, "a.secret", "opaque"},
        {derive_flag, DP_UNSUPPORTED, "a", "after inner_count"},
        {derive_part, DP_UNSUPPORTED, "a.parts[1]", "after shown"},
        {make_nan, DP_BAD_VALUE, "a.ratio", "NaN"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        spoil = cases[i].spoil;
        assert_status(bake("{\"a\": {}}"), cases[i].status);
        assert_path(error, cases[i].path);
        assert_cause(error, cases[i].cause);
    }
    spoil = NULL;
    mount(&pack, "{\"a\": {}}");
    dp_definition found;
    assert_ok(dp_library_find_any(&library, "a", &found));
    hold_itself((item *)found.object);
    assert_status(bake_as("base", "game.h", &scratch), DP_TOO_DEEP);
    *(item *)found.object = (item){0};
}

TEST(a_reference_into_another_pack_is_refused)
{
    mount(&other, "{\"far\": {}}");
    assert_status(bake("{\"near\": {\"next\": \"far\"}}"), DP_NOT_FOUND);
    assert_path(error, "near.next");
}

TEST(symbols_and_headers_must_suit_c)
{
    mount(&pack, "{\"a\": {}}");
    static const char *const symbols[] = {"", "1st", "my-pack", "while", "a;b"};
    for (size_t i = 0; i < COUNT_OF(symbols); i++)
        assert_status(bake_as(symbols[i], "game.h", &scratch), DP_BAD_NAME);
    static const char *const headers[] = {"", "a\"b.h", "a.h\nint x;", "a\\b.h", "<>"};
    for (size_t i = 0; i < COUNT_OF(headers); i++)
        assert_status(bake_as("base", headers[i], &scratch), DP_BAD_NAME);
    assert_ok(bake_as("Pack_2", "<game/types.h>", &scratch));
    assert_contains(output, "#include <game/types.h>\n");
    assert_ok(bake_as("base", "\"my game.h\"", &scratch));
    assert_contains(output, "#include \"my game.h\"\n");
}

TEST(a_small_scratch_or_a_refusing_sink_is_reported)
{
    mount(&pack, "{\"a\": {\"parts\": [{}]}}");
    static _Alignas(16) char bytes[4096];
    dp_status baked = DP_FULL;
    dp_status described = DP_FULL;
    for (size_t size = 0; size <= sizeof bytes; size += 16) {
        dp_arena small = dp_arena_over("small", bytes, size);
        baked = bake_as("base", "game.h", &small);
        described = dp_tool_schema(&family, NULL, NULL, &small, (dp_sink){0}, &error);
        assert_true(baked == DP_FULL || (size > 0 && baked == DP_OK));
        assert_true(described == DP_FULL || (size > 0 && described == DP_OK));
    }
    assert_ok(baked);
    assert_ok(described);
    dp_sink closed = {refuse, NULL};
    assert_status(dp_tool_bake(&pack, "a", NULL, 0, NULL, &scratch, closed, NULL), DP_IO_FAILED);
    assert_status(dp_tool_schema(&family, NULL, NULL, &scratch, closed, NULL), DP_IO_FAILED);
}

TEST(a_pack_has_at_most_65535_definitions)
{
    static char text[4 << 20];
    size_t length = 0;
    for (int count = 1; count <= 65536; count++) {
        length +=
            (size_t)snprintf(text + length, 64, "%c\"p%d\":{\"_type\":\"pair\",\"_abstract\":true}",
                             count == 1 ? '{' : ',', count);
        memcpy(text + length, "}", 2);
        if (count >= 65535)
            assert_status(bake(text), count == 65535 ? DP_OK : DP_FULL);
    }
}

TEST(the_schema_uses_the_games_own_keys_and_default_type)
{
    dp_mount_options renamed = {
        .default_type = DP_TYPE(pair), .name_key = "id", .extends_key = "copy-from"};
    written = 0;
    assert_ok(dp_tool_schema(&family, NULL, &renamed, &scratch, (dp_sink){keep, NULL}, NULL));
    assert_contains(output, "\"required\": [\"id\"]");
    assert_contains(output, "\"copy-from\": {");
    assert_contains(output, "\"else\": {\n        \"$ref\": \"#/definitions/pair.definition\"");
    assert_false(text_contains(output, "_extends"));
}

RUN_TESTS(CASE(the_text_is_readable), CASE(what_would_be_lost_is_refused_by_path),
          CASE(a_reference_into_another_pack_is_refused), CASE(symbols_and_headers_must_suit_c),
          CASE(a_small_scratch_or_a_refusing_sink_is_reported),
          CASE(a_pack_has_at_most_65535_definitions),
          CASE(the_schema_uses_the_games_own_keys_and_default_type))
