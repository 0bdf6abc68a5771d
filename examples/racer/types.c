/* Each struct is described once. Loading, ranges, the console, the schema and baking all come from
 * here. */
#include "shared.h"

// clang-format off
#define REAL DP_FIXED(FIXED_BITS)

DP_STRUCT(handling,
    DP_FIELD(handling, thrust, REAL, DP_RANGE(0.1, 4), DP_DEFAULT(1), DP_DOC("Acceleration")),
    DP_FIELD(handling, drag, REAL, DP_RANGE(0.01, 0.1), DP_DOC("The share of speed lost a frame")),
    DP_FIELD(handling, steering, REAL, DP_RANGE(0, 1), DP_DOC("Metres sideways a frame")),
    DP_FIELD(handling, grip, REAL, DP_RANGE(0, 1), DP_DOC("1 never slides in a bend")));

DP_ENUM_NAMES(hulls,
    DP_VALUE(CORVETTE, "corvette"), DP_VALUE(CRUISER, "cruiser"), DP_VALUE(BATTLESHIP, "battleship"));

DP_ENUM_NAMES(modifiers,
    DP_VALUE(NO_MODIFIER, "none"), DP_VALUE(COMMAND, "command"),
    DP_VALUE(MISSILE, "missile"), DP_VALUE(ESCORT, "escort"));

DP_STRUCT(ship_class,
    DP_FIELD(ship_class, title, DP_REQUIRED),
    DP_ARRAY(ship_class, livery, DP_DOC("Red, green and blue")),
    DP_FIELD(ship_class, hull, DP_ENUM(hulls), DP_DOC("A heavier hull loses less speed to a hit")),
    DP_FIELD(ship_class, modifier, DP_ENUM(modifiers),
             DP_DOC("Command ships recover sooner, missile ships reload sooner, escorts have a shield")),
    DP_FIELD(ship_class, handling, DP_AS(handling)));

DP_STRUCT(tripod,
    DP_FIELD(tripod, distance, REAL),
    DP_FIELD(tripod, offset, REAL),
    DP_FIELD(tripod, height, REAL));
// clang-format on
