/* Mounts wz2100_weapons.json as a pack, and attaches to every weapon by its own id. */
#include "board.h"
#include "weapon_types.h"

DP_FAMILY(weapons, DP_POOLED(weapon, 128));
static DP_MANAGER(ports, 128, 0);
static DP_LIBRARY(library, &ports, &weapons);
static DP_PACK(pack, 96 * 1024);

static bool report(const char *what, uint64_t actual, uint64_t expected)
{
    board_print(what);
    board_print_number(actual);
    board_print(actual == expected ? "\n" : " (wrong)\n");
    return actual == expected;
}

int main(void)
{
    static char text[256 * 1024];
    dp_source file = {.name = "wz2100_weapons.json", .bytes = text};
    if (!board_read_file(file.name, text, sizeof text, &file.size)) {
        board_print("cannot read wz2100_weapons.json\n");
        return 1;
    }
    dp_error error;
    dp_mount_options options = {.default_type = DP_TYPE(weapon)};
    if (dp_mount(&library, &pack, &file, 1, &options, &error) != DP_OK) {
        dp_error_print(&error, board_sink());
        return 1;
    }

    uint64_t attached = 0, damage = 0, range = 0;
    DP_LINK(const weapon) link = {0};
    for (dp_dataport each = {0}; dp_manager_next(&ports, DP_TYPE(weapon), NULL, &each);) {
        const weapon *listed = each.object;
        if (dp_attach(&ports, dp_name_from(listed->id), weapon, &link) != DP_OK)
            continue;
        attached += link.data == listed;
        damage += (uint64_t)link.data->damage;
        range += (uint64_t)link.data->long_range;
    }
    bool is_right = report("weapons attached: ", attached, 114);
    is_right &= report("sum of damage: ", damage, 137041);
    is_right &= report("sum of longRange: ", range, 184026);
    return !is_right;
}
