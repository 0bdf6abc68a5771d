/* With PLAIN it reads and writes a type that has no shape. Without, it only starts one that has
 * all. */
#include <dataport/dataport.h>

#include "../../sample/item_type.h"

static DP_ARENA(arena, 2048);

int main(void)
{
#ifdef PLAIN
    static vec place;
    char text[64];
    dp_source file = dp_source_from_text("place", "<place x='1'/>");
    return dp_read(DP_PROPERTY(vec, &place), &file, &arena, NULL, NULL) ||
           dp_write_json(DP_PROPERTY(vec, &place), text, sizeof text, NULL, NULL, NULL);
#else
    static item torch;
    (void)arena;
    return dp_property_reset(DP_PROPERTY(item, &torch), NULL) || torch.tint[0] < 1;
#endif
}
