#include "sample_types.h"

#define COLOUR_DIGITS 6

static void get_colour(const uint32_t *colour, char *text)
{
    *text++ = '#';
    for (int digit = COLOUR_DIGITS - 1; digit >= 0; digit--)
        *text++ = "0123456789abcdef"[*colour >> (4 * digit) & 15];
    *text = '\0';
}

static int hex_value(char digit)
{
    if (digit >= '0' && digit <= '9')
        return digit - '0';
    int lower = digit | 0x20;
    return lower >= 'a' && lower <= 'f' ? lower - 'a' + 10 : -1;
}

static bool set_colour(uint32_t *colour, const char *text)
{
    if (*text++ != '#')
        return false;
    uint32_t bits = 0;
    for (int digit = 0; digit < COLOUR_DIGITS; digit++) {
        int value = hex_value(*text++);
        if (value < 0)
            return false;
        bits = bits << 4 | (uint32_t)value;
    }
    if (*text)
        return false;
    *colour = bits;
    return true;
}

// clang-format off
DP_TEXT_ACCESSOR(hex_colour, uint32_t, sizeof "#rrggbb", get_colour, set_colour);

DP_ENUM_NAMES(sample_hulls,
    DP_VALUE(HULL_CORVETTE, "corvette"),
    DP_VALUE(HULL_CRUISER, "cruiser"),
    DP_VALUE(HULL_BATTLESHIP, "battleship"));

DP_ENUM_NAMES(sample_roles,
    DP_VALUE(ROLE_COMMAND, "command"),
    DP_VALUE(ROLE_MISSILE, "missile"),
    DP_VALUE(ROLE_ESCORT, "escort"));

DP_STRUCT(vec,
    DP_FIELD(vec, x),
    DP_FIELD(vec, y));

DP_STRUCT(sample,
    DP_FIELD(sample, flag),
    DP_FIELD(sample, i8),
    DP_FIELD(sample, u8),
    DP_FIELD(sample, i16),
    DP_FIELD(sample, u16),
    DP_FIELD(sample, i32),
    DP_FIELD(sample, u32),
    DP_FIELD(sample, i64),
    DP_FIELD(sample, u64),
    DP_FIELD(sample, f32),
    DP_FIELD(sample, f64),
    DP_FIELD(sample, fix, DP_FIXED(16)),
    DP_FIELD(sample, percent, DP_RANGE(0, 100), DP_DEFAULT(50)),
    DP_FIELD(sample, max_speed, DP_KEY("max-speed"), DP_ALIASES("top_speed")),
    DP_FIELD(sample, label),
    DP_FIELD(sample, text),
    DP_FIELD(sample, hull, DP_ENUM(sample_hulls)),
    DP_FIELD(sample, roles, DP_FLAGS(sample_roles)),
    DP_FIELD(sample, colour, DP_THROUGH(hex_colour)),
    DP_FIELD(sample, pos, DP_AS(vec)),
    DP_ARRAY(sample, triple),
    DP_LIST(sample, small, small_count),
    DP_ARENA_LIST(sample, floats, float_count),
    DP_ARENA_LIST(sample, reals, real_count),
    DP_ARENA_LIST(sample, points, point_count, DP_AS(vec)),
    DP_ARENA_DICT(sample, scores, score_count, score),
    DP_ARENA_LIST(sample, children, child_count, DP_AS(sample)));

DP_STRUCT(part,
    DP_FIELD(part, mass));

DP_DERIVED(weapon, part, base,
    DP_FIELD(weapon, damage, DP_RANGE(0, 1000)));

DP_DERIVED(ship, part, base,
    DP_FIELD(ship, hull, DP_ENUM(sample_hulls)),
    DP_FIELD(ship, pos, DP_AS(vec)),
    DP_FIELD(ship, text),
    DP_ARENA_DICT(ship, scores, score_count, score),
    DP_LIST(ship, guns, gun_count, DP_REFERENCE(weapon)),
    DP_FIELD(ship, wingman, DP_REFERENCE(ship)));
// clang-format on
