#include "gear.h"

static const spot centre = {8, 9};
static const sound quiet = {"click", 5};
static const uint8_t amber[3] = {255, 191, 0};

// clang-format off
DP_ENUM_NAMES(schools, DP_VALUE(SCHOOL_FIRE, "fire"), DP_VALUE(SCHOOL_ICE, "ice"));
DP_ENUM_NAMES(hand_names, DP_VALUE(0, "left"), DP_VALUE(1, "the right"), DP_VALUE(-1, "neither"));
DP_ENUM_NAMES(sizes, DP_VALUE(1, "small"), DP_VALUE(-3, "tiny"), DP_VALUE(5, "large"));
DP_ENUM_NAMES(spell_kinds, DP_VALUE(SPELL_NONE, "none"), DP_VALUE(SPELL_HEAL, "heal"),
    DP_VALUE(SPELL_WALK, "walk"), DP_VALUE(SPELL_SAY, "say"));
DP_ENUM_NAMES(gear_sorts, DP_VALUE(GEAR_TRINKET, "trinket"), DP_VALUE(GEAR_BLADE, "blade"),
    DP_VALUE(GEAR_SCROLL, "scroll"));

DP_TUPLE(spot, DP_FIELD(spot, x), DP_FIELD(spot, y));
DP_STRUCT_WITH(cost, (DP_AS_TUPLE, DP_SHORTHAND("what")),
    DP_FIELD(cost, what),
    DP_FIELD(cost, amount, DP_DEFAULT(1)));
DP_STRUCT_WITH(sound, (DP_SHORTHAND("file"), DP_DEFAULT_FROM(quiet)),
    DP_FIELD(sound, file),
    DP_FIELD(sound, volume));
DP_ARENA_LIST_TYPE(charges, each, count);

DP_CASES(spell,
    DP_CASE(spell, SPELL_HEAL, DP_FIELD_IN(spell, as.heal, amount, DP_DEFAULT(10))),
    DP_CASE(spell, SPELL_WALK,
        DP_LIST(spell, as.walk.stops, as.walk.count, DP_KEY("stops"), DP_AS(spot)),
        DP_BITS(spell, as.walk.speed, unsigned, 3, DP_KEY("speed"), DP_DEFAULT(2))),
    DP_CASE(spell, SPELL_SAY, DP_FIELD_IN(spell, as, line, DP_REQUIRED)));
DP_UNION(spell,
    DP_UNION_TAG(spell, kind, spell_kinds),
    DP_FIELD(spell, chance));

DP_STRUCT(decal, DP_FIELD(decal, layer));
DP_DERIVED(stripe, decal, base, DP_FIELD(stripe, width));
DP_FAMILY(decal_types, DP_MEMBER(decal), DP_MEMBER(stripe));

DP_CASES(gear,
    DP_CASE(gear, GEAR_BLADE, DP_FIELD(gear, edge, DP_DEFAULT(3))),
    DP_CASE(gear, GEAR_SCROLL, DP_FIELD(gear, text)));
DP_UNION(gear,
    DP_FIELD(gear, spell, DP_AS(spell)),
    DP_OPTIONAL(gear, wear, has_wear, DP_RANGE(0, 100)),
    DP_OPTIONAL_FLAG(gear, grip, has, GEAR_HAS_GRIP, DP_AS(spot), DP_DEFAULT_FROM(centre)),
    DP_OPTIONAL_BIT(gear, charges, has_charges, DP_AS(charges)),
    DP_BITS(gear, tier, unsigned, 3),
    DP_BITS(gear, bias, signed, 4),
    DP_BITS(gear, is_cursed, bool, 1),
    DP_BITS(gear, value, unsigned, 13, DP_DEFAULT(300)),
    DP_BITS(gear, school, school, 2, DP_CLOSED_ENUM(schools)),
    DP_FIELD(gear, size, DP_CLOSED_ENUM(sizes)),
    DP_ARRAY(gear, resist, DP_INDEXED_BY(schools)),
    DP_ARRAY(gear, hands, DP_INDEXED_BY(hand_names), DP_AS(spot)),
    DP_FIELD(gear, cell, DP_AS(spot)),
    DP_FIELD(gear, origin, DP_AS(spot), DP_DEFAULT_FROM(centre)),
    DP_ARENA_LIST(gear, route, route_count, DP_AS(spot)),
    DP_ARENA_LIST(gear, costs, cost_count, DP_AS(cost)),
    DP_ARENA_LIST(gear, heights, height_count, DP_BASE64, DP_RANGE(-300, 300)),
    DP_ARENA_LIST(gear, decals, decal_count, DP_POLYMORPHIC(decal, decal_types), DP_TAG("is"),
                  DP_DEFAULT_TYPE(stripe), DP_SKIP_UNKNOWN_TYPES),
    DP_ARRAY(gear, masks, DP_BASE64),
    DP_FIELD(gear, sound, DP_AS(sound)),
    DP_FIELD(gear, extra, DP_RAW),
    DP_FIELD(gear, note, DP_RAW),
    DP_ARRAY(gear, tint, DP_DEFAULT_FROM(amber)),
    DP_UNION_TAG(gear, sort, gear_sorts));
// clang-format on
