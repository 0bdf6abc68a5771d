/* The parts of an instance: its queue, and its room if it has any. */
#ifndef DP_MACHINE_PARTS_H
#define DP_MACHINE_PARTS_H

#include "table.h"

DP_INLINE bool dp_is_running(const dp_instance_ *instance)
{
    return instance->activity & DP_RUNNING;
}

/* `which` is a state or an event, as the kind says. */
DP_INLINE void dp_report_step(const dp_behaviour *behaviour, const dp_instance_ *instance,
                              dp_trace_kind kind, size_t which)
{
    if (DP_UNLIKELY(behaviour->report))
        behaviour->report(instance, kind, which);
}

/* Calls an entry point by its number. True unless it is a guard that fails. */
bool dp_call_handler(dp_instance_ *instance, const void *packet, size_t number, size_t activity);

/* Stopping one instance walks its behaviour's list. To stop many in one walk, mark each and then
 * call this. Nothing may run in between. */
#define dp_mark_to_stop(instance) ((instance)->activity = DP_TO_STOP)
void dp_stop_marked(dp_behaviour *behaviour);

/* Room ---------------------------------------------------------------------------------------- */

DP_INLINE dp_queue_marks_ *dp_plain_marks(const dp_instance_ *instance)
{
    return dp_unconst(instance + 1);
}

/* Of an instance that is started. */
DP_INLINE bool dp_has_room(const dp_instance_ *instance)
{
    return dp_plain_marks(instance)->capacity == 0;
}

DP_INLINE dp_room_ *dp_room_of(const dp_instance_ *instance)
{
    return dp_unconst(instance + 1);
}

DP_INLINE dp_room_sizes_ dp_instance_sizes(const dp_instance_ *instance)
{
    return dp_has_room(instance) ? dp_room_of(instance)->sizes
                                 : (dp_room_sizes_){.capacity = dp_plain_marks(instance)->capacity};
}

DP_INLINE bool dp_room_suits(dp_room_sizes_ sizes, const uint16_t *head)
{
    return sizes.clocks >= dp_clocks_needed(head) && sizes.histories >= head[DP_HEAD_HISTORIES];
}

DP_INLINE dp_clock_ *dp_room_clocks(dp_room_ *room)
{
    return (void *)(room + 1);
}

/* How many of them are running. */
DP_INLINE size_t dp_room_clock_count(const dp_room_ *room)
{
    return room->depth < room->sizes.clocks ? room->depth : room->sizes.clocks;
}

DP_INLINE dp_noted_ *dp_room_noted(dp_room_ *room)
{
    return (void *)(dp_room_clocks(room) + room->sizes.clocks);
}

DP_INLINE uint16_t *dp_room_events(dp_room_ *room)
{
    return (void *)(dp_room_noted(room) + room->sizes.histories);
}

DP_INLINE bool *dp_room_has_packet(dp_room_ *room)
{
    return (void *)(dp_room_events(room) + room->sizes.capacity);
}

/* `at` is a place in the queue, or its capacity for the packet being handled. */
DP_INLINE char *dp_room_packet(dp_room_ *room, size_t at)
{
    const dp_room_sizes_ *sizes = &room->sizes;
    return (char *)room + DP_PACKETS_START_(sizes->capacity, sizes->clocks, sizes->histories) +
           at * sizes->packet_size;
}

/* From 1 for a state with no parent; 0 for no state. */
size_t dp_state_depth(const dp_bound_ *bound, size_t state);

/* Notes that `state` will go back towards `target`, unless it has no history or does not hold it.
 */
void dp_room_note(const dp_bound_ *bound, dp_room_ *room, size_t state, size_t target);

/* Puts the clocks in order for the instance's state. They may be in any order, and of any state or
 * none. An active state that has none starts one. */
void dp_room_settle_clocks(dp_instance_ *instance);

/* Queues -------------------------------------------------------------------------------------- */

/* Whoever runs the instance may read the count without the lock, since others only raise it. */
#ifdef __GNUC__
#define dp_queue_peek(marks) __atomic_load_n(&(marks)->used, __ATOMIC_RELAXED)
#define dp_queue_set_used(marks, count) \
    __atomic_store_n(&(marks)->used, (uint8_t)(count), __ATOMIC_RELAXED)
#else
#define dp_queue_peek(marks) (*(volatile uint8_t *)&(marks)->used)
#define dp_queue_set_used(marks, count) (dp_queue_peek(marks) = (uint8_t)(count))
#endif

/* `room` is the instance's, or NULL if it has none. */
DP_INLINE dp_queue_marks_ *dp_queue_marks(const dp_instance_ *instance, dp_room_ *room)
{
    return room ? &room->marks : dp_plain_marks(instance);
}

DP_INLINE uint16_t *dp_queue_events(const dp_instance_ *instance, dp_room_ *room)
{
    return room ? dp_room_events(room) : (uint16_t *)(void *)(dp_plain_marks(instance) + 1);
}

DP_INLINE dp_room_ *dp_room_if_any(const dp_instance_ *instance)
{
    return dp_has_room(instance) ? dp_room_of(instance) : NULL;
}

DP_INLINE dp_usage dp_instance_usage(const dp_instance_ *instance)
{
    return dp_has_room(instance) ? dp_room_usage_(instance) : dp_machine_usage_(instance);
}

/* The game's number for the event, or the count of its events if it has none of that name. */
size_t dp_event_number(const dp_behaviour *behaviour, const char *name);

/* Where the event lies that has `index` others before it. */
DP_INLINE size_t dp_queue_place(const dp_queue_marks_ *marks, size_t index)
{
    size_t at = marks->first + index;
    return at < marks->capacity ? at : at - marks->capacity;
}

#endif
