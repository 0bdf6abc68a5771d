#include "loader.h"

named_ship peer_ships[SHIP_COUNT];
named_weapon peer_weapons[WEAPON_MAX];
char peer_strings[STRINGS_MAX];
sheet_room peer_sheet;
const dp_field_ *weapon_slots[WEAPON_SLOTS];

void index_weapon_fields(void)
{
    for (const dp_field_ *field = DP_TYPE(weapon)->as.object.fields; field->key; field++) {
        size_t slot = weapon_slot_of(field->key, field->key_length);
        while (weapon_slots[slot])
            slot = (slot + 1) % WEAPON_SLOTS;
        weapon_slots[slot] = field;
    }
}
