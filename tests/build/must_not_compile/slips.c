/* After each mistake, a comment has what the first error must say. */
#include <dataport/dataport.h>

typedef struct {
    int16_t speed;
    float drag;
    const char *name;
    int16_t cells[3];
    uint8_t count;
    unsigned tier : 3;
} ship;

const int16_t two_cells[2] = {1, 2};

// clang-format off
DP_ENUM_NAMES(gears, DP_VALUE(0, "low"));

#if MISTAKE == 1 /* did you mean 'speed' */
DP_STRUCT(ship, DP_FIELD(ship, sped, DP_FIXED(4), DP_RANGE(0, 400), DP_DEFAULT(120)));
#elif MISTAKE == 2 /* no member named 'nam' */
DP_STRUCT(ship, DP_FIELD(ship, nam, DP_DEFAULT("dart")));
#elif MISTAKE == 3 /* no member named 'cels' */
DP_STRUCT(ship, DP_LIST(ship, cels, count, DP_RANGE(0, 4), DP_DEFAULT(1)));
#elif MISTAKE == 4 /* no such option: DP_RANG(0, 400) */
DP_STRUCT(ship, DP_FIELD(ship, speed, DP_RANG(0, 400), DP_DEFAULT(120)));
#elif MISTAKE == 5 /* no such option: DP_REQUIRD */
DP_STRUCT(ship, DP_ARRAY(ship, cells, DP_REQUIRD));
#elif MISTAKE == 6 /* no such option: DP_AS_TUPEL */
DP_STRUCT_WITH(ship, (DP_AS_TUPEL), DP_FIELD(ship, speed));
#elif MISTAKE == 7 /* no such option: DP_DEFALT(1) */
DP_LIST_TYPE(ship, cells, count, DP_DEFALT(1));
#elif MISTAKE == 8 /* the default is outside the range */
DP_STRUCT(ship, DP_FIELD(ship, speed, DP_RANGE(0, 400), DP_DEFAULT(1200)));
#elif MISTAKE == 9 /* the default is outside the range */
DP_STRUCT(ship, DP_FIELD(ship, drag, DP_RANGE(0, 1.5), DP_DEFAULT(1.75)));
#elif MISTAKE == 10 /* the default is outside the range */
DP_STRUCT(ship, DP_BITS(ship, tier, unsigned, 3, DP_DEFAULT(8)));
#elif MISTAKE == 11 /* another width or sign */
DP_STRUCT(ship, DP_BITS(ship, tier, unsigned, 2));
#elif MISTAKE == 12 /* another width or sign */
DP_STRUCT(ship, DP_BITS(ship, tier, signed, 3));
#elif MISTAKE == 13 /* this option is for DP_ARRAY */
DP_STRUCT(ship, DP_FIELD(ship, name, DP_BASE64));
#elif MISTAKE == 14 /* only an array is indexed */
DP_STRUCT(ship, DP_LIST(ship, cells, count, DP_INDEXED_BY(gears)));
#elif MISTAKE == 15 /* a constant of another type */
DP_STRUCT(ship, DP_ARRAY(ship, cells, DP_DEFAULT_FROM(two_cells)));
#elif MISTAKE == 16 /* a bool or an integer says */
DP_STRUCT(ship, DP_OPTIONAL(ship, speed, drag));
#elif MISTAKE == 17 /* dp_union_tag_of_ship */
DP_CASES(ship, DP_CASE(ship, 0, DP_FIELD(ship, speed)));
DP_UNION(ship, DP_FIELD(ship, count));
#else
DP_CASES(ship, DP_CASE(ship, 0, DP_FIELD(ship, speed, DP_FIXED(4), DP_RANGE(0, 400), DP_DEFAULT(120))));
DP_UNION(ship, DP_UNION_TAG(ship, count, gears), DP_BITS(ship, tier, unsigned, 3, DP_DEFAULT(7)));
#endif
// clang-format on
