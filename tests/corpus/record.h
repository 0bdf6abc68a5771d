/* Formats with hundreds of keys are listed once here, for both the struct and its description:
 *
 *     #define size_FIELDS(F, T) F(T, int32_t, w) F(T, int32_t, h)
 *     RECORD(size);
 *
 * A list is a type of its own, from LIST_OF. */
#ifndef RECORD_H
#define RECORD_H

#include <dataport/type.h>

// clang-format off
#define RECORD_MEMBER(T, Member, key) Member the_##key;
#define RECORD_FIELD(T, Member, key) , DP_FIELD(T, the_##key, DP_KEY(#key), DP_AS(Member))
#define RECORD_STRUCT(T) typedef struct T { T##_FIELDS(RECORD_MEMBER, T) } T

#define RECORD(T) RECORD_STRUCT(T); DP_STRUCT(T T##_FIELDS(RECORD_FIELD, T))

#define LIST_OF(T, Item) \
    typedef struct T { const Item *items; uint32_t count; } T; \
    DP_ARENA_LIST_TYPE(T, items, count, DP_AS(Item))
// clang-format on

#endif
