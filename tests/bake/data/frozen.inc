/* A pack baked by Dataport. Edit its data files and bake again, not this file.
 *
 *     extern const dp_baked_pack baked_pack;
 *     dp_mount_baked(&library, &pack, &baked_pack, &error);
 */
#include <dataport/baked.h>
#include <dataport/dataport.h>

#include "kinds.h"

DP_DECLARE(weapon);
DP_DECLARE(ship);
DP_DECLARE(dp_machine);

static const weapon baked_pack_def_blank;
static const ship baked_pack_def_ark;
static const dp_machine baked_pack_def_door;

static const weapon baked_pack_def_blank = {
    .base.mass = 0,
    .damage = 0,
    .sound = "zap",
};

static const ship baked_pack_def_ark = {
    .base.mass = 0,
    .numbers = {
        .flag = false,
        .i8 = 0,
        .u8 = 0,
        .i16 = 0,
        .i32 = 0,
        .u32 = 0,
        .i64 = 0,
        .u64 = 0,
        .f32 = 0.0f,
        .f64 = 0.0,
        .fix = 6554 /* 0.1 */,
        .quarters = 3 /* 0.8 */,
        .percent = 50,
        .hull = 1 /* cruiser */,
        .roles = 6 /* missile */,
    },
    .label = "",
    .text = "",
    .paint = 255,
    .trim = {.red = 0, .green = 0, .blue = 0},
    .code = "",
    .cached = 7,
    .tank.fuel = 0,
    .triple = {0, 0, 0},
    .ramp = {0},
    .gun_count = 0,
    .wingman = &baked_pack_def_ark,
    .spare = NULL,
    .point_count = 0,
    .real_count = 0,
    .escort_count = 0,
    .crew_count = 0,
    .grid = DP_BAKED_ITEMS_V1(row){
        {
            .cells = DP_BAKED_ITEMS_OF_V1(row, cells){1, 2},
            .cell_count = 2,
        },
    },
    .row_count = 1,
    .score_count = 0,
    .mount_count = 0,
    .cargo = {.type = DP_TYPE(weapon), .data = DP_BAKED_HELD_V1(part, weapon){.base.mass = 0,
        .damage = 2, .sound = "zap"}},
    .hold_count = 0,
    .tree = {
        .leaf = 1,
        .branch_count = 0,
    },
};

static const dp_machine baked_pack_def_door = {
    .initial = "shut",
    .states = DP_BAKED_ITEMS_V1(dp_state){
        {
            .name = "shut",
            .parent = "",
            .initial = "locked",
            .enter = "",
            .update = "",
            .exit = "creak",
        },
        {
            .name = "locked",
            .parent = "shut",
            .initial = "",
            .enter = "",
            .update = "wait",
            .exit = "",
        },
        {
            .name = "open",
            .parent = "",
            .initial = "",
            .enter = "creak",
            .update = "",
            .exit = "",
        },
    },
    .state_count = 3,
    .transitions = DP_BAKED_ITEMS_V1(dp_transition){
        {
            .from = "shut",
            .event = "push",
            .to = "open",
            .guard = "has key",
            .action = "turn",
        },
    },
    .transition_count = 1,
    .table_ = DP_BAKED_ITEMS_OF_V1(dp_machine, table_){
        3, 1, 1, 4, 1, 1, 0, 0, 1, 3, 0, 0, 0, 1, 2, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0, 0,
        3, 1, 1, 0, 0, 4, 0, 0, 0, 0, 3, 0, 0, 0,
    },
    .table_size_ = 40,
    .names_ = DP_BAKED_ITEMS_V1(dp_text){
        "shut",
        "locked",
        "open",
        "push",
        "has key",
        "turn",
        "creak",
        "wait",
    },
    .name_count_ = 8,
};

static const dp_baked_definition baked_pack_definitions[] = {
    DP_BAKED_ABSTRACT_V1("blank", weapon, &baked_pack_def_blank, "-"),
    DP_BAKED_DEFINITION_V1("ark", ship, &baked_pack_def_ark),
    DP_BAKED_DEFINITION_V1("door", dp_machine, &baked_pack_def_door),
};

static const uint16_t baked_pack_by_name[] = {
    1, 0, 2,
};

DP_BAKED_PACK_V1(baked_pack, "baked_pack", 3, baked_pack_definitions, baked_pack_by_name);
