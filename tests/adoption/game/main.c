/* Mounts a pack and attaches. It prints nothing, so that it runs on a board too. */
#include "types.h"

int main(void)
{
    dp_source file = dp_source_from_text(
        "weapons.json", "{\"laser\": {\"_type\": \"weapon\", \"damage\": 5, \"range\": 2.5}}");
    dp_error error;
    DP_LINK(const weapon) gun = {0};
    if (dp_mount(&library, &base, &file, 1, NULL, &error) != DP_OK ||
        dp_attach(&ports, DP_NAME("laser"), weapon, &gun) != DP_OK)
        return 1;
    return gun.data->damage == 5 && gun.data->range == 2.5f ? 0 : 2;
}
