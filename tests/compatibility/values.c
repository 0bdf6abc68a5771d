/* Properties, reading and writing. */
#include "frozen.h"

static DP_ARENA(arena, 1 << 15);
static monster troll;
static sword club;

static dp_property field(const char *key)
{
    return dp_property_by_key(DP_PROPERTY(monster, &troll), key);
}

static bool is_first(void *context, size_t index, const char *key, dp_property child)
{
    *(int *)context += key != NULL && child.type != NULL;
    return index == 0;
}

static void use_kinds(void)
{
    static const struct {
        const char *key;
        dp_kind kind;
    } kinds[] = {
        {"nothing", DP_KIND_OPAQUE},   {"is_boss", DP_KIND_BOOL},     {"speed", DP_KIND_INTEGER},
        {"breed", DP_KIND_ENUM},       {"moves", DP_KIND_FLAGS},      {"label", DP_KIND_STRING},
        {"wields", DP_KIND_REFERENCE}, {"loot", DP_KIND_POLYMORPHIC}, {"cry", DP_KIND_OBJECT},
        {"lair", DP_KIND_ARRAY},       {"rolls", DP_KIND_LIST},       {"drops", DP_KIND_DICT}};
    for (size_t at = 0; at < sizeof kinds / sizeof kinds[0]; at++)
        CHECK(dp_property_kind(field(kinds[at].key)) == kinds[at].kind);
    CHECK(dp_property_kind(field("tint")) != DP_KIND_ACCESSOR);
}

static void use_scalars(void)
{
    bool truth = false;
    int64_t whole = 0;
    uint64_t bits = 0;
    OK(dp_property_set_bool(field("is_boss"), true, NULL));
    OK(dp_property_get_bool(field("is_boss"), &truth));
    OK(dp_property_set_int(field("speed"), 12, NULL));
    OK(dp_property_get_int(field("speed"), &whole));
    OK(dp_property_set_uint(field("seed"), UINT64_MAX, NULL));
    OK(dp_property_get_uint(field("seed"), &bits));
    CHECK(truth && whole == 12 && troll.half_speed == 6 && bits == UINT64_MAX);
    GIVES(DP_OUT_OF_RANGE, dp_property_set_int(field("armour"), 101, NULL));
    GIVES(DP_READ_ONLY, dp_property_set_int(field("level"), 1, NULL));
    CHECK(field("level").read_only);

    double real = 0;
    dp_property reach = dp_property_by_index(DP_PROPERTY(sword, &club), 2);
    CHECK(dp_property_kind(reach) == DP_KIND_FIXED);
    CHECK(dp_property_kind(DP_PROPERTY(double, &real)) == DP_KIND_FLOAT);
    OK(dp_property_set_real(reach, 0.25, NULL));
    OK(dp_property_get_fixed(reach, 4, &whole));
    OK(dp_property_set_fixed(reach, 1, 5, NULL));
    OK(dp_property_get_real(reach, &real));
    CHECK(whole == 4 && real == 2.5);

    char text[16];
    size_t length = 0;
    OK(dp_property_set_text(field("moves"), "swims|flies", NULL, NULL));
    GIVES(DP_FULL, dp_property_get_text(field("moves"), text, 4, &length));
    OK(dp_property_get_text(field("moves"), text, length + 1, NULL));
    SAME(text, "flies|swims");
}

void use_properties(void)
{
    OK(dp_property_reset(DP_PROPERTY(monster, &troll), NULL));
    OK(dp_property_reset(DP_PROPERTY(sword, &club), NULL));
    SAME(club.sound, "clang");
    use_kinds();
    use_scalars();

    dp_property found;
    OK(dp_property_set_reference(field("wields"), DP_PROPERTY(sword, &club), NULL));
    OK(dp_property_set_type(field("loot"), DP_TYPE(potion), &arena, NULL));
    CHECK(dp_property_target(field("loot")).type == troll.loot.type && troll.loot.data);
    OK(dp_property_find(DP_PROPERTY(monster, &troll), "wields.reach", &found, NULL));
    CHECK(found.data == &club.reach);
    OK(dp_property_clear(field("wields"), NULL));

    int visits = 0;
    dp_property_visitor *visitor = is_first;
    OK(dp_property_grow(field("taunt"), &arena, &found, NULL));
    OK(dp_property_set_text(found, "grr", &arena, NULL));
    OK(dp_property_insert(field("scores"), "won", NULL, NULL, NULL));
    OK(dp_property_insert(field("scores"), "lost", NULL, NULL, NULL));
    GIVES(DP_TOO_LONG, dp_property_insert(field("scores"), "drawn", NULL, NULL, NULL));
    OK(dp_property_enumerate(DP_PROPERTY(monster, &troll), visitor, &visits));
    CHECK(visits == 2);
    OK(dp_property_filter(field("scores"), visitor, &visits, NULL, NULL));
    CHECK(dp_property_count(field("scores")) == 1 && !troll.wields);
}

static const void *find_club(void *context, const char *name, const dp_type *type)
{
    return type == DP_TYPE(sword) && strcmp(name, "club") == 0 ? context : NULL;
}

static const char *name_club(void *context, const dp_type *type, const void *object)
{
    return type == DP_TYPE(sword) && object == context ? "club" : NULL;
}

static bool read_part(void *context, size_t offset, void *into, size_t count)
{
    memcpy(into, (const char *)context + offset, count);
    return true;
}

static void use_reading(void)
{
    static char bytes[1 << 14];
    static char text[] = "{\"wields\": \"club\", \"title\": \"Troll\", \"unheard\": 1}";
    dp_arena scratch = dp_arena_over("scratch", bytes, sizeof bytes);
    dp_source slow = {0};
    slow.size = strlen(text);
    slow.read = read_part;
    slow.context = text;
    slow.buffer_size = 16;

    dp_read_options options = {0};
    options.strict = true;
    options.skip_unknown = true;
    options.scratch = &scratch;
    options.find = find_club;
    options.context = &club;
    OK(dp_read_syntax(&slow, &arena, NULL, NULL));
    OK(dp_read_json(DP_PROPERTY(monster, &troll), &slow, &arena, &options, NULL));
    CHECK(troll.wields == &club && dp_arena_usage(&scratch).peak > 0);

    dp_error error;
    dp_source bad = dp_source_from_text("bad.json", "{\"gold\": 1,\n \"lair\": [[0, 300]]}");
    GIVES(DP_OUT_OF_RANGE, dp_read(DP_PROPERTY(monster, &troll), &bad, &arena, NULL, &error));
    CHECK(error.file == bad.name && error.line == 2 && error.column == 15 && troll.gold == 0);
    SAME(error.path, "lair[0][1]");

    dp_source xml = dp_source_from_text("good.xml", "<troll gold='-5'/>");
    OK(dp_read_xml(DP_PROPERTY(monster, &troll), &xml, &arena, NULL, NULL));
}

void use_text(void)
{
    use_reading();
    dp_write_options options = {0};
    options.name_of = name_club;
    options.context = &club;
    OK(dp_write_json_to(DP_PROPERTY(monster, &troll), out, &options, NULL));
    OK(dp_write_xml_to(DP_PROPERTY(monster, &troll), out, &options, NULL));

    char text[128];
    size_t length = 0;
    options.compact = true;
    GIVES(DP_FULL, dp_write_json(DP_PROPERTY(sword, &club), NULL, 0, &length, &options, NULL));
    OK(dp_write_json(DP_PROPERTY(sword, &club), text, length + 1, NULL, &options, NULL));
    SAME(text, "{\"weight\":3,\"damage\":1,\"reach\":2.5,\"sound\":\"clang\"}");
    OK(dp_write_xml(DP_PROPERTY(item, &club.base), text, sizeof text, NULL, &options, NULL));
    SAME(text, "<item><weight>3</weight></item>");

    dp_arena_clear(&arena);
    CHECK(dp_arena_usage(&arena).used == 0);
}
