/* A save and a store's image, which every later release must load. Never edit this or its files.
 * `saved_game FOLDER` checks them, and `saved_game FOLDER write` made them. */
#include <dataport/dataport.h>
#include <stdio.h>
#include <string.h>

typedef struct tool {
    uint8_t wear;
} tool;
typedef struct torch {
    tool base;
    float hours;
} torch;
typedef struct count {
    const char *key;
    int32_t value;
} count;
typedef struct task {
    uint8_t kind;
    union {
        int16_t steps;
        char word[8];
    } as;
} task;

typedef struct hero {
    char name[12];
    bool is_awake, has_pet, has_boat;
    int64_t debt;
    double height;
    int32_t speed;
    uint8_t mood, traits, pet, boat, count_count;
    unsigned rank : 3;
    int8_t bonus[2];
    const tool *favourite;
    DP_VARIANT(tool) held;
    const count *counts;
    task tasks[2];
    const char *notes;
} hero;

// clang-format off
DP_ENUM_NAMES(moods, DP_VALUE(0, "calm"), DP_VALUE(1, "cross"));
DP_ENUM_NAMES(traits, DP_VALUE(1, "brave"), DP_VALUE(128, "tall"));
DP_ENUM_NAMES(task_kinds, DP_VALUE(0, "walk"), DP_VALUE(1, "say"));
DP_STRUCT(tool, DP_FIELD(tool, wear));
DP_DERIVED(torch, tool, base, DP_FIELD(torch, hours));
DP_FAMILY(tools, DP_MEMBER(torch));
DP_CASES(task, DP_CASE(task, 0, DP_FIELD_IN(task, as, steps)), DP_CASE(task, 1, DP_FIELD_IN(task, as, word)));
DP_UNION(task, DP_UNION_TAG(task, kind, task_kinds));
DP_STRUCT(hero,
    DP_FIELD(hero, name), DP_FIELD(hero, is_awake), DP_FIELD(hero, debt), DP_FIELD(hero, height),
    DP_FIELD(hero, speed, DP_FIXED(16)), DP_FIELD(hero, mood, DP_ENUM(moods)),
    DP_FIELD(hero, traits, DP_FLAGS(traits)), DP_OPTIONAL(hero, pet, has_pet),
    DP_OPTIONAL(hero, boat, has_boat), DP_BITS(hero, rank, unsigned, 3),
    DP_ARRAY(hero, bonus, DP_INDEXED_BY(moods)), DP_FIELD(hero, favourite, DP_REFERENCE(tool)),
    DP_FIELD(hero, held, DP_POLYMORPHIC(tool, tools)), DP_ARENA_DICT(hero, counts, count_count, count),
    DP_ARRAY(hero, tasks, DP_AS(task)), DP_FIELD(hero, notes, DP_RAW));
// clang-format on

static const tool spade = {1};
static const torch lamp = {{2}, 0.25f};
static const count counts[] = {{"keys", 70000}, {"rats", -1}};
static const hero expected = {.name = "Ren\xc3\xa9"
                                      "e",
                              .is_awake = true,
                              .debt = INT64_MIN,
                              .height = 1.7,
                              .speed = -0x18000,
                              .mood = 1,
                              .traits = 129,
                              .pet = 4,
                              .has_pet = true,
                              .rank = 5,
                              .bonus = {-1, 2},
                              .favourite = &spade,
                              .held = {&lamp.base, DP_TYPE(torch)},
                              .counts = counts,
                              .count_count = 2,
                              .tasks = {{0, {.steps = 300}}, {1, {.word = "hello"}}},
                              .notes = "[1,{}]"};

static DP_ARENA(arena, 8192);
static DP_MANAGER(ports, 1, 0);
static char image[4096], save[1024];
static uint8_t volume = 11;

static const char *name_of(void *context, const dp_type *type, const void *object)
{
    (void)context, (void)type;
    return object == &spade ? "spade" : NULL;
}

static const void *find(void *context, const char *name, const dp_type *type)
{
    (void)context, (void)type;
    return strcmp(name, "spade") == 0 ? &spade : NULL;
}

static dp_status check_version(void *context, uint32_t version, dp_property value)
{
    (void)context, (void)value;
    return version == 7 ? DP_OK : DP_BAD_VALUE;
}

static bool read_image(void *context, size_t offset, void *into, size_t size)
{
    return memcpy(into, (char *)context + offset, size);
}

static bool program_image(void *context, size_t offset, const void *bytes, size_t size)
{
    return memcpy((char *)context + offset, bytes, size);
}

static bool erase_image(void *context, size_t offset)
{
    return memset((char *)context + offset, 0xff, 1024);
}

static const dp_device flash = {.read = read_image,
                                .program = program_image,
                                .erase = erase_image,
                                .context = image,
                                .size = sizeof image,
                                .sector_size = 1024,
                                .program_size = 8};

static size_t transfer(const char *folder, const char *name, char *bytes, size_t size, bool writes)
{
    char path[512];
    (void)snprintf(path, sizeof path, "%s/%s", folder, name);
    FILE *file = fopen(path, writes ? "wb" : "rb");
    if (!file)
        return 0;
    size = writes ? fwrite(bytes, 1, size, file) : fread(bytes, 1, size, file);
    return fclose(file) == 0 ? size : 0;
}

static bool write_files(const char *folder)
{
    dp_save_options options = {.version = 7, .name_of = name_of};
    dp_property value = DP_PROPERTY(hero, &expected);
    dp_store store;
    size_t length;
    if (dp_write_save(value, save, sizeof save, &length, &options, NULL) ||
        dp_store_open(&store, &flash, &arena, NULL) ||
        dp_store_save_settings(&store, "settings", &ports, "sound.", &options, NULL))
        return false;
    for (int turn = 0; turn < 6; turn++)
        if (dp_store_save(&store, "slot 1", value, &options, NULL))
            return false;
    return transfer(folder, "hero.cbor", save, length, true) &&
           transfer(folder, "hero.flash", image, sizeof image, true);
}

static bool is_expected(hero *loaded)
{
    dp_write_options options = {.name_of = name_of};
    char left[2048], right[2048];
    bool is_same =
        !dp_write_json(DP_PROPERTY(hero, loaded), left, sizeof left, NULL, &options, NULL) &&
        !dp_write_json(DP_PROPERTY(hero, &expected), right, sizeof right, NULL, &options, NULL) &&
        strcmp(left, right) == 0;
    *loaded = (hero){0};
    return is_same;
}

static bool check_files(const char *folder)
{
    dp_load_options options = {.find = find, .upgrade = check_version};
    dp_source file = {.bytes = save,
                      .size = transfer(folder, "hero.cbor", save, sizeof save, false)};
    hero loaded = {.has_boat = true};
    dp_property value = DP_PROPERTY(hero, &loaded);
    dp_store store;
    volume = 0;
    return !dp_read_save(value, &file, &arena, &options, NULL) && is_expected(&loaded) &&
           transfer(folder, "hero.flash", image, sizeof image, false) == sizeof image &&
           !dp_store_open(&store, &flash, &arena, NULL) &&
           !dp_store_load(&store, "slot 1", value, &arena, &options, NULL) &&
           is_expected(&loaded) &&
           !dp_store_load_settings(&store, "settings", &ports, "sound.", NULL, &options, NULL) &&
           volume == 11;
}

int main(int argc, char **argv)
{
    if (argc < 2 || dp_register(&ports, DP_NAME("sound.volume"), uint8_t, &volume) != DP_OK)
        return 2;
    return !(argc > 2 ? write_files : check_files)(argv[1]);
}
