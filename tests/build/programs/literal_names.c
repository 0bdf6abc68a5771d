#include <dataport/core.h>

uint32_t literal_keys(void);

uint32_t literal_keys(void)
{
    return DP_NAME("a").key ^ DP_NAME("ships").key ^ DP_NAME("camera/chase").key ^
           DP_NAME("a name that is quite a bit longer than thirty-two bytes").key ^
           DP_NAME("a name that is longer than sixty-four bytes, which takes a loop to hash").key;
}
