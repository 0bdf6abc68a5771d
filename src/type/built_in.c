#include "type.h"

const dp_rank_ dp_no_rank = {0};

/* Literals would share one section, and so each name would link all the others. */
#define BUILT_IN(T, value_kind, value_traits) \
    static const char name_of_##T[] = #T; \
    const dp_type dp_descriptor_##T = {.name = name_of_##T, \
                                       .rank = (dp_rank_ *)&dp_no_rank, \
                                       DP_SIZE_OF_(T), \
                                       .kind = value_kind, \
                                       .traits = value_traits}

BUILT_IN(bool, DP_KIND_BOOL, 0);
BUILT_IN(int8_t, DP_KIND_INTEGER, DP_TRAIT_SIGNED_);
BUILT_IN(int16_t, DP_KIND_INTEGER, DP_TRAIT_SIGNED_);
BUILT_IN(int32_t, DP_KIND_INTEGER, DP_TRAIT_SIGNED_);
BUILT_IN(int64_t, DP_KIND_INTEGER, DP_TRAIT_SIGNED_);
BUILT_IN(uint8_t, DP_KIND_INTEGER, 0);
BUILT_IN(uint16_t, DP_KIND_INTEGER, 0);
BUILT_IN(uint32_t, DP_KIND_INTEGER, 0);
BUILT_IN(uint64_t, DP_KIND_INTEGER, 0);
BUILT_IN(float, DP_KIND_FLOAT, 0);
BUILT_IN(double, DP_KIND_FLOAT, 0);
BUILT_IN(dp_text, DP_KIND_STRING, DP_TRAIT_IN_ARENA_);

_Static_assert(sizeof(short) == 2 && sizeof(int) == 4, "members are deduced for a 32-bit int");
