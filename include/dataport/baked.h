/* What the tool's `bake` writes for values that lie outside their definition. Files that use these
 * macros, and those at the end of library.h, stay valid in later releases. Each macro goes in front
 * of an initialiser in braces, at file scope in a C file, and makes it constant data:
 *
 *     .points = DP_BAKED_ITEMS_V1(vec){{.x = 1.0f}, {.x = 2.0f}},
 *     .laps = DP_BAKED_ITEMS_OF_V1(track, laps){3, 5},
 *     .cargo = {.data = DP_BAKED_HELD_V1(part, weapon){.damage = 5}, .type = DP_TYPE(weapon)},
 */
#ifndef DATAPORT_BAKED_H
#define DATAPORT_BAKED_H

#include <dataport/library.h>

// clang-format off

/* An arena list's items. The cast lets the game's pointer be one without `const`. */
#define DP_BAKED_ITEMS_V1(Item) (void *)(const Item[])

/* The same where only the target's compiler knows the items' type, such as an enum or a `long`. */
#define DP_BAKED_ITEMS_OF_V1(T, items) DP_BAKED_ITEMS_V1(__typeof__(((T *)0)->items[0]))

/* What a DP_VARIANT(Base) holds. */
#define DP_BAKED_HELD_V1(Base, T) (const Base *)&(const T)

// clang-format on

#endif
