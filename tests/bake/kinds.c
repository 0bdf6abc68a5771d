#include "kinds.h"

#include <dataport/machine.h>

static int32_t get_paint(const uint32_t *stored)
{
    return (int32_t)(*stored >> 8);
}

static bool set_paint(uint32_t *stored, int32_t shown)
{
    *stored = (uint32_t)shown << 8 | 0xff;
    return true;
}

static uint32_t get_trim(const rgb *stored)
{
    return (uint32_t)stored->red << 16 | (uint32_t)stored->green << 8 | stored->blue;
}

static bool set_trim(rgb *stored, uint32_t shown)
{
    *stored = (rgb){(uint8_t)(shown >> 16), (uint8_t)(shown >> 8), (uint8_t)shown};
    return true;
}

/* Four bytes with no NUL, which a string literal would overrun. */
typedef char four_chars[4];

static void get_code(const four_chars *stored, char *text)
{
    for (size_t i = 0; i < sizeof *stored; i++)
        text[i] = (*stored)[i];
    text[sizeof *stored] = '\0';
}

static bool set_code(four_chars *stored, const char *text)
{
    for (size_t i = 0; i < sizeof *stored; i++)
        (*stored)[i] = (char)(*text ? *text++ : 0);
    return true;
}

static dp_status finish_turret(void *definition, dp_arena *arena, dp_error *error)
{
    (void)arena;
    (void)error;
    turret *finished = definition;
    finished->threat = 100000u * finished->gun.damage;
    return DP_OK;
}

extern const dp_family kinds;

// clang-format off
DP_ACCESSOR(opaque_paint, uint32_t, int32_t, get_paint, set_paint);
DP_ACCESSOR(packed, rgb, uint32_t, get_trim, set_trim);
DP_TEXT_ACCESSOR(code_text, four_chars, 5, get_code, set_code);

DP_ENUM_NAMES(hulls,
    DP_VALUE(CORVETTE, "corvette"), DP_VALUE(CRUISER, "cruiser"), DP_VALUE(ODD_HULL, "*/ odd \\"));
DP_ENUM_NAMES(roles, DP_VALUE(1, "command"), DP_VALUE(2, "missile"), DP_VALUE(-128, "last"));

DP_STRUCT(vec, DP_FIELD(vec, x), DP_FIELD(vec, y));
DP_STRUCT(rgb, DP_FIELD(rgb, red), DP_FIELD(rgb, green), DP_FIELD(rgb, blue));
DP_STRUCT(part, DP_FIELD(part, mass, DP_DOC("In \"tonnes\"")));
DP_DERIVED(weapon, part, base,
    DP_FIELD(weapon, damage, DP_RANGE(0, 1000), DP_REQUIRED, DP_ALIASES("harm")),
    DP_FIELD(weapon, sound, DP_DEFAULT("zap")),
    DP_IGNORE("note", "author"));
DP_DERIVED(turret, weapon, gun,
    DP_TYPE_NAME("gun turret"),
    DP_FIELD(turret, spread, DP_AS(vec)),
    DP_FIELD(turret, threat, DP_NOT_SAVED, DP_NOT_EDITABLE));
DP_ARENA_LIST_TYPE(row, cells, cell_count);
DP_STRUCT(tree,
    DP_FIELD(tree, leaf, DP_REQUIRED),
    DP_ARENA_LIST(tree, branches, branch_count, DP_AS(tree)));

DP_STRUCT(numbers,
    DP_FIELD(numbers, flag),
    DP_FIELD(numbers, i8),
    DP_FIELD(numbers, u8),
    DP_FIELD(numbers, i16),
    DP_FIELD(numbers, i32),
    DP_FIELD(numbers, u32),
    DP_FIELD(numbers, i64),
    DP_FIELD(numbers, u64),
    DP_FIELD(numbers, f32),
    DP_FIELD(numbers, f64),
    DP_FIELD(numbers, fix, DP_FIXED(16), DP_RANGE(-2.5, 100), DP_DEFAULT(0.1)),
    DP_FIELD(numbers, quarters, DP_FIXED(2), DP_RANGE(0.75, 1.25)),
    DP_FIELD(numbers, percent, DP_KEY("per cent"), DP_RANGE(0, 100), DP_DEFAULT(50)),
    DP_FIELD(numbers, hull, DP_ENUM(hulls), DP_DEFAULT(CRUISER)),
    DP_FIELD(numbers, roles, DP_FLAGS(roles), DP_DEFAULT(6)));

DP_DERIVED(ship, part, base,
    DP_FIELD(ship, numbers, DP_AS(numbers)),
    DP_FIELD(ship, label),
    DP_FIELD(ship, text),
    DP_FIELD(ship, paint, DP_THROUGH(opaque_paint), DP_RANGE(0, 0xffffff)),
    DP_FIELD(ship, paint, DP_KEY("raw paint"), DP_NOT_SAVED),
    DP_FIELD(ship, trim, DP_THROUGH(packed), DP_STORED_AS(rgb)),
    DP_FIELD(ship, code, DP_THROUGH(code_text)),
    DP_FIELD(ship, cached, DP_NOT_SAVED, DP_DEFAULT(7)),
    DP_FIELD(ship, tank.fuel, DP_KEY("fuel")),
    DP_ARRAY(ship, triple),
    DP_ARRAY(ship, ramp),
    DP_LIST(ship, guns, gun_count, DP_REFERENCE(weapon)),
    DP_FIELD(ship, wingman, DP_REFERENCE(ship)),
    DP_FIELD(ship, spare, DP_REFERENCE(part)),
    DP_ARENA_LIST(ship, points, point_count, DP_AS(vec)),
    DP_ARENA_LIST(ship, reals, real_count),
    DP_ARENA_LIST(ship, escorts, escort_count, DP_ENUM(hulls)),
    DP_ARENA_LIST(ship, crew, crew_count),
    DP_ARENA_LIST(ship, grid, row_count, DP_AS(row)),
    DP_ARENA_DICT(ship, scores, score_count, score),
    DP_DICT(ship, mounts, mount_count, mount, DP_REFERENCE(weapon)),
    DP_FIELD(ship, cargo, DP_POLYMORPHIC(part, kinds)),
    DP_ARENA_LIST(ship, hold, hold_count, DP_POLYMORPHIC(part, kinds), DP_TAG("kind")),
    DP_FIELD(ship, tree, DP_AS(tree)));

DP_FAMILY(kinds,
    DP_ABSTRACT(part),
    DP_POOLED(weapon, 12),
    DP_POOLED(turret, 2, .finish = finish_turret),
    DP_POOLED(ship, 4),
    DP_MACHINES(1));
// clang-format on
