#include "item_type.h"

static const float half_clear[4] = {1, 1, 1, 0.5f};

// clang-format off
DP_ENUM_NAMES(elements,
    DP_VALUE(ELEMENT_FIRE, "fire"),
    DP_VALUE(ELEMENT_ICE, "ice"),
    DP_VALUE(ELEMENT_SHOCK, "shock"));

DP_ENUM_NAMES(effect_kinds,
    DP_VALUE(EFFECT_NONE, "none"),
    DP_VALUE(EFFECT_HEAL, "heal"),
    DP_VALUE(EFFECT_BURN, "burn"),
    DP_VALUE(EFFECT_SAY, "say"));

DP_TUPLE(cell,
    DP_FIELD(cell, x),
    DP_FIELD(cell, y));

DP_STRUCT_WITH(need, (DP_AS_TUPLE, DP_SHORTHAND("what")),
    DP_FIELD(need, what),
    DP_FIELD(need, amount, DP_DEFAULT(1)));

DP_CASES(effect,
    DP_CASE(effect, EFFECT_HEAL, DP_FIELD_IN(effect, as.heal, amount, DP_DEFAULT(10))),
    DP_CASE(effect, EFFECT_BURN, DP_FIELD_IN(effect, as.burn, seconds),
                                 DP_FIELD_IN(effect, as.burn, heat)),
    DP_CASE(effect, EFFECT_SAY, DP_FIELD_IN(effect, as, line)));
DP_UNION(effect,
    DP_UNION_TAG(effect, kind, effect_kinds));

DP_DERIVED(item, part, base,
    DP_FIELD(item, title),
    DP_FIELD(item, price),
    DP_FIELD(item, weight),
    DP_ARENA_LIST(item, tags, tag_count),
    DP_OPTIONAL(item, durability, has_durability),
    DP_OPTIONAL_FLAG(item, spawn, present, ITEM_HAS_SPAWN, DP_AS(vec)),
    DP_BITS(item, tier, unsigned, 3),
    DP_BITS(item, bias, signed, 4),
    DP_FIELD(item, element, DP_CLOSED_ENUM(elements)),
    DP_ARRAY(item, resist, DP_INDEXED_BY(elements)),
    DP_FIELD(item, cell, DP_AS(cell)),
    DP_ARENA_LIST(item, route, route_count, DP_AS(cell)),
    DP_ARENA_LIST(item, needs, need_count, DP_AS(need)),
    DP_FIELD(item, effect, DP_AS(effect)),
    DP_ARENA_LIST(item, tiles, tile_count, DP_BASE64),
    DP_FIELD(item, extra, DP_RAW),
    DP_ARRAY(item, tint, DP_DEFAULT_FROM(half_clear)));
// clang-format on
