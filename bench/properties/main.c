/* One of twelve fields by a name that is known only at run time, beside RTTR. */
#include <dataport/property.h>

#include "handling.h"

#define DESCRIBE(name) DP_FIELD(handling, name),
DP_STRUCT(handling, HANDLING_FIELDS(DESCRIBE) DP_IGNORE("comment"));

handling subject = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12};
const char *queries[QUERIES];

static uint32_t find_fields(void)
{
    dp_property object = DP_PROPERTY(handling, &subject);
    uint32_t sum = 0;
    for (size_t at = 0; at < QUERIES; at++)
        sum += dp_property_by_key(object, queries[at]).type != NULL;
    return sum;
}

static uint32_t read_fields(void)
{
    dp_property object = DP_PROPERTY(handling, &subject);
    uint32_t sum = 0;
    for (size_t at = 0; at < QUERIES; at++) {
        int64_t value;
        if (dp_property_get_int(dp_property_by_key(object, queries[at]), &value) == DP_OK)
            sum += (uint32_t)value;
    }
    return sum;
}

int main(void)
{
#define COPY(name) #name,
    static char names[][16] = {HANDLING_FIELDS(COPY)};
    for (size_t at = 0; at < QUERIES; at++)
        queries[at] = names[bench_random(sizeof names / sizeof names[0])];

    const bench_entry reading[] = {{"dataport", NULL, read_fields}, {"RTTR", NULL, rttr_read}};
    const bench_entry finding[] = {{"dataport", NULL, find_fields}, {"RTTR", NULL, rttr_find}};
    size_t count = rttr_read ? 2 : 1;
    bench_compare("read a field by name, 1 of 12", reading, count, QUERIES);
    bench_compare("find a field by name, 1 of 12", finding, count, QUERIES);
    return 0;
}
