#include "fixtures.h"

// clang-format off
DP_STRUCT(tripod,
    DP_FIELD(tripod, x),
    DP_FIELD(tripod, y),
    DP_FIELD(tripod, fov, DP_RANGE(30, 120)));
DP_STRUCT(part, DP_FIELD(part, mass));
DP_DERIVED(weapon, part, base, DP_FIELD(weapon, damage));
DP_DERIVED(engine, part, base);
// clang-format on

const char *name_for(uint32_t number, char text[48])
{
    size_t length = number % 5 * 9;
    memset(text, 'n', length);
    do {
        text[length++] = (char)('0' + number % 10);
        number /= 10;
    } while (number > 0);
    text[length] = '\0';
    return text;
}
