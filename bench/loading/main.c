/* Reading and writing files of definitions. Every result is compared with Dataport's, field by
 * field, before anything is timed. */
#include "../../src/property/collection.h"
#include "../../src/property/value.h"
#include "loader.h"
#include "measure.h"

/* Made by build.mk. It is empty without CORPUS. */
extern const char weapons_path[];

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
    return (loaded){.weapons = loaders[contender]->read_weapons(file, file_size)};
}

static uint32_t run_loader(size_t contender)
{
    loaded result = load(contender);
    return dp_list_count(file_type, &result) != 0;
}

/* Dataport comes first, and its result lies apart from the peers'. */
static void check_loaders(const char *name, const char *memory_name, size_t count)
{
    loaded expected = load(0);
    if (memory_name && !bench_is_counting())
        bench_report(memory_name, "dataport", "bytes", (uint64_t)dataport_scratch() * 100);
    for (size_t at = 1; at < count; at++) {
        loaders[at]->release();
        size_t heap = heap_in_use();
        loaded result = load(at);
        require(dp_values_equal(file_type, &result, &expected, 0), name, loaders[at]->name);
        if (memory_name && !bench_is_counting())
            bench_report(memory_name, loaders[at]->name, "bytes",
                         (uint64_t)(heap_in_use() - heap) * 100);
    }
}

static void compare_loaders(const char *name, const char *memory_name, const loader *const *wanted)
{
    contenders field = {.run = run_loader};
    for (size_t at = 0; at < CONTENDER_MAX; at++) {
        if (wanted[at]) {
            loaders[field.count] = wanted[at];
            field.names[field.count++] = wanted[at]->name;
        }
    }
    check_loaders(name, memory_name, field.count);
    measure(name, &field, (uint32_t)file_size);
}

static void compare_on_ships(const char *name, const char *memory_name, file_style style)
{
    file_size = generate_ships(style, file);
    file_type = DP_TYPE(fleet);
    compare_loaders(name, memory_name, style == INDENTED_XML ? xml_loaders : json_loaders);
}

static void compare_on_weapons(void)
{
    require(board_read_file(weapons_path, file, FILE_MAX, &file_size), weapons_path, "reading it");
    file[file_size] = '\0';
    file_type = DP_TYPE(armoury);
    index_weapon_fields();
    compare_loaders("read wz2100_weapons.json, a byte", "extra memory for wz2100_weapons.json",
                    json_loaders);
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

static DP_ARENA(copies, 128 * 1024);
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
    compare_on_ships("read indented JSON, a byte", "extra memory for indented JSON", INDENTED_JSON);
    compare_on_ships("read minified JSON, a byte", NULL, MINIFIED_JSON);
    compare_on_ships("read JSON with shuffled keys, a byte", NULL, SHUFFLED_JSON);
    if (*weapons_path)
        compare_on_weapons();
    compare_mounting();
    prepare_ships_to_write();
    compare_savers("write indented JSON, a ship", false);
    compare_savers("write compact JSON, a ship", true);
    if (DP_CONFIG_XML)
        compare_on_ships("read XML, a byte", "extra memory for XML", INDENTED_XML);
    return 0;
}
