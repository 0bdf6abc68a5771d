/* The harness. On the host a figure is the least time of many interleaved rounds, so that noise
 * falls on all implementations alike. On a board it is an exact count. Both include the loop. */
#ifndef BENCH_H
#define BENCH_H

#include "board.h"

DP_BEGIN_C_

typedef struct bench_entry {
    const char *implementation;
    void (*prepare)(void); /* before each round, unmeasured; may be NULL */
    /* Returns a digest of its results, which must be the same for all entries of a case. */
    uint32_t (*run)(void);
} bench_entry;

/* Prints each entry's cost for one of the `operations` in a run. Exits if digests differ. */
void bench_compare(const char *name, const bench_entry *entries, size_t count, uint32_t operations);

/* Whether bench/callgrind is running the program, which must then print only bench_compare's rows.
 */
bool bench_is_counting(void);

void bench_report(const char *name, const char *implementation, const char *unit,
                  uint64_t hundredths);

/* Seeded, and the same on every target. */
uint32_t bench_random(uint32_t limit);

DP_END_C_

#endif
