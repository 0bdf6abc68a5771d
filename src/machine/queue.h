/* An instance's ring of events. The lock guards it, and the instance's `behaviour`. */
#ifndef DP_MACHINE_QUEUE_H
#define DP_MACHINE_QUEUE_H

#include "table.h"

typedef DP_MACHINE_INSTANCE(1) dp_smallest_instance;
_Static_assert(offsetof(dp_smallest_instance, queue_.events) ==
                   sizeof(dp_instance_) + sizeof(dp_queue_marks_),
               "the parts of an instance lie end to end");

DP_INLINE dp_queue_marks_ *dp_queue_of(const dp_instance_ *instance)
{
    return dp_unconst(instance + 1);
}

/* Whoever runs the instance may read the count without the lock, since others only raise it. */
#ifdef __GNUC__
#define dp_queue_peek(queue) __atomic_load_n(&(queue)->used, __ATOMIC_RELAXED)
#define dp_queue_set_used(queue, count) \
    __atomic_store_n(&(queue)->used, (uint8_t)(count), __ATOMIC_RELAXED)
#else
#define dp_queue_peek(queue) (*(volatile uint8_t *)&(queue)->used)
#define dp_queue_set_used(queue, count) (dp_queue_peek(queue) = (uint8_t)(count))
#endif

DP_INLINE uint16_t *dp_queue_events(dp_queue_marks_ *queue)
{
    return (void *)(queue + 1);
}

#endif
