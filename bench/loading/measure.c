#include "measure.h"

#if defined(__GLIBC__) || defined(WITH_NEWLIB)
#include <malloc.h>
#include <stdlib.h>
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

/* Callgrind collects inside this function and writes a profile after it. */
uint32_t counted_run(const bench_entry *entry);
__attribute__((noinline)) uint32_t counted_run(const bench_entry *entry)
{
    volatile uint32_t digest = entry->run();
    return digest;
}

/* The first run binds library calls and takes the memory that is kept between runs. */
static void count(const char *name, const bench_entry *entry, uint32_t operations)
{
    for (int round = 0; round < 2; round++) {
        if (entry->prepare)
            entry->prepare();
        (void)(round == 0 ? entry->run() : counted_run(entry));
    }
    bench_report(name, entry->implementation, "instructions", (uint64_t)operations * 100);
}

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
    for (size_t at = 0; at < field->count; at++) {
        entries[at] = (bench_entry){field->names[at], field->prepare, runners[at]};
        if (is_counting())
            count(name, &entries[at], operations);
    }
    if (!is_counting())
        bench_compare(name, entries, field->count, operations);
}

bool is_counting(void)
{
#ifdef __GLIBC__
    return getenv("BENCH_COUNTING") != NULL;
#else
    return false;
#endif
}

size_t heap_in_use(void)
{
#if defined(__GLIBC__)
    struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
#elif defined(WITH_NEWLIB)
    return mallinfo().uordblks;
#else
    return 0;
#endif
}
