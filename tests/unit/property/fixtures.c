#include "fixtures.h"

static int32_t get_even(const uint16_t *stored)
{
    return *stored * 2;
}

/* It writes before it refuses, as a careless setter might. */
static bool set_even(uint16_t *stored, int32_t shown)
{
    *stored = (uint16_t)(shown / 2);
    return shown % 2 == 0;
}

static float get_metres(const int16_t *quarters)
{
    return (float)*quarters / 4;
}

static bool set_metres(int16_t *quarters, float metres)
{
    *quarters = (int16_t)(metres * 4);
    return true;
}

static void get_light(const uint8_t *light, char *text)
{
    memcpy(text, *light ? "white" : "black", 6);
}

static bool set_light(uint8_t *light, const char *text)
{
    *light = text[0] == 'w';
    return text[0] == 'w' || text[0] == 'b';
}

static const char *get_letters(const uint8_t *count)
{
    return *count ? "some" : "";
}

static bool set_letters(uint8_t *count, const char *text)
{
    *count = (uint8_t)strlen(text);
    return true;
}

extern const dp_family cargoes;

// clang-format off
DP_ACCESSOR(doubled, uint16_t, int32_t, get_even, set_even);
DP_ACCESSOR(in_metres, int16_t, float, get_metres, set_metres);
DP_ACCESSOR(counted, uint8_t, const char *, get_letters, set_letters);
DP_TEXT_ACCESSOR(shade, uint8_t, 6, get_light, set_light);
DP_ENUM_NAMES(hulls, DP_VALUE(-1, "wreck"), DP_VALUE(0, "corvette"), DP_VALUE(1, "heavy cruiser"),
    DP_VALUE(2, "Heavy Cruiser"), DP_VALUE(300, "station"));
DP_ENUM_NAMES(roles, DP_VALUE(0, "none"), DP_VALUE(3, "lead, armed"), DP_VALUE(1, "command"),
    DP_VALUE(2, "missile"), DP_VALUE(0x80, "long range"));

DP_STRUCT(dials,
    DP_FIELD(dials, on),
    DP_FIELD(dials, i8),
    DP_FIELD(dials, u16, DP_KEY("max-speed"), DP_ALIASES("top_speed", "vmax")),
    DP_FIELD(dials, i32),
    DP_FIELD(dials, i64),
    DP_FIELD(dials, u64),
    DP_FIELD(dials, percent, DP_RANGE(0, 100), DP_DEFAULT(50)),
    DP_FIELD(dials, depth, DP_RANGE(-900, -3)),
    DP_FIELD(dials, f32),
    DP_FIELD(dials, fov, DP_RANGE(30, 120.5)),
    DP_FIELD(dials, f64, DP_DEFAULT(0.1)),
    DP_FIELD(dials, chill, DP_RANGE(-40, 0)),
    DP_FIELD(dials, thrust, DP_FIXED(16), DP_RANGE(-0.5, 2.25), DP_DEFAULT(1)),
    DP_FIELD(dials, phase, DP_FIXED(64)),
    DP_FIELD(dials, hull, DP_ENUM(hulls)),
    DP_FIELD(dials, rank, DP_ENUM(hulls), DP_RANGE(1, 2)),
    DP_FIELD(dials, roles, DP_FLAGS(roles)),
    DP_FIELD(dials, label, DP_DEFAULT("none")),
    DP_FIELD(dials, text),
    DP_FIELD(dials, even, DP_THROUGH(doubled), DP_RANGE(4, 1000)),
    DP_FIELD(dials, metres, DP_THROUGH(in_metres), DP_RANGE(-100, 100)),
    DP_FIELD(dials, light, DP_THROUGH(shade), DP_DEFAULT("white")),
    DP_FIELD(dials, letters, DP_THROUGH(counted)),
    DP_FIELD(dials, serial, DP_DEFAULT(7)));

DP_STRUCT(part, DP_IGNORE("editor"), DP_FIELD(part, mass, DP_DEFAULT(1)));
DP_DERIVED(weapon, part, base,
    DP_FIELD(weapon, damage, DP_RANGE(5, 1000)),
    DP_FIELD(weapon, sound, DP_DEFAULT("zap")));
DP_DERIVED(armour, part, base);
DP_STRUCT(frame, DP_FIELD(frame, w, DP_DEFAULT(8)), DP_FIELD(frame, h, DP_KEY("h\"")));
DP_DERIVED(ship, part, base,
    DP_TYPE_NAME("star-ship"),
    DP_FIELD(ship, box, DP_AS(frame)),
    DP_ARRAY(ship, corners, DP_AS(frame)),
    DP_LIST(ship, guns, gun_count, DP_REFERENCE(weapon)),
    DP_LIST(ship, laps, lap_count, DP_DEFAULT(60)),
    DP_ARENA_LIST(ship, times, time_count),
    DP_ARENA_DICT(ship, frames, frame_count, named_frame, DP_AS(frame)),
    DP_DICT(ship, scores, score_count, score),
    DP_FIELD(ship, cargo, DP_POLYMORPHIC(part, cargoes)),
    DP_ARENA_LIST(ship, escorts, escort_count, DP_AS(ship)),
    DP_FIELD(ship, home, DP_AS(frame), DP_NOT_EDITABLE),
    DP_FIELD(ship, cache, DP_NOT_SAVED));
DP_FAMILY(cargoes, DP_ABSTRACT(part), DP_MEMBER(weapon), DP_MEMBER(armour), DP_MEMBER(frame));
// clang-format on

dp_property at_path(dp_property root, const char *path)
{
    dp_property found = {0};
    assert_ok(dp_property_find(root, path, &found, NULL));
    return found;
}

int64_t int_of(dp_property property)
{
    int64_t value = 0;
    assert_ok(dp_property_get_int(property, &value));
    return value;
}

const char *text_of(dp_property property)
{
    static char text[48];
    assert_ok(dp_property_get_text(property, text, sizeof text, NULL));
    return text;
}
