/* Costs on top of the harness: of runs that take an argument, in instructions, and in heap. */
#ifndef MEASURE_H
#define MEASURE_H

#include "bench.h"

#define CONTENDER_MAX 5

typedef struct contenders {
    const char *names[CONTENDER_MAX];
    size_t count;
    void (*prepare)(void);
    uint32_t (*run)(size_t contender);
} contenders;

/* As bench_compare. Under the `counts` script it runs each once for callgrind instead. */
void measure(const char *name, const contenders *field, uint32_t operations);

/* Bytes that malloc has given out. */
size_t heap_in_use(void);

#endif
