/* The names and the order of queries, which are the same for every implementation. */
#ifndef BENCH_WORKLOAD_H
#define BENCH_WORKLOAD_H

#include <dataport/dataport.h>

#include "bench.h"

DP_BEGIN_C_

#ifndef MAX_NAMES
#define MAX_NAMES 4096
#endif
#if __STDC_HOSTED__
#define QUERIES 32768 /* more than a branch predictor can learn */
#else
#define QUERIES 1024
#endif
#define NAME_SIZE 56
#define DETACHES 1024

typedef struct {
    uint32_t id;
} payload;
DP_DECLARE(payload);

typedef struct {
    size_t count;
    char *names[MAX_NAMES];
    char *copies[MAX_NAMES]; /* equal text at other addresses, for queries */
    char *absent[MAX_NAMES];
    char text[3][MAX_NAMES][NAME_SIZE] __attribute__((aligned(8)));
    payload objects[MAX_NAMES];
    uint16_t order[QUERIES];
} workload;

extern workload work;

void workload_make(size_t count, size_t shortest, size_t longest, bool is_aligned);

typedef enum {
    REGISTER,
    ATTACH_HIT,
    SWITCH,
    ATTACH_MISS,
    LOOKUP,
    DETACH,
    DEREGISTER,
    OPERATIONS
} operation;

/* One entry an operation. The peers are weak, so each is there only if it was built. */
extern const bench_entry dataport_entries[OPERATIONS], scan_entries[OPERATIONS];
extern const bench_entry khash_entries[OPERATIONS] __attribute__((weak));
extern const bench_entry uthash_entries[OPERATIONS] __attribute__((weak));
extern const bench_entry boost_entries[OPERATIONS] __attribute__((weak));
extern const bench_entry dense_entries[OPERATIONS] __attribute__((weak));
extern const bench_entry absl_entries[OPERATIONS] __attribute__((weak));

/* The manager that is sized for work.count. */
dp_manager *dataport_manager(void);
void measure_literals(const char *suffix);

/* Joins two texts in a buffer that the next call reuses. */
const char *case_name(const char *what, const char *suffix);

DP_END_C_

#endif
