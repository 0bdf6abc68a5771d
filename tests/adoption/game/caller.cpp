// A C++17 game: its storage and typed calls are here, and its types are in a C file.
#include "types.h"

#include <dataport/tool_stdio.h>

#include <string>

static DP_MANAGER(cameras, 2, 1);

int main()
{
    dp_source file = dp_source_from_text(
        "weapons.xml", R"(<pack><weapon _name="laser" damage="5" range="2.5"/></pack>)");
    dp_mount_options options = {};
    options.strict = true;
    dp_error error;
    DP_LINK(const weapon) gun = {};
    if (dp_mount(&library, &base, &file, 1, &options, &error) != DP_OK ||
        dp_attach(&ports, DP_NAME("laser"), weapon, &gun) != DP_OK)
        return 1;

    weapon copy = *gun.data;
    weapon *found = nullptr;
    if (dp_register(&cameras, dp_name_from(std::string("spare").c_str()), weapon, &copy) != DP_OK ||
        dp_lookup(&cameras, DP_NAME("spare"), weapon, &found) != DP_OK)
        return 2;
    if (found->damage != 5 || dp_unmount(&library, &base, &error) != DP_REFERENCED)
        return 3;
    return dp_detach(&ports, &gun) || dp_unmount(&library, &base, &error);
}
