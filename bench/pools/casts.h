/* Each loop asks of two objects at one depth, by turns, whether they descend from the type at
 * depth 1, and returns how many did. One does, and the other is on a second branch of the root. */
#ifndef BENCH_POOLS_CASTS_H
#define BENCH_POOLS_CASTS_H

#include "bench.h"

#define OPERATIONS 4096

DP_BEGIN_C_

/* A peer that is not installed is NULL. */
__attribute__((weak)) uint32_t run_dynamic_cast_1(void);
__attribute__((weak)) uint32_t run_dynamic_cast_8(void);
__attribute__((weak)) uint32_t run_rttr_1(void);
__attribute__((weak)) uint32_t run_rttr_8(void);

DP_END_C_

/* Makes the compiler forget what it knew of a pointer, and all memory, at no cost. */
#define FORGET(pointer) __asm__ volatile("" : "+r"(pointer) : : "memory")

#endif
