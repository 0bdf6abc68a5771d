#include <dataport/dataport.h>

typedef struct {
    float x;
} vec;

typedef struct {
    uint8_t count;
    vec position;
    char label[4];
    int16_t cells[300];
    const int16_t *more;
    const vec *target;
    bool is_on;
    float speed;
} thing;

// clang-format off
DP_STRUCT(vec, DP_FIELD(vec, x));
DP_ENUM_NAMES(bits, DP_VALUE(1, "one"));

#if MISTAKE == 1
DP_STRUCT(thing, DP_FIELD(thing, position));
#elif MISTAKE == 2
DP_STRUCT(thing, DP_FIELD(thing, count, DP_AS(vec)));
#elif MISTAKE == 3
DP_STRUCT(thing, DP_FIELD(thing, count, DP_DEFAULT(256)));
#elif MISTAKE == 4
DP_STRUCT(thing, DP_FIELD(thing, count, DP_RANGE(1, 5), DP_DEFAULT(6)));
#elif MISTAKE == 5
DP_STRUCT(thing, DP_FIELD(thing, label, DP_DEFAULT("four")));
#elif MISTAKE == 6
DP_STRUCT(thing, DP_LIST(thing, cells, count));
#elif MISTAKE == 7
DP_STRUCT(thing, DP_ARENA_LIST(thing, cells, count));
#elif MISTAKE == 8
DP_STRUCT(thing, DP_ARRAY(thing, more));
#elif MISTAKE == 9
DP_STRUCT(thing, DP_FIELD(thing, more, DP_REFERENCE(vec)));
#elif MISTAKE == 10
DP_DERIVED(thing, vec, position);
#elif MISTAKE == 11
DP_STRUCT(thing, DP_FIELD(thing, count, DP_RANGE(-1, 5)));
#elif MISTAKE == 12
DP_STRUCT(thing, DP_FIELD(thing, count, DP_FIXED(9)));
#elif MISTAKE == 13
DP_STRUCT(thing, DP_FIELD(thing, is_on, DP_DEFAULT(2)));
#elif MISTAKE == 14
DP_STRUCT(thing, DP_FIELD(thing, count, DP_FLAGS(bits), DP_RANGE(0, 1)));
#elif MISTAKE == 15
DP_STRUCT(thing, DP_FIELD(thing, count, DP_ENUM(bits), DP_FIXED(2)));
#elif MISTAKE == 16
DP_STRUCT(thing, DP_FIELD(thing, position, DP_AS(vec), DP_FIXED(2)));
#elif MISTAKE == 17
DP_STRUCT(thing, DP_FIELD(thing, speed, DP_RANGE(0, 1), DP_DEFAULT(1.5)));
#elif MISTAKE == 18
DP_STRUCT(thing, DP_FIELD(thing, speed, DP_RANGE(2, 1)));
#else
DP_STRUCT(thing,
    DP_FIELD(thing, count, DP_RANGE(0, 255), DP_DEFAULT(255)),
    DP_FIELD(thing, position, DP_AS(vec)),
    DP_FIELD(thing, label, DP_DEFAULT("one")),
    DP_ARRAY(thing, cells, DP_FIXED(8), DP_RANGE(-128, 127.5)),
    DP_ARENA_LIST(thing, more, count),
    DP_FIELD(thing, target, DP_REFERENCE(vec)));
#endif
// clang-format on
