#include "test.h"
#include "workload.h"

#include <pthread.h>
#include <stdatomic.h>

static atomic_int running = MOST_WORKERS;

/* Relaxed, so that only the library's lock orders the threads. Each goes on until a post of its
 * own has got through, however the threads are scheduled. */
static void *work(void *context)
{
    worker *self = context;
    for (int step = 0; step < 20000 || self->posted == 0; step++)
        workload_step(self);
    atomic_fetch_sub_explicit(&running, 1, memory_order_relaxed);
    return NULL;
}

TEST(threads_lose_no_count)
{
    static worker workers[MOST_WORKERS];
    pthread_t threads[MOST_WORKERS];
    workload_start(workers, MOST_WORKERS);
    for (size_t at = 0; at < MOST_WORKERS; at++)
        assert_int_equal(pthread_create(&threads[at], NULL, work, &workers[at]), 0);
    while (atomic_load_explicit(&running, memory_order_relaxed) > 0)
        workload_update();
    for (size_t at = 0; at < MOST_WORKERS; at++)
        assert_int_equal(pthread_join(threads[at], NULL), 0);
    workload_finish(workers, MOST_WORKERS);
}

RUN_TESTS(CASE(threads_lose_no_count))
