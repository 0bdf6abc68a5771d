/* Structs as games really have them, beside macros that take the plain words. */
#define KEY_ 1
#define TAG_ 2
#define FLAG_ 3
#define NONE_ 4
#define DEFAULT_ 5
#define INLINE_ inline
#define ARENA_ 6
#define min(a, b) ((a) < (b) ? (a) : (b))

#include <dataport/property.h>
#include <float.h>
#include <math.h>

typedef struct {
    float x;
} vec;

typedef uint8_t address[4];

typedef struct {
    const char *const key;
    volatile int value;
} entry;

typedef struct {
    const int id;
    const char tag[4];
    const char *const title;
    char *note;
    volatile uint32_t ticks;
    const volatile uint16_t status;
    volatile vec aim;
    const vec home;
    const vec *volatile target;
    const short table[2];
    int name, size, type, key, item, count, min;
    union {
        long whole;
        unsigned long long wide;
    };
    struct {
        char grade;
    } inner;
    double reach;
    address peer;
    void *handle;
    entry entries[2];
    volatile size_t entry_count;
} awkward;

typedef struct __attribute__((packed)) {
    char first;
    uint32_t second;
    vec third;
} packed;

const char *peer_name(const address *peer);
bool set_peer_name(address *peer, const char *name);
int handle_number(void *const *handle);
bool set_handle_number(void **handle, int number);
vec peer_place(const address *peer);
bool set_peer_place(address *peer, vec place);

// clang-format off
DP_ACCESSOR(by_name, address, const char *, peer_name, set_peer_name);
DP_ACCESSOR(by_number, void *, int, handle_number, set_handle_number);
DP_ENUM_NAMES(equal, DP_VALUE(-1, "less"), DP_VALUE(1u << 31, "top"));
DP_STRUCT(vec, DP_FIELD(vec, x, DP_RANGE(-FLT_MAX, FLT_MAX), DP_DEFAULT(FLT_MIN)));
DP_STRUCT(packed, DP_FIELD(packed, first), DP_FIELD(packed, second), DP_FIELD(packed, third, DP_AS(vec)));
DP_STRUCT(awkward,
    DP_FIELD(awkward, id, DP_KEY("serial"), DP_DEFAULT(min(3, 4)), DP_NOT_EDITABLE),
    DP_FIELD(awkward, tag),
    DP_FIELD(awkward, title, DP_DEFAULT("longer than a pointer")),
    DP_FIELD(awkward, note),
    DP_FIELD(awkward, ticks, DP_FLAGS(equal), DP_DEFAULT(1u << 31)),
    DP_FIELD(awkward, status, DP_FIXED(16), DP_RANGE(0, 0.5f)),
    DP_FIELD(awkward, aim, DP_AS(vec)),
    DP_FIELD(awkward, home, DP_AS(vec)),
    DP_FIELD(awkward, target, DP_REFERENCE(vec)),
    DP_ARRAY(awkward, table),
    DP_FIELD(awkward, name, DP_ENUM(equal), DP_DEFAULT(-1)),
    DP_FIELD(awkward, size),
    DP_FIELD(awkward, type),
    DP_FIELD(awkward, key),
    DP_FIELD(awkward, item),
    DP_FIELD(awkward, count),
    DP_FIELD(awkward, min),
    DP_FIELD(awkward, whole, DP_RANGE(-1L, 'z')),
    DP_FIELD(awkward, wide, DP_DEFAULT(~0ull)),
    DP_FIELD(awkward, inner.grade, DP_KEY("grade"), DP_DEFAULT('a')),
    DP_FIELD(awkward, reach, DP_RANGE(0, INFINITY)),
    DP_FIELD(awkward, peer, DP_THROUGH(by_name), DP_DEFAULT("home")),
    DP_FIELD(awkward, handle, DP_THROUGH(by_number)),
    DP_DICT(awkward, entries, entry_count, entry));

#if MISTAKE == 1
DP_ACCESSOR(by_place, address, vec, peer_place, set_peer_place);
DP_VALUE_TYPE(address, DP_THROUGH(by_place));
#endif
// clang-format on
