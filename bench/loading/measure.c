#include "measure.h"

#if __STDC_HOSTED__
#include <stdlib.h>
#endif
#ifdef __GLIBC__
#include <malloc.h>
#endif

static const contenders *current;

#define RUNNER(index) \
    static uint32_t run_##index(void) \
    { \
        return current->run(index); \
    }
RUNNER(0)
RUNNER(1)
RUNNER(2)
RUNNER(3)
RUNNER(4)

void measure(const char *name, const contenders *field, uint32_t operations)
{
    static uint32_t (*const runners[CONTENDER_MAX])(void) = {run_0, run_1, run_2, run_3, run_4};
    bench_entry entries[CONTENDER_MAX];
    current = field;
#ifdef __GLIBC__
    /* Or the peers would pay for page faults in every round. */
    mallopt(M_MMAP_THRESHOLD, 16 << 20);
    mallopt(M_TRIM_THRESHOLD, 64 << 20);
#endif
    for (size_t at = 0; at < field->count; at++)
        entries[at] = (bench_entry){field->names[at], field->prepare, runners[at]};
    bench_compare(name, entries, field->count, operations);
}

size_t heap_in_use(void)
{
#ifdef __GLIBC__
    struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
#else
    return 0;
#endif
}
