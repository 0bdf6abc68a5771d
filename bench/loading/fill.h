/* Filling the structs from any peer, as its users would by hand. A peer defines these and then
 * includes this file:
 *
 *     node                                   a value
 *     text as_text(node), as_integer, as_float, as_bool, is_list
 *     EACH_MEMBER(node, key, child)          a loop that declares `text key` and `node child`
 *     EACH_ITEM(node, child)
 *     EACH_ATTRIBUTE(node, key, value)       for XML alone; it declares two texts
 *
 * Unlike Dataport, it checks no ranges and looks for no duplicates. */
#ifndef FILL_H
#define FILL_H

#include "peer_text.h"

#define IS(key, literal) \
    ((key).length == sizeof(literal) - 1 && memcmp((key).bytes, literal, sizeof(literal) - 1) == 0)

static char *next_string;

static inline const char *keep(text string)
{
    char *copy = next_string;
    memcpy(copy, string.bytes, string.length);
    copy[string.length] = '\0';
    next_string += string.length + 1;
    return copy;
}

static inline void copy_text(char *into, size_t size, text string)
{
    if (string.length < size)
        memcpy(into, string.bytes, string.length);
}

static inline bool is_named(text string, const char *name)
{
    size_t same = 0;
    while (same < string.length && name[same] == string.bytes[same])
        same++;
    return same == string.length && name[same] == '\0';
}

static inline void fill_point(point *into, node from)
{
    EACH_MEMBER (from, key, child) {
        if (IS(key, "x"))
            into->x = as_float(child);
        else if (IS(key, "y"))
            into->y = as_float(child);
        else if (IS(key, "z"))
            into->z = as_float(child);
    }
}

static inline void fill_gun(gun *into, node from)
{
    EACH_MEMBER (from, key, child) {
        if (IS(key, "model"))
            copy_text(into->model, sizeof into->model, as_text(child));
        else if (IS(key, "damage"))
            into->damage = (uint16_t)as_integer(child);
        else if (IS(key, "range"))
            into->range = as_float(child);
    }
}

static inline void fill_guns(ship *into, node from)
{
    EACH_ITEM (from, item)
        if (into->gun_count < GUN_MAX)
            fill_gun(&into->guns[into->gun_count++], item);
}

static inline void fill_colour(ship *into, node from)
{
    size_t count = 0;
    EACH_ITEM (from, item)
        if (count < sizeof into->colour)
            into->colour[count++] = (uint8_t)as_integer(item);
}

static inline uint8_t find_hull(text name)
{
    uint8_t hull = 0;
    while (hull < HULL_COUNT && !is_named(name, hull_names[hull]))
        hull++;
    return hull;
}

static inline void fill_ship_field(ship *into, text key, node child)
{
    if (IS(key, "title"))
        into->title = keep(as_text(child));
    else if (IS(key, "description"))
        into->description = keep(as_text(child));
    else if (IS(key, "hull"))
        into->hull = find_hull(as_text(child));
    else if (IS(key, "playable"))
        into->playable = as_bool(child);
    else if (IS(key, "mass"))
        into->mass = (uint16_t)as_integer(child);
    else if (IS(key, "price"))
        into->price = (uint32_t)as_integer(child);
    else if (IS(key, "shield"))
        into->shield = as_integer(child);
    else if (IS(key, "max_speed"))
        into->max_speed = as_float(child);
    else if (IS(key, "acceleration"))
        into->acceleration = as_float(child);
    else if (IS(key, "turn_rate"))
        into->turn_rate = as_float(child);
    else if (IS(key, "camera"))
        fill_point(&into->camera, child);
    else if (IS(key, "colour"))
        fill_colour(into, child);
    else if (IS(key, "guns"))
        fill_guns(into, child);
}

static inline fleet fill_fleet(node root)
{
    fleet result = {peer_ships, 0};
    next_string = peer_strings;
    EACH_MEMBER (root, name, definition) {
        if (result.count == SHIP_COUNT)
            break;
        named_ship *into = &peer_ships[result.count++];
        memset(into, 0, sizeof *into);
        into->key = keep(name);
        EACH_MEMBER (definition, key, child)
            fill_ship_field(&into->value, key, child);
    }
    return result;
}

#ifdef EACH_ATTRIBUTE
static inline void fill_tiles(sheet *into, node from)
{
    text all = as_text(from);
    for (const char *at = all.bytes, *end = at + all.length; at < end; at++)
        if (*at >= '0' && into->tile_count < TILE_COUNT)
            at = std::from_chars(at, end, peer_sheet.tiles[into->tile_count++]).ptr;
}

static inline void fill_letter(letter *into, node from)
{
    memset(into, 0, sizeof *into);
    EACH_ATTRIBUTE(from, key, value)
    {
#define TAKE(field) \
    if (IS(key, #field)) \
        into->field = number_in<decltype(into->field)>(value); \
    else
        LETTER_FIELDS(TAKE)
        {
        }
    }
}
#else
static inline void fill_tiles(sheet *into, node from)
{
    EACH_ITEM (from, item)
        if (into->tile_count < TILE_COUNT)
            peer_sheet.tiles[into->tile_count++] = (uint32_t)as_integer(item);
}

static inline void fill_letter(letter *into, node from)
{
    (void)into, (void)from;
}
#endif

static inline sheet fill_sheet(node root)
{
    sheet result = {peer_sheet.tiles, 0, peer_sheet.vertices, 0, peer_sheet.letters, 0};
    EACH_MEMBER (root, key, child) {
        if (IS(key, "tiles")) {
            fill_tiles(&result, child);
        } else if (IS(key, "vertices")) {
            EACH_ITEM (child, item)
                if (result.vertex_count < VERTEX_COUNT)
                    peer_sheet.vertices[result.vertex_count++] = as_float(item);
        } else if (IS(key, "letter") && result.letter_count < LETTER_COUNT) {
            fill_letter(&peer_sheet.letters[result.letter_count++], child);
        }
    }
    return result;
}

static inline uint8_t find_value(const dp_type *type, text name)
{
    const dp_enum_value_ *value = type->as.scalar.values;
    while (value->name && !is_named(name, value->name))
        value++;
    return (uint8_t)value->bits;
}

static inline void fill_weapon_field(const dp_type *type, void *into, node from)
{
    if (type->kind == DP_KIND_INTEGER && type->size == sizeof(int16_t)) {
        *(int16_t *)into = (int16_t)as_integer(from);
    } else if (type->kind == DP_KIND_INTEGER) {
        *(int32_t *)into = as_integer(from);
    } else if (type == DP_TYPE(dp_text)) {
        *(const char **)into = keep(as_text(from));
    } else if (type->kind == DP_KIND_STRING) {
        copy_text((char *)into, type->size, as_text(from));
    } else if (type->kind == DP_KIND_BOOL) {
        *(bool *)into = as_integer(from) != 0;
    } else if (is_list(from)) {
        EACH_ITEM (from, item)
            *(uint8_t *)into |= find_value(type, as_text(item));
    } else {
        *(uint8_t *)into = find_value(type, as_text(from));
    }
}

static inline const dp_field_ *find_weapon_field(text key)
{
    if (key.length == 0)
        return NULL;
    for (size_t slot = weapon_slot_of(key.bytes, key.length);; slot = (slot + 1) % WEAPON_SLOTS) {
        const dp_field_ *field = weapon_slots[slot];
        if (!field ||
            (field->key_length == key.length && memcmp(field->key, key.bytes, key.length) == 0))
            return field;
    }
}

static inline armoury fill_armoury(node root)
{
    armoury result = {peer_weapons, 0};
    next_string = peer_strings;
    EACH_MEMBER (root, name, definition) {
        if (result.count == WEAPON_MAX)
            break;
        named_weapon *into = &peer_weapons[result.count++];
        memset(into, 0, sizeof *into);
        into->key = keep(name);
        EACH_MEMBER (definition, key, child) {
            const dp_field_ *field = find_weapon_field(key);
            if (field)
                fill_weapon_field(field->type, (char *)&into->value + field->offset, child);
        }
    }
    return result;
}

#endif
