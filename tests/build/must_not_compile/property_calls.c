#include <dataport/property.h>

typedef struct {
    float x;
} vec;
DP_DECLARE(vec);

dp_kind wrap(vec *position, const vec *fixed, void *anything, int16_t *narrow, dp_text *text)
{
    (void)anything;
#if MISTAKE == 1
    return dp_property_kind(DP_PROPERTY(vec, anything));
#elif MISTAKE == 2
    return dp_property_kind(DP_PROPERTY(int32_t, narrow));
#elif MISTAKE == 3
    return dp_property_kind(DP_PROPERTY(vec, *position));
#else
    bool is_on = false;
    dp_property all[] = {DP_PROPERTY(vec, position), DP_PROPERTY(vec, fixed),
                         DP_PROPERTY(int16_t, narrow), DP_PROPERTY(dp_text, text),
                         DP_PROPERTY(bool, &is_on)};
    return dp_property_kind(all[*narrow]);
#endif
}
