/* A pack baked by Dataport. Edit its data files and bake again, not this file.
 *
 *     extern const dp_baked_pack frozen_pack;
 *     dp_mount_baked(&library, &pack, &frozen_pack, &error);
 */
#include <dataport/baked.h>
#include <dataport/dataport.h>

#include "frozen.h"

DP_DECLARE(sword);
DP_DECLARE(potion);
DP_DECLARE(monster);
DP_DECLARE(dp_machine);

static const sword frozen_pack_def_blank;
static const sword frozen_pack_def_sabre;
static const potion frozen_pack_def_tonic;
static const monster frozen_pack_def_ghoul;
static const dp_machine frozen_pack_def_guard;
static const monster frozen_pack_def_drake;
static const sword frozen_pack_def_dagger;
static const dp_machine frozen_pack_def_trap;

static const sword frozen_pack_def_blank = {
    .base.weight = 8,
    .damage = 1,
    .reach = 98304 /* 1.5 */,
    .sound = "clang",
};

static const sword frozen_pack_def_sabre = {
    .base.weight = 8,
    .damage = 7,
    .reach = 81920 /* 1.25 */,
    .sound = "sw\303\257sh \"\n",
};

static const potion frozen_pack_def_tonic = {
    .base.weight = 3,
    .dose = 0.1f,
};

static const monster frozen_pack_def_ghoul = {
    .title = "Ghoul",
    .breed_of = 1 /* walking dead */,
    .moves = 2 /* swims */,
    .is_boss = false,
    .gold = INT64_MIN,
    .seed = 18446744073709551615u,
    .armour = 12,
    .half_speed = 15,
    .tint = {.red = 2, .green = 7},
    .cry = {.language = "en", .text = "Brains"},
    .wields = &frozen_pack_def_sabre,
    .rival = &frozen_pack_def_drake,
    .loot = {.type = DP_TYPE(potion), .data = DP_BAKED_HELD_V1(item, potion){.base.weight = 3,
        .dose = 1e30f}},
    .lair = {
        {1, -2},
        {3, 4},
    },
    .rolls = {6},
    .roll_count = 1,
    .taunts = DP_BAKED_ITEMS_V1(dp_text){
        "boo",
        "",
    },
    .taunt_count = 2,
    .scores = {
        {.key = "won", .value = 4},
    },
    .score_count = 1,
    .drops = DP_BAKED_ITEMS_V1(chance){
        {.key = "old bone", .value = 0.25},
    },
    .drop_count = 1,
    .attack = {
        .items = {12},
        .count = 1,
    },
    .patrol = {
        .items = DP_BAKED_ITEMS_OF_V1(route, items){10, 20, 30},
        .count = 3,
    },
    .kills = {
        .entries = {
            {.key = "rat", .value = 5},
        },
        .count = 1,
    },
    .moods = {
        .entries = DP_BAKED_ITEMS_V1(chance){
            {.key = "glum", .value = 1.0},
        },
        .count = 1,
    },
    .level = 7,
    .power = 70,
};

static const dp_machine frozen_pack_def_guard = {
    .initial = "asleep",
    .states = DP_BAKED_ITEMS_V1(dp_state){
        {
            .name = "asleep",
            .parent = "",
            .initial = "",
            .enter = "",
            .update = "",
            .exit = "act",
        },
        {
            .name = "awake",
            .parent = "",
            .initial = "alert",
            .enter = "",
            .update = "act",
            .exit = "",
        },
        {
            .name = "alert",
            .parent = "awake",
            .initial = "",
            .enter = "shout",
            .update = "",
            .exit = "",
        },
        {
            .name = "bored",
            .parent = "awake",
            .initial = "",
            .enter = "act",
            .update = "",
            .exit = "",
        },
    },
    .state_count = 4,
    .transitions = DP_BAKED_ITEMS_V1(dp_transition){
        {
            .from = "asleep",
            .event = "hit",
            .to = "awake",
            .guard = "brave",
            .action = "act",
        },
        {
            .from = "asleep",
            .event = "hit",
            .to = "",
            .guard = "",
            .action = "act",
        },
        {
            .from = "alert",
            .event = "calm",
            .to = "bored",
            .guard = "",
            .action = "",
        },
        {
            .from = "awake",
            .event = "dusk",
            .to = "asleep",
            .guard = "",
            .action = "",
        },
    },
    .transition_count = 4,
    .table_ = DP_BAKED_ITEMS_OF_V1(dp_machine, table_){
        4, 4, 3, 3, 1, 1, 0, 0, 1, 2, 0, 2, 0, 1, 2, 0, 1, 0, 0, 0, 0, 0, 2, 0, 3, 4,
        2, 0, 1, 0, 0, 0, 2, 1, 0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
        2, 1, 0, 0, 0, 3, 0, 2, 0, 0, 0, 4, 2, 0, 3, 0, 0, 0, 3, 0, 2, 0, 2, 0, 0, 0,
        0, 0,
    },
    .table_size_ = 80,
    .names_ = DP_BAKED_ITEMS_V1(dp_text){
        "asleep",
        "awake",
        "alert",
        "bored",
        "hit",
        "calm",
        "dusk",
        "brave",
        "act",
        "shout",
    },
    .name_count_ = 10,
};

static const monster frozen_pack_def_drake = {
    .title = "Drake & kin",
    .breed_of = 0 /* beast */,
    .moves = 3 /* flies | swims */,
    .is_boss = true,
    .gold = INT64_MIN,
    .seed = 18446744073709551615u,
    .armour = 12,
    .half_speed = 15,
    .tint = {.red = 2, .green = 7},
    .cry = {.language = "la", .text = "<ignis>"},
    .wields = &frozen_pack_def_sabre,
    .rival = &frozen_pack_def_ghoul,
    .loot = {.type = DP_TYPE(sword), .data = DP_BAKED_HELD_V1(item, sword){.base.weight = 3,
        .damage = 40, .reach = 98304 /* 1.5 */, .sound = "clang"}},
    .lair = {
        {1, -2},
        {3, 4},
    },
    .rolls = {1, 2, 3},
    .roll_count = 3,
    .taunts = DP_BAKED_ITEMS_V1(dp_text){
        "hiss",
        "roar",
    },
    .taunt_count = 2,
    .scores = {
        {.key = "won", .value = 4},
        {.key = "lost", .value = 1},
    },
    .score_count = 2,
    .drops = DP_BAKED_ITEMS_V1(chance){
        {.key = "old bone", .value = 0.25},
        {.key = "scale", .value = 0.5},
    },
    .drop_count = 2,
    .attack = {
        .items = {12},
        .count = 1,
    },
    .patrol = {
        .items = DP_BAKED_ITEMS_OF_V1(route, items){7, 8},
        .count = 2,
    },
    .kills = {
        .entries = {
            {.key = "rat", .value = 5},
        },
        .count = 1,
    },
    .moods = {
        .entries = DP_BAKED_ITEMS_V1(chance){
            {.key = "glum", .value = 1.0},
        },
        .count = 1,
    },
    .level = 7,
    .power = 70,
};

static const sword frozen_pack_def_dagger = {
    .base.weight = 8,
    .damage = 2,
    .reach = 81920 /* 1.25 */,
    .sound = "sw\303\257sh \"\n",
};

static const dp_machine frozen_pack_def_trap = {
    .initial = "armed",
    .states = DP_BAKED_ITEMS_V1(dp_state){
        {
            .name = "armed",
            .parent = "",
            .initial = "",
            .enter = "",
            .update = "",
            .exit = "",
        },
        {
            .name = "sprung",
            .parent = "",
            .initial = "",
            .enter = "",
            .update = "",
            .exit = "",
        },
    },
    .state_count = 2,
    .transitions = DP_BAKED_ITEMS_V1(dp_transition){
        {
            .from = "armed",
            .event = "hit",
            .to = "sprung",
            .guard = "",
            .action = "",
        },
    },
    .transition_count = 1,
    .table_ = DP_BAKED_ITEMS_OF_V1(dp_machine, table_){
        2, 1, 1, 0, 0, 1, 0, 0, 1, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
        0, 1, 0, 0, 0, 0, 0, 0,
    },
    .table_size_ = 34,
    .names_ = DP_BAKED_ITEMS_V1(dp_text){
        "armed",
        "sprung",
        "hit",
    },
    .name_count_ = 3,
};

static const dp_baked_definition frozen_pack_definitions[] = {
    DP_BAKED_ABSTRACT_V1("blank", sword, &frozen_pack_def_blank, "-"),
    DP_BAKED_DEFINITION_V1("sabre", sword, &frozen_pack_def_sabre),
    DP_BAKED_DEFINITION_V1("tonic", potion, &frozen_pack_def_tonic),
    DP_BAKED_DEFINITION_V1("ghoul", monster, &frozen_pack_def_ghoul),
    DP_BAKED_DEFINITION_V1("guard", dp_machine, &frozen_pack_def_guard),
    DP_BAKED_DEFINITION_V1("drake", monster, &frozen_pack_def_drake),
    DP_BAKED_DEFINITION_V1("dagger", sword, &frozen_pack_def_dagger),
    DP_BAKED_DEFINITION_V1("trap", dp_machine, &frozen_pack_def_trap),
};

static const uint16_t frozen_pack_by_name[] = {
    0, 6, 5, 3, 4, 1, 2, 7,
};

DP_BAKED_PACK_V1(frozen_pack, "frozen_pack", 8, frozen_pack_definitions, frozen_pack_by_name);
