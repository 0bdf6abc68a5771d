#include "bench.h"

#define MAX_ENTRIES 16

#if __STDC_HOSTED__
#include <stdlib.h>

#define ROUNDS 51
#define BOARD_CLOCK_UNIT "ns"
#else
#define ROUNDS 1
#endif
#ifndef BOARD_CLOCK_UNIT
#define BOARD_CLOCK_UNIT "instructions"
#endif

void bench_report(const char *name, const char *implementation, const char *unit,
                  uint64_t hundredths)
{
    const char *const columns[] = {name, implementation, unit};
    for (size_t at = 0; at < 3; at++) {
        board_print(columns[at]);
        board_print("\t");
    }
    board_print_number(hundredths / 100);
    board_print(hundredths % 100 < 10 ? ".0" : ".");
    board_print_number(hundredths % 100);
    board_print("\n");
}

static void give_up(const char *name, const char *why)
{
    board_print(name);
    board_print(why);
    board_exit(1);
}

bool bench_is_counting(void)
{
#if __STDC_HOSTED__
    return getenv("BENCH_COUNTING") != NULL;
#else
    return false;
#endif
}

/* Callgrind collects inside this function and writes a profile after it. */
uint32_t counted_run(const bench_entry *entry);
__attribute__((noinline)) uint32_t counted_run(const bench_entry *entry)
{
    volatile uint32_t digest = entry->run();
    return digest;
}

/* The first run binds library calls and takes the memory that is kept between runs. */
static void count_instructions(const char *name, const bench_entry *entry, uint32_t operations)
{
    for (int round = 0; round < 2; round++) {
        if (entry->prepare)
            entry->prepare();
        (void)(round == 0 ? entry->run() : counted_run(entry));
    }
    bench_report(name, entry->implementation, "instructions", (uint64_t)operations * 100);
}

static void time_entries(const char *name, const bench_entry *entries, size_t count,
                         uint32_t operations)
{
    uint32_t best[MAX_ENTRIES] = {0};
    uint32_t expected = 0;
    if (count > MAX_ENTRIES)
        give_up(name, ": too many implementations\n");
    for (int round = 0; round < ROUNDS; round++) {
        for (size_t at = 0; at < count; at++) {
            if (entries[at].prepare)
                entries[at].prepare();
            uint32_t start = board_clock();
            uint32_t digest = entries[at].run();
            uint32_t cost = board_elapsed(start, board_clock());
            if (round == 0 || cost < best[at])
                best[at] = cost;
            if (at > 0 && digest != expected)
                give_up(name, ": the implementations disagree\n");
            expected = digest;
        }
    }
    for (size_t at = 0; at < count; at++)
        bench_report(name, entries[at].implementation, BOARD_CLOCK_UNIT,
                     (uint64_t)best[at] * 100 / operations);
}

void bench_compare(const char *name, const bench_entry *entries, size_t count, uint32_t operations)
{
    if (!bench_is_counting()) {
        time_entries(name, entries, count, operations);
        return;
    }
    for (size_t at = 0; at < count; at++)
        count_instructions(name, &entries[at], operations);
}

uint32_t bench_random(uint32_t limit)
{
    static uint32_t seed = 1;
    seed = seed * 1664525u + 1013904223u;
    return (uint32_t)((uint64_t)seed * limit >> 32);
}
