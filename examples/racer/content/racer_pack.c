/* A pack baked by Dataport. Edit its data files and bake again, not this file.
 *
 *     extern const dp_baked_pack racer_pack;
 *     dp_mount_baked(&library, &pack, &racer_pack, &error);
 */
#include <dataport/baked.h>
#include <dataport/dataport.h>

#include "shared.h"

DP_DECLARE(ship_class);
DP_DECLARE(dp_machine);

static const ship_class racer_pack_def_standard;
static ship_class racer_pack_def_feisar;
static ship_class racer_pack_def_auricom;
static ship_class racer_pack_def_qirex;
static const dp_machine racer_pack_def_pilot;

static const ship_class racer_pack_def_standard = {
    .title = "",
    .livery = {0, 0, 0},
    .hull = 0 /* corvette */,
    .modifier = 0 /* none */,
    .handling = {.thrust = 65536 /* 1 */, .drag = 819 /* 0.0125 */, .steering = 10486 /* 0.16 */,
        .grip = 45875 /* 0.7 */},
};

static const ship_class racer_pack_rom1 = {
    .title = "Feisar",
    .livery = {60, 120, 255},
    .hull = 0 /* corvette */,
    .modifier = 1 /* command */,
    .handling = {.thrust = 65536 /* 1 */, .drag = 819 /* 0.0125 */, .steering = 10486 /* 0.16 */,
        .grip = 45875 /* 0.7 */},
};

static const ship_class racer_pack_rom2 = {
    .title = "Auricom",
    .livery = {255, 70, 60},
    .hull = 1 /* cruiser */,
    .modifier = 2 /* missile */,
    .handling = {.thrust = 68813 /* 1.05 */, .drag = 839 /* 0.0128 */, .steering = 8520 /* 0.13 */,
        .grip = 39322 /* 0.6 */},
};

static const ship_class racer_pack_rom3 = {
    .title = "Qirex",
    .livery = {190, 90, 255},
    .hull = 2 /* battleship */,
    .modifier = 0 /* none */,
    .handling = {.thrust = 72090 /* 1.1 */, .drag = 852 /* 0.013 */, .steering = 6554 /* 0.1 */,
        .grip = 29491 /* 0.45 */},
};

static const dp_machine racer_pack_def_pilot = {
    .initial = "racing",
    .states = DP_BAKED_ITEMS_V1(dp_state){
        {
            .name = "racing",
            .parent = "",
            .initial = "cruise",
            .enter = "",
            .update = "ai/look",
            .exit = "",
            .history = 1 /* shallow */,
        },
        {
            .name = "cruise",
            .parent = "racing",
            .initial = "",
            .enter = "",
            .update = "ai/cruise",
            .exit = "",
        },
        {
            .name = "overtake",
            .parent = "racing",
            .initial = "",
            .enter = "",
            .update = "ai/overtake",
            .exit = "",
        },
        {
            .name = "attack",
            .parent = "racing",
            .initial = "",
            .enter = "",
            .update = "ai/attack",
            .exit = "",
        },
        {
            .name = "recover",
            .parent = "",
            .initial = "",
            .enter = "ai/spin",
            .update = "",
            .exit = "",
        },
    },
    .state_count = 5,
    .transitions = DP_BAKED_ITEMS_V1(dp_transition){
        {
            .from = "cruise",
            .event = "rival",
            .to = "attack",
            .guard = "ai/armed",
            .action = "",
        },
        {
            .from = "cruise",
            .event = "rival",
            .to = "overtake",
            .guard = "",
            .action = "",
        },
        {
            .from = "overtake",
            .event = "clear",
            .to = "cruise",
            .guard = "",
            .action = "",
        },
        {
            .from = "attack",
            .event = "clear",
            .to = "cruise",
            .guard = "",
            .action = "",
        },
        {
            .from = "attack",
            .event = "",
            .to = "",
            .guard = "",
            .action = "ai/fire",
            .after = 45,
            .argument = 1,
        },
        {
            .from = "attack",
            .event = "",
            .to = "overtake",
            .guard = "",
            .action = "",
            .after = 46,
        },
        {
            .from = "racing",
            .event = "hit",
            .to = "recover",
            .guard = "ai/unshielded",
            .action = "",
        },
        {
            .from = "recover",
            .event = "",
            .to = "racing",
            .guard = "ai/nimble",
            .action = "",
            .after = 11,
        },
        {
            .from = "recover",
            .event = "",
            .to = "racing",
            .guard = "",
            .action = "",
            .after = 26,
        },
    },
    .transition_count = 9,
    .table_ = DP_BAKED_ITEMS_OF_V1(dp_machine, table_){
        5, 9, 3, 9, 3, 1, 258, 1, 2, 4, 1, 2, 0, 1, 0, 0, 2, 3, 1, 0, 0, 0, 0, 0, 3,
        2, 1, 0, 1, 0, 0, 0, 4, 2, 1, 0, 1, 0, 0, 0, 4, 0, 0, 6, 65535, 0, 4, 0, 4, 3,
        1, 0, 65535, 0, 0, 0, 1, 5, 0, 0, 2, 2, 0, 0, 5, 1, 0, 9, 65535, 3, 0, 0, 5,
        1, 0, 0, 65535, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0, 5, 0, 0, 0, 7, 1, 0,
        0, 6, 0, 1, 0, 0, 1, 0, 0, 7, 0, 0, 3, 0, 1, 0, 0, 8, 0, 0, 4, 0, 0, 0, 9, 0,
        0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 5, 0, 0, 0, 8, 0, 0, 0,
        0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 45, 0, 0, 0, 46, 0, 0, 0, 0,
        0, 0, 0, 11, 0, 0, 0, 26, 0,
    },
    .table_size_ = 184,
    .names_ = DP_BAKED_ITEMS_V1(dp_text){
        "racing",
        "cruise",
        "overtake",
        "attack",
        "recover",
        "rival",
        "clear",
        "hit",
        "ai/armed",
        "ai/unshielded",
        "ai/nimble",
        "ai/fire",
        "ai/look",
        "ai/cruise",
        "ai/overtake",
        "ai/attack",
        "ai/spin",
    },
    .name_count_ = 17,
};

static const dp_baked_definition racer_pack_definitions[] = {
    DP_BAKED_ABSTRACT_V1("standard", ship_class, &racer_pack_def_standard, "-"),
    DP_BAKED_DEFINITION_V1("feisar", ship_class, &racer_pack_def_feisar),
    DP_BAKED_DEFINITION_V1("auricom", ship_class, &racer_pack_def_auricom),
    DP_BAKED_DEFINITION_V1("qirex", ship_class, &racer_pack_def_qirex),
    DP_BAKED_DEFINITION_V1("pilot", dp_machine, &racer_pack_def_pilot),
};

static const uint16_t racer_pack_by_name[] = {
    2, 1, 4, 3, 0,
};

static const DP_BAKED_ORIGINS_V1(racer_pack_origins) = {
    DP_BAKED_IN_ROM_V1(0),
    DP_BAKED_PATCHABLE_V1(&racer_pack_rom1, 1),
    DP_BAKED_PATCHABLE_V1(&racer_pack_rom2, 1),
    DP_BAKED_PATCHABLE_V1(&racer_pack_rom3, 1),
    DP_BAKED_IN_ROM_V1(0),
};

DP_BAKED_PATCHABLE_PACK_V1(racer_pack, "racer_pack", 5, racer_pack_definitions, racer_pack_by_name, racer_pack_origins);
