/* The manager beside a linear scan and hash maps. */
#include "workload.h"

static void measure(operation measured, const char *what, const char *suffix)
{
    const bench_entry *const all[] = {dataport_entries, scan_entries, khash_entries,
                                      uthash_entries,   absl_entries, boost_entries,
                                      dense_entries};
    bench_entry entries[sizeof all / sizeof all[0]];
    size_t count = 0;
    for (size_t at = 0; at < sizeof all / sizeof all[0]; at++)
        if (all[at])
            entries[count++] = all[at][measured];
    size_t operations = measured == REGISTER || measured == DEREGISTER ? work.count
                        : measured == DETACH                           ? DETACHES
                                                                       : QUERIES;
    bench_compare(case_name(what, suffix), entries, count, (uint32_t)operations);
}

static DP_MANAGER(fresh, 196, 0);
static DP_MANAGER(churned, 196, 0);

static uint32_t attach_in(dp_manager *ports)
{
    DP_LINK(const payload) link = {0};
    uint32_t sum = 0;
    for (size_t at = 0; at < QUERIES; at++)
        if (dp_attach(ports, dp_name_from(work.copies[work.order[at]]), payload, &link) == DP_OK)
            sum += link.data->id;
    dp_detach(ports, &link);
    return sum;
}

static uint32_t attach_in_fresh(void)
{
    return attach_in(&fresh);
}

static uint32_t attach_in_churned(void)
{
    return attach_in(&churned);
}

static void swap_name(size_t at, const char *name)
{
    dp_object_deregister(&churned, &work.objects[at]);
    dp_register(&churned, dp_name_borrowed(name), payload, &work.objects[at]);
}

static void measure_churn(void)
{
    workload_make(196, 12, 31, true);
    for (uint32_t calls = 0; calls < 1000000; calls += 2) {
        size_t at = bench_random(196);
        swap_name(at, bench_random(2) ? work.names[at] : work.absent[at]);
    }
    for (size_t at = 0; at < 196; at++) {
        swap_name(at, work.names[at]);
        dp_register(&fresh, dp_name_borrowed(work.names[at]), payload, &work.objects[at]);
    }
    const bench_entry entries[] = {{"fresh table", NULL, attach_in_fresh},
                                   {"after a million calls", NULL, attach_in_churned}};
    bench_compare("attach hit after churn, 196 dataports", entries, 2, QUERIES);
}

static void measure_names(void)
{
    static const struct {
        size_t shortest, longest;
        bool is_aligned;
        const char *suffix;
    } sets[] = {{4, 11, true, ", names of 4 to 11 bytes"},
                {32, 40, true, ", names of 32 to 40 bytes"},
                {4, 40, true, ", names of 4 to 40 bytes"},
                {4, 40, false, ", unaligned names of 4 to 40 bytes"}};
    for (size_t at = 0; at < sizeof sets / sizeof sets[0]; at++) {
        workload_make(196, sets[at].shortest, sets[at].longest, sets[at].is_aligned);
        measure(REGISTER, "register", sets[at].suffix);
        measure(ATTACH_HIT, "attach hit", sets[at].suffix);
        measure(LOOKUP, "lookup", sets[at].suffix);
        measure(DEREGISTER, "deregister", sets[at].suffix);
        dataport_entries[REGISTER].prepare();
    }
}

int main(void)
{
    static const struct {
        size_t count;
        const char *suffix;
    } sizes[] = {{16, ", 16 dataports"}, {196, ", 196 dataports"}, {4096, ", 4096 dataports"}};
    for (size_t at = 0; at < 3 && sizes[at].count <= MAX_NAMES; at++) {
        const char *suffix = sizes[at].suffix;
        workload_make(sizes[at].count, 12, 31, true);
        measure(REGISTER, "register", suffix);
        measure(ATTACH_HIT, "attach hit", suffix);
        measure(SWITCH, "switch a link", suffix);
        measure(ATTACH_MISS, "attach miss", suffix);
        measure_literals(suffix);
        measure(LOOKUP, "lookup", suffix);
        measure(DETACH, "detach", suffix);
        measure(DEREGISTER, "deregister", suffix);
        /* The table borrows the names, so it is emptied before they change. */
        dataport_entries[REGISTER].prepare();
    }
    measure_names();
    if (__STDC_HOSTED__)
        measure_churn();
    return 0;
}
