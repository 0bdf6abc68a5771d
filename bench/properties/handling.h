/* The struct and the names that every implementation is given. */
#ifndef HANDLING_H
#define HANDLING_H

#include "bench.h"

DP_BEGIN_C_

// clang-format off
#define HANDLING_FIELDS(X) \
    X(mass) X(thrust) X(top_speed) X(turn_rate) X(turn_limit) X(grip) X(drag) X(brake_force) \
    X(shield) X(shield_regen) X(boost) X(boost_time)
// clang-format on

#define HANDLING_MEMBER(name) int32_t name;
typedef struct handling {
    HANDLING_FIELDS(HANDLING_MEMBER)
} handling;

#define QUERIES 1024

extern handling subject;

/* Names in a random order, as C strings that are not the declared literals. */
extern const char *queries[QUERIES];

/* Each sums what it finds. They are NULL where RTTR is not installed. */
__attribute__((weak)) uint32_t rttr_find(void);
__attribute__((weak)) uint32_t rttr_read(void);

DP_END_C_

#endif
