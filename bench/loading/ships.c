/* The generator shares no code with the writer, so that the files do not favour the reader. */
#include "ships.h"

// clang-format off
DP_ENUM_NAMES(hulls,
    DP_VALUE(0, "corvette"), DP_VALUE(1, "frigate"), DP_VALUE(2, "cruiser"), DP_VALUE(3, "battleship"));
DP_STRUCT(point, DP_FIELD(point, x), DP_FIELD(point, y), DP_FIELD(point, z));
DP_STRUCT(gun, DP_FIELD(gun, model), DP_FIELD(gun, damage, DP_RANGE(0, 1000)), DP_FIELD(gun, range));
DP_STRUCT(ship,
    DP_FIELD(ship, title),
    DP_FIELD(ship, description),
    DP_FIELD(ship, hull, DP_ENUM(hulls)),
    DP_FIELD(ship, playable),
    DP_FIELD(ship, mass),
    DP_FIELD(ship, price),
    DP_FIELD(ship, shield),
    DP_FIELD(ship, max_speed),
    DP_FIELD(ship, acceleration),
    DP_FIELD(ship, turn_rate),
    DP_FIELD(ship, camera, DP_AS(point)),
    DP_ARRAY(ship, colour),
    DP_LIST(ship, guns, gun_count, DP_AS(gun)));
DP_ARENA_DICT_TYPE(fleet, ships, count, named_ship, DP_AS(ship));
// clang-format on

const char *const hull_names[HULL_COUNT] = {"corvette", "frigate", "cruiser", "battleship"};

#define SHIP_FIELDS 13
#define SHIP_SCALARS 10

static char *cursor;
static file_style chosen;
static unsigned depth;
static bool is_first;
static bool is_xml;
static bool is_in_tag; /* attributes may still be added */
static uint32_t value_seed;
static uint32_t order_seed;

static uint32_t draw(uint32_t *seed, uint32_t limit)
{
    *seed = *seed * 1664525u + 1013904223u;
    return (uint32_t)((uint64_t)*seed * limit >> 32);
}

/* Each value is seeded by its place, so the order of the keys does not change it. */
static uint32_t place_of(uint32_t parent, uint32_t index)
{
    uint32_t mixed = (parent * 31 + index + 1) * 2654435761u;
    return value_seed = mixed ^ mixed >> 15;
}

static void put(const char *text)
{
    while (*text)
        *cursor++ = *text++;
}

static void put_digits(uint32_t number, unsigned at_least)
{
    unsigned count = 1;
    for (uint32_t rest = number / 10; rest != 0 || count < at_least; rest /= 10)
        count++;
    for (unsigned at = count; at-- > 0; number /= 10)
        cursor[at] = (char)('0' + number % 10);
    cursor += count;
}

static void put_line(void)
{
    if (chosen == MINIFIED_JSON)
        return;
    put(chosen == CRLF_JSON ? "\r\n" : "\n");
    for (unsigned level = 0; level < depth; level++)
        put(chosen == TABBED_JSON   ? "\t"
            : chosen == WIDE_JSON   ? "    "
            : chosen == NARROW_JSON ? " "
                                    : "  ");
}

static void end_tag(void)
{
    put(is_in_tag ? ">" : "");
    is_in_tag = false;
}

/* `key` is NULL for an item. */
static void begin(const char *key)
{
    if (!is_xml && !is_first)
        put(",");
    is_first = false;
    end_tag();
    put_line();
    if (is_xml) {
        put("<");
        put(key ? key : "item");
        put(">");
    } else if (key) {
        put("\"");
        put(key);
        put(chosen == MINIFIED_JSON ? "\":" : chosen == SPACED_JSON ? "\" : " : "\": ");
    }
}

static void end(const char *key)
{
    if (!is_xml)
        return;
    put(is_in_tag ? "/>" : "</");
    if (!is_in_tag) {
        put(key ? key : "item");
        put(">");
    }
    is_in_tag = false;
}

static void put_in_json(const char *text)
{
    put(is_xml ? "" : text);
}

static void open_with(const char *bracket)
{
    put_in_json(bracket);
    depth++;
    is_first = true;
}

static void close_with(const char *bracket)
{
    depth--;
    if (!is_in_tag)
        put_line();
    put_in_json(bracket);
}

static void put_words(uint32_t count)
{
    static const char *const plain[] = {"swift",  "iron",  "falcon", "of",      "the",   "outer",
                                        "escort", "heavy", "plasma", "veteran", "light", "rim"};
    static const char *const accented[] = {"épée", "Größe", "меч", "隼",    "護衛", "año",
                                           "søl",  "żar",   "щит", "léger", "강철", "πυρ"};
    static const char *const escaped[] = {
        "\\u00e9p\\u00e9e", "Gr\\u00f6\\u00dfe", "\\u043c\\u0435\\u0447",
        "\\u96bc",          "\\u8b77\\u885b",    "a\\u00f1o",
        "s\\u00f8l",        "\\u017car",         "\\u0449\\u0438\\u0442",
        "l\\u00e9ger",      "\\uac15\\ucca0",    "\\u03c0\\u03c5\\u03c1"};
    const char *const *words = chosen == ACCENTED_JSON  ? accented
                               : chosen == ESCAPED_JSON ? escaped
                                                        : plain;
    put_in_json("\"");
    for (uint32_t word = 0; word < count; word++) {
        put(word ? " " : "");
        put(words[draw(&value_seed, sizeof plain / sizeof *plain)]);
    }
    put_in_json("\"");
}

static void put_real(uint32_t limit, bool is_signed)
{
    put(is_signed && draw(&value_seed, 2) ? "-" : "");
    put_digits(draw(&value_seed, limit), 1);
    put(".");
    unsigned places = 1 + draw(&value_seed, 3);
    put_digits(1 + draw(&value_seed, places == 1 ? 9 : places == 2 ? 99 : 999), places);
}

static void put_object(const char *const *keys, uint32_t count, void (*put_field)(uint32_t))
{
    uint32_t place = value_seed;
    uint32_t order[SHIP_FIELDS] = {0};
    for (uint32_t at = 0; at < count; at++) {
        uint32_t other = chosen == SHUFFLED_JSON ? draw(&order_seed, at + 1) : at;
        order[at] = order[other];
        order[other] = at;
    }
    open_with("{");
    is_in_tag = chosen == ATTRIBUTE_XML;
    cursor -= is_in_tag;
    for (uint32_t at = 0; at < count; at++) {
        bool is_attribute = is_in_tag && at < SHIP_SCALARS;
        if (is_attribute) {
            put(" ");
            put(keys[at]);
            put("=\"");
        } else {
            begin(keys[order[at]]);
        }
        place_of(place, order[at]);
        put_field(order[at]);
        if (is_attribute)
            put("\"");
        else
            end(keys[order[at]]);
    }
    close_with("}");
}

static void put_list(uint32_t count, void (*put_item)(void))
{
    uint32_t place = value_seed;
    open_with("[");
    for (uint32_t at = 0; at < count; at++) {
        begin(NULL);
        place_of(place, at);
        put_item();
        end(NULL);
    }
    close_with("]");
}

static void put_coordinate(uint32_t field)
{
    (void)field;
    put_real(40, true);
}

static void put_channel(void)
{
    put_digits(draw(&value_seed, 256), 1);
}

static void put_gun_field(uint32_t field)
{
    if (field == 0)
        put_words(2);
    else if (field == 1)
        put_digits(draw(&value_seed, 1001), 1);
    else
        put_real(2000, false);
}

static void put_gun(void)
{
    put_object((const char *const[]){"model", "damage", "range"}, 3, put_gun_field);
}

static void put_ship_field(uint32_t field)
{
    static const uint32_t limits[SHIP_FIELDS] = {[4] = 60000, 5000000, 2000, 900, 60, 4};
    if (field <= 1) {
        put_words(field == 0 ? 2 : 5 + draw(&value_seed, 8));
    } else if (field == 2) {
        put_in_json("\"");
        put(hull_names[draw(&value_seed, HULL_COUNT)]);
        put_in_json("\"");
    } else if (field == 3) {
        put(draw(&value_seed, 2) ? "true" : "false");
    } else if (field <= 6) {
        put_digits(draw(&value_seed, limits[field]), 1);
    } else if (field <= 9) {
        put_real(limits[field], false);
    } else if (field == 10) {
        put_object((const char *const[]){"x", "y", "z"}, 3, put_coordinate);
    } else if (field == 11) {
        put_list(3, put_channel);
    } else {
        put_list(1 + draw(&value_seed, GUN_MAX), put_gun);
    }
}

size_t generate_ships(file_style style, char *text)
{
    static const char *const keys[SHIP_FIELDS] = {
        "title",     "description",  "hull",      "playable", "mass",   "price", "shield",
        "max_speed", "acceleration", "turn_rate", "camera",   "colour", "guns"};
    cursor = text;
    chosen = style;
    order_seed = 1;
    is_xml = style == INDENTED_XML || style == ATTRIBUTE_XML;
    put(is_xml ? "<fleet>" : "");
    open_with("{");
    for (uint32_t index = 0; index < SHIP_COUNT; index++) {
        char name[] = "ship-000";
        for (uint32_t at = sizeof name - 2, rest = index; rest != 0; at--, rest /= 10)
            name[at] = (char)('0' + rest % 10);
        begin(name);
        place_of(0, index);
        put_object(keys, SHIP_FIELDS, put_ship_field);
        end(name);
    }
    close_with("}");
    end("fleet");
    *cursor = '\0';
    return (size_t)(cursor - text);
}
