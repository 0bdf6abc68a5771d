/* JSON into structs, with exact floats. */
#include "profile.h"

#include <dataport/reader.h>

typedef struct gun {
    char name[12];
    int32_t damage;
} gun;

typedef struct ship {
    float drag;
    double mass;
    gun guns[2];
    uint8_t gun_count;
} ship;

DP_STRUCT(gun, DP_FIELD(gun, name), DP_FIELD(gun, damage, DP_RANGE(0, 100)));
DP_STRUCT(ship, DP_FIELD(ship, drag), DP_FIELD(ship, mass),
          DP_LIST(ship, guns, gun_count, DP_AS(gun)));

DP_ARENA(scratch, 1024);

/* The mass lies just above halfway between two doubles, so it takes the slowest path. */
static const char text[] = "{\"drag\":0.1,\"mass\":9007199254740993.00000000001,"
                           "\"guns\":[{\"name\":\"laser\",\"damage\":5}]}";

bool profile_run(void)
{
    static const dp_source file = {.bytes = text, .size = sizeof text - 1};
    static union {
        ship value;
        uint64_t bits[2];
    } feisar;
    static dp_error error;
    return dp_read_json(DP_PROPERTY(ship, &feisar.value), &file, &scratch, NULL, &error) == DP_OK &&
           feisar.bits[0] == 0x3dcccccd && feisar.bits[1] == 0x4340000000000001 &&
           feisar.value.guns[0].damage == 5;
}
