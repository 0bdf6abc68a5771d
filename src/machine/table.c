#include "table.h"

size_t dp_names_find(const dp_text *names, size_t count, const char *name)
{
    for (; name && count > 0; count--) {
        const char *other = names[count - 1];
        for (size_t at = 0; name[at] == other[at]; at++)
            if (!name[at])
                return count;
    }
    return 0;
}

const uint16_t *dp_state_extras(const dp_bound_ *bound, size_t state)
{
    static const uint16_t none[DP_EXTRA_SIZE] = {0};
    if (!(bound->table[DP_HEAD_CLOCKS] & DP_HAS_EXTRAS))
        return none;
    return bound->table + dp_extras_start(bound->table) + (state - 1) * DP_EXTRA_SIZE;
}

uint16_t dp_renumber_state(const dp_bound_ *bound, const dp_machine *other, size_t state)
{
    const char *name = state > 0 ? bound->names[state - 1] : NULL;
    return (uint16_t)dp_names_find(other->names_, other->table_[DP_HEAD_STATES], name);
}
