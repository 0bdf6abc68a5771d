#include "frozen.h"

static int32_t get_speed(const uint8_t *half)
{
    return *half * 2;
}

static bool set_speed(uint8_t *half, int32_t speed)
{
    if (speed % 2 != 0)
        return false;
    *half = (uint8_t)(speed / 2);
    return true;
}

static void get_tint(const colour *tint, char *text)
{
    text[0] = (char)('0' + tint->red);
    text[1] = (char)('0' + tint->green);
    text[2] = '\0';
}

static bool set_tint(colour *tint, const char *text)
{
    if (strlen(text) != 2)
        return false;
    *tint = (colour){(uint8_t)(text[0] - '0'), (uint8_t)(text[1] - '0')};
    return true;
}

static dp_status finish_monster(void *definition, dp_arena *arena, dp_error *error)
{
    (void)arena;
    (void)error;
    monster *self = definition;
    self->power = (uint16_t)(self->level * 10);
    return DP_OK;
}

int things_alive;

static void count_in(void *instance)
{
    things_alive += instance != NULL;
}

static void count_out(void *instance)
{
    things_alive -= instance != NULL;
}

// clang-format off
DP_STRUCT(item, DP_FIELD(item, weight, DP_DEFAULT(3)));
DP_DERIVED(sword, item, base,
    DP_FIELD(sword, damage, DP_RANGE(1, 99), DP_REQUIRED, DP_DOC("per hit")),
    DP_FIELD(sword, reach, DP_FIXED(16), DP_DEFAULT(1.5)),
    DP_FIELD(sword, sound, DP_DEFAULT("clang")));
DP_DERIVED(potion, item, base, DP_TYPE_NAME("flask"), DP_FIELD(potion, dose));
DP_OPAQUE(token);
DP_OPAQUE(actor);
DP_OPAQUE(turn);

DP_DECLARE_ENUM_NAMES(breeds);
DP_ENUM_NAMES(breeds, DP_VALUE(BEAST, "beast"), DP_VALUE(UNDEAD, "walking dead"));
DP_ENUM_NAMES(ways, DP_VALUE(FLIES, "flies"), DP_VALUE(SWIMS, "swims"));
DP_ACCESSOR(doubled, uint8_t, int32_t, get_speed, set_speed);
DP_TEXT_ACCESSOR(two_digits, colour, 3, get_tint, set_tint);

DP_VALUE_TYPE(percent, DP_RANGE(0, 100));
DP_ARRAY_TYPE(cell);
DP_LIST_TYPE(dice, items, count);
DP_ARENA_LIST_TYPE(route, items, count);
DP_DICT_TYPE(tally, entries, count, score);
DP_ARENA_DICT_TYPE(odds, entries, count, chance);
DP_STRUCT(colour, DP_FIELD(colour, red), DP_FIELD(colour, green));
DP_STRUCT(motto, DP_FIELD(motto, language), DP_FIELD(motto, text, DP_XML_TEXT));

DP_FAMILY(loot_types, DP_MEMBER(sword), DP_MEMBER(potion));

DP_STRUCT(monster,
    DP_FIELD(monster, title, DP_ALIASES("label", "caption")),
    DP_FIELD(monster, breed_of, DP_KEY("breed"), DP_ENUM(breeds)),
    DP_FIELD(monster, moves, DP_FLAGS(ways)),
    DP_FIELD(monster, is_boss),
    DP_FIELD(monster, gold),
    DP_FIELD(monster, seed),
    DP_FIELD(monster, armour, DP_AS(percent)),
    DP_FIELD(monster, half_speed, DP_KEY("speed"), DP_THROUGH(doubled), DP_RANGE(0, 500)),
    DP_FIELD(monster, tint, DP_THROUGH(two_digits), DP_STORED_AS(colour)),
    DP_FIELD(monster, cry, DP_AS(motto)),
    DP_FIELD(monster, wields, DP_REFERENCE(sword)),
    DP_FIELD(monster, rival, DP_REFERENCE(monster)),
    DP_FIELD(monster, loot, DP_POLYMORPHIC(item, loot_types), DP_TAG("kind")),
    DP_ARRAY(monster, lair, DP_AS(cell)),
    DP_LIST(monster, rolls, roll_count, DP_XML_WRAPPED),
    DP_ARENA_LIST(monster, taunts, taunt_count, DP_KEY("taunt"), DP_XML_REPEATED),
    DP_DICT(monster, scores, score_count, score),
    DP_ARENA_DICT(monster, drops, drop_count, chance),
    DP_FIELD(monster, attack, DP_AS(dice)),
    DP_FIELD(monster, patrol, DP_AS(route)),
    DP_FIELD(monster, kills, DP_AS(tally)),
    DP_FIELD(monster, moods, DP_AS(odds)),
    DP_FIELD(monster, level, DP_NOT_EDITABLE),
    DP_FIELD(monster, power, DP_NOT_SAVED),
    DP_IGNORE("comment"));

DP_FAMILY(definitions, DP_ABSTRACT(item), DP_POOLED(sword, 16), DP_POOLED(potion, 8),
    DP_POOLED(monster, 16, .finish = finish_monster), DP_MACHINES(4));
DP_FAMILY(things, DP_ABSTRACT(item), DP_POOLED(sword, 2, .create = count_in, .destroy = count_out),
    DP_POOLED(potion, 2));

#ifdef DP_OPEN_FAMILY
DP_OPEN_FAMILY(enlisting, DP_ABSTRACT(item));
DP_ENLIST(enlisting, DP_POOLED(token, 1));
#else
DP_FAMILY(enlisting, DP_ABSTRACT(item), DP_POOLED(token, 1));
#endif

DP_MACHINE(door, "shut",
    DP_STATES({.name = "shut"}, {.name = "open", .enter = "act", .update = "act", .exit = "creak"}),
    DP_TRANSITIONS({.from = "shut", .event = "hit", .to = "open", .guard = "brave", .action = "act"}));
