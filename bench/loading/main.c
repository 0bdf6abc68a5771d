/* Reading and writing files of definitions. Every result is compared with Dataport's, field by
 * field, before anything is timed. */
#include "../../src/property/collection.h"
#include "../../src/property/value.h"
#include "loader.h"
#include "measure.h"

/* Made by build.mk. It is empty without CORPUS. */
extern const char corpus_folder[];

static const loader *const json_loaders[CONTENDER_MAX] = {
    &dataport_json_loader, &simdjson_loader, &rapidjson_loader, &cjson_loader, &jsmn_loader};
static const loader *const xml_loaders[CONTENDER_MAX] = {&dataport_xml_loader, &rapidxml_loader,
                                                         &pugixml_loader};
static const saver *const savers[] = {&dataport_saver, &rapidjson_saver};

static char file[FILE_MAX + FILE_PADDING];
static size_t file_size;
static const dp_type *file_type;
static const loader *loaders[CONTENDER_MAX];
static bool is_compact;

typedef union loaded {
    fleet ships;
    armoury weapons;
    sheet numbers;
} loaded;

static void require(bool holds, const char *name, const char *implementation)
{
    if (holds)
        return;
    board_print(name);
    board_print(": the wrong result from ");
    board_print(implementation);
    board_print("\n");
    board_exit(1);
}

static loaded load(size_t contender)
{
    if (file_type == DP_TYPE(fleet))
        return (loaded){.ships = loaders[contender]->read_ships(file, file_size)};
    if (file_type == DP_TYPE(sheet))
        return (loaded){.numbers = loaders[contender]->read_sheet(file, file_size)};
    return (loaded){.weapons = loaders[contender]->read_weapons(file, file_size)};
}

static uint32_t run_loader(size_t contender)
{
    (void)load(contender);
    return 0;
}

/* Peers have no structs for the other files of the corpus, and do the first half of the job. */
static uint32_t run_parser(size_t contender)
{
    if (contender == 0)
        read_any(file_type, file, file_size);
    else
        require(loaders[contender]->parse(file, file_size), "parsing", loaders[contender]->name);
    return 0;
}

/* Dataport comes first, and its result lies apart from the peers'. */
static void check_loaders(const char *name, const char *memory_name, size_t count)
{
    loaded expected;
    for (size_t at = 0; at < count; at++) {
        if (loaders[at]->release)
            loaders[at]->release();
        size_t heap = heap_in_use();
        loaded result = load(at);
        size_t memory = loaders[at]->release ? heap_in_use() - heap : loaders[at]->static_memory();
        expected = at == 0 ? result : expected;
        require(dp_values_equal(file_type, &result, &expected, 0), name, loaders[at]->name);
        if (memory_name && !bench_is_counting())
            bench_report(memory_name, loaders[at]->name, "bytes", (uint64_t)memory * 100);
    }
}

/* Those of the file's format, less one that cannot read it. Under Callgrind the peers would take
 * a minute, and their time is what counts. */
static contenders choose_loaders(uint32_t (*run)(size_t), const loader *unfit)
{
    const loader *const *wanted = *file == '<' ? xml_loaders : json_loaders;
    contenders field = {.run = run};
    for (size_t at = 0; at < CONTENDER_MAX; at++) {
        if (wanted[at] && wanted[at] != unfit && (at == 0 || !bench_is_counting())) {
            loaders[field.count] = wanted[at];
            field.names[field.count++] = wanted[at]->name;
        }
    }
    return field;
}

static void compare_loaders(const char *name, const char *memory_name)
{
    contenders field = choose_loaders(run_loader, NULL);
    check_loaders(name, memory_name, field.count);
    measure(name, &field, (uint32_t)file_size);
}

static void compare_on_ships(void)
{
    static const struct {
        const char *name, *memory_name;
        file_style style;
    } layouts[] = {
        {"read indented JSON, a byte", "extra memory for indented JSON", INDENTED_JSON},
        {"read minified JSON, a byte", NULL, MINIFIED_JSON},
        {"read JSON with shuffled keys, a byte", NULL, SHUFFLED_JSON},
        {"read JSON with tabs, a byte", NULL, TABBED_JSON},
        {"read JSON indented by one, a byte", NULL, NARROW_JSON},
        {"read JSON indented by four, a byte", NULL, WIDE_JSON},
        {"read JSON with CRLF, a byte", NULL, CRLF_JSON},
        {"read JSON with spaced colons, a byte", NULL, SPACED_JSON},
        {"read JSON that is not ASCII, a byte", NULL, ACCENTED_JSON},
        {"read JSON with escapes, a byte", NULL, ESCAPED_JSON},
        {"read XML, a byte", "extra memory for XML", INDENTED_XML},
        {"read XML with attributes, a byte", NULL, ATTRIBUTE_XML},
    };
    file_type = DP_TYPE(fleet);
    for (size_t at = 0; at < sizeof layouts / sizeof *layouts; at++) {
        file_style style = layouts[at].style;
        file_size = generate_ships(style, file);
        contenders field = choose_loaders(run_loader, style == ESCAPED_JSON ? &jsmn_loader : NULL);
        /* The peers' code for ships takes elements alone. */
        field.count = style == ATTRIBUTE_XML ? 1 : field.count;
        check_loaders(layouts[at].name, layouts[at].memory_name, field.count);
        measure(layouts[at].name, &field, (uint32_t)file_size);
    }
}

static void compare_on_sheets(void)
{
    static const char *const names[] = {[JSON_TILES] = "read a JSON tile array, a byte",
                                        [JSON_VERTICES] = "read JSON floats of six places, a byte",
                                        [XML_TILES] = "read tiles in XML text, a byte",
                                        [XML_LETTERS] = "read a font's XML attributes, a byte"};
    file_type = DP_TYPE(sheet);
    for (unsigned style = 0; style < sizeof names / sizeof *names; style++) {
        file_size = generate_sheet((sheet_style)style, file);
        compare_loaders(names[style], NULL);
    }
}

static char *append(char *to, const char *text)
{
    while ((*to = *text++) != '\0')
        to++;
    return to;
}

static void compare_on_file(const char *file_name, const dp_type *type)
{
    static char name[512];
    require(dp_strlen(corpus_folder) < sizeof name / 2, corpus_folder, "so long a path");
    append(append(name, corpus_folder), file_name);
    require(board_read_file(name, file, FILE_MAX, &file_size), name, "reading it");
    file[file_size] = '\0';
    file_type = type;
    append(append(append(name, "read "), file_name), ", a byte");
    if (type == DP_TYPE(armoury)) {
        compare_loaders(name, "extra memory for wz2100_weapons.json");
    } else {
        contenders field = choose_loaders(run_parser, NULL);
        measure(name, &field, (uint32_t)file_size);
    }
}

static void compare_on_corpus(void)
{
    index_weapon_fields();
    for (const corpus_file *each = corpus_files; each->name; each++)
        compare_on_file(each->name, each->type);
}

static uint32_t run_mount(size_t contender)
{
    return contender == 0 ? mount_ships(file, file_size)
                          : dataport_json_loader.read_ships(file, file_size).count;
}

static void compare_mounting(void)
{
    const char *name = "mount a text pack, a byte";
    file_size = generate_ships(INDENTED_JSON, file);
    fleet ships = dataport_json_loader.read_ships(file, file_size);
    require(mount_ships(file, file_size) == SHIP_COUNT && mounted_ships_are(&ships), name,
            "dataport");
    contenders field = {{"dataport", "reading alone"}, 2, unmount_ships, run_mount};
    measure(name, &field, (uint32_t)file_size);
}

static DP_ARENA(copies, SHIP_COUNT * 456);
static const fleet to_write = {peer_ships, SHIP_COUNT};

/* RapidJSON prints a float as a double. Eighths have the same few digits either way. */
static void round_to_eighths(float *real)
{
    *real = (float)(int32_t)(*real * 8) / 8;
}

static void prepare_ships_to_write(void)
{
    fleet ships = dataport_json_loader.read_ships(file, generate_ships(INDENTED_JSON, file));
    require(dp_copy_value(DP_TYPE(fleet), &ships, &ships, &copies, NULL) == DP_OK, "copying",
            "dataport");
    for (size_t at = 0; at < SHIP_COUNT; at++) {
        peer_ships[at] = ships.ships[at];
        ship *each = &peer_ships[at].value;
        float *reals[] = {&each->max_speed, &each->acceleration, &each->turn_rate,
                          &each->camera.x,  &each->camera.y,     &each->camera.z};
        for (size_t real = 0; real < sizeof reals / sizeof *reals; real++)
            round_to_eighths(reals[real]);
        for (size_t slot = 0; slot < each->gun_count; slot++)
            round_to_eighths(&each->guns[slot].range);
    }
}

static uint32_t run_saver(size_t contender)
{
    return savers[contender]->write_ships(&to_write, is_compact).size != 0;
}

static void compare_savers(const char *name, bool compact)
{
    contenders field = {.run = run_saver};
    is_compact = compact;
    for (size_t at = 0; at < sizeof savers / sizeof savers[0] && savers[at]; at++) {
        saved result = savers[at]->write_ships(&to_write, compact);
        fleet again = dataport_json_loader.read_ships(result.text, result.size);
        require(dp_values_equal(DP_TYPE(fleet), &again, &to_write, 0), name, savers[at]->name);
        field.names[field.count++] = savers[at]->name;
    }
    measure(name, &field, SHIP_COUNT);
}

int main(void)
{
    compare_on_ships();
    compare_on_sheets();
    if (corpus_files)
        compare_on_corpus();
    compare_mounting();
    prepare_ships_to_write();
    compare_savers("write indented JSON, a ship", false);
    compare_savers("write compact JSON, a ship", true);
    return 0;
}
