/* Work for several contexts to do at once on one manager, pool and machine. Each keeps its own
 * counts, which must add up to the library's. */
#ifndef WORKLOAD_H
#define WORKLOAD_H

#include <dataport/dataport.h>

#define MOST_WORKERS 4
#define HANDS 3

typedef struct token {
    const struct worker *owner;
} token;

typedef DP_LINK(const token) token_link;

typedef struct worker {
    uint32_t seed;
    char name[8];
    token own;
    bool is_registered;
    token_link links[HANDS];
    token *held[HANDS];
    uint32_t posted;
    uint32_t surprises; /* results that no order of whole calls could give */
} worker;

void workload_start(worker *workers, size_t count);

/* One random call. Any context may make it. */
void workload_step(worker *self);

/* Handles posted events. Only one context may call it. */
void workload_update(void);

/* Checks the counts, once all are at rest. */
void workload_finish(worker *workers, size_t count);

#endif
