#include "types.h"

#include "test.h"

static uint8_t get_open(const uint8_t *blocked)
{
    return (uint8_t)(*blocked ^ 3);
}

static bool set_open(uint8_t *blocked, uint8_t open)
{
    *blocked = (uint8_t)(open ^ 3);
    return open != 0;
}

static const char *const tint_names[] = {"#800000", "#ff0000", "#00ff00", "dark red"};

static void get_tint(const uint8_t *tint, char *text)
{
    memcpy(text, tint_names[*tint], sizeof "#rrggbb");
}

static bool set_tint(uint8_t *tint, const char *text)
{
    for (size_t at = 0; at < COUNT_OF(tint_names); at++) {
        if (strlen(text) == strlen(tint_names[at]) && text_contains(text, tint_names[at])) {
            *tint = (uint8_t)(at % 3);
            return true;
        }
    }
    return false;
}

// clang-format off
DP_TEXT_ACCESSOR(tint_name, uint8_t, 32, get_tint, set_tint);
DP_STRUCT(palette, DP_LIST(palette, tints, tint_count, DP_THROUGH(tint_name)));
DP_ACCESSOR(open_sides, uint8_t, uint8_t, get_open, set_open);
DP_ENUM_NAMES(sides, DP_VALUE(1, "left"), DP_VALUE(2, "right"));
DP_ENUM_NAMES(weathers, DP_VALUE(0, "sun"), DP_VALUE(1, "light rain"));

DP_STRUCT(layer, DP_FIELD(layer, id));
DP_STRUCT(cells, DP_FIELD(cells, encoding), DP_ARENA_LIST(cells, items, count, DP_XML_TEXT));
DP_DERIVED(tiles, layer, base, DP_FIELD(tiles, data, DP_AS(cells)));
DP_DERIVED(decor, layer, base, DP_FIELD(decor, type), DP_FIELD(decor, depth, DP_DEFAULT(3)));
DP_FAMILY(layer_types, DP_ABSTRACT(layer), DP_MEMBER(tiles), DP_MEMBER(decor));
DP_STRUCT(note, DP_FIELD(note, words, DP_XML_TEXT), DP_FIELD(note, size));
DP_STRUCT(key, DP_FIELD(key, code, DP_REQUIRED), DP_FIELD(key, teeth));
DP_ARENA_LIST_TYPE(row, items, count);
DP_OPAQUE(secret);
DP_STRUCT(chain, DP_ARENA_LIST(chain, next, count, DP_AS(chain)));

DP_STRUCT(map,
    DP_ARENA_LIST(map, layers, layer_count, DP_POLYMORPHIC(layer, layer_types), DP_TAG("type")),
    DP_FIELD(map, top, DP_POLYMORPHIC(layer, layer_types)),
    DP_FIELD(map, gun, DP_REFERENCE(weapon)),
    DP_LIST(map, guns, gun_count, DP_REFERENCE(weapon)),
    DP_FIELD(map, title, DP_AS(note)),
    DP_LIST(map, notes, note_count, DP_AS(note)),
    DP_FIELD(map, lock, DP_AS(key)),
    DP_LIST(map, keys, key_count, DP_AS(key)),
    DP_DICT(map, spots, spot_count, named_vec, DP_AS(vec)),
    DP_ARENA_LIST(map, rows, row_count, DP_AS(row)),
    DP_ARENA_LIST(map, names, name_count),
    DP_LIST(map, wrapped, wrapped_count, DP_AS(vec), DP_XML_WRAPPED),
    DP_LIST(map, repeated, repeated_count, DP_AS(vec), DP_XML_REPEATED),
    DP_LIST(map, weathers, weather_count, DP_ENUM(weathers)),
    DP_FIELD(map, blocked, DP_KEY("open sides"), DP_THROUGH(open_sides), DP_FLAGS(sides)),
    DP_FIELD(map, tilt, DP_RANGE(-5, 5), DP_NOT_EDITABLE),
    DP_FIELD(map, zoom, DP_RANGE(0.5, 2)),
    DP_FIELD(map, inner, DP_AS(secret), DP_NOT_SAVED),
    DP_IGNORE("editor", "__value"));

#define ONE(tens, unit) DP_FIELD(wide, at[(tens) * 6 + (unit)], DP_KEY("k" #tens #unit))
#define SIX(tens) ONE(tens, 0), ONE(tens, 1), ONE(tens, 2), ONE(tens, 3), ONE(tens, 4), ONE(tens, 5)
DP_STRUCT(wide, SIX(0), SIX(1), SIX(2), SIX(3), SIX(4), SIX(5));
// clang-format on
