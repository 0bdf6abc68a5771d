/* Instances: their queues, and running their events to completion. */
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

/* Starting and stopping instances, posting to them and asking about them ----------------------- */

dp_status dp_machine_start_(dp_instance_ *instance, dp_behaviour *behaviour, void *object,
                            const dp_type *type, size_t capacity)
{
    if (instance->behaviour)
        return DP_REFERENCED;
    if (!behaviour->bound.table)
        return DP_NOT_ATTACHED;
    if (!dp_type_is_a(type, behaviour->object))
        return DP_WRONG_TYPE;
    dp_port_lock_state before = dp_port_lock();
    *instance = (dp_instance_){behaviour, object, behaviour->bound.instances, 0, false};
    *dp_queue_of(instance) = (dp_queue_marks_){.capacity = (uint8_t)capacity};
    behaviour->bound.instances = instance;
    dp_port_unlock(before);
    return DP_OK;
}

dp_status dp_machine_stop_(dp_instance_ *instance)
{
    if (!instance->behaviour)
        return DP_NOT_ATTACHED;
    if (instance->is_running)
        return DP_REFERENCED;
    dp_port_lock_state before = dp_port_lock();
    dp_instance_ **place = &instance->behaviour->bound.instances;
    while (*place && *place != instance)
        place = &(*place)->next;
    bool is_listed = *place != NULL;
    if (is_listed)
        *place = instance->next;
    instance->behaviour = NULL;
    instance->state = 0;
    dp_queue_of(instance)->used = 0;
    dp_port_unlock(before);
    DP_ASSERT(is_listed, "do not move or copy a machine instance while it is started");
    return DP_OK;
}

dp_status dp_machine_post_(dp_instance_ *instance, unsigned event)
{
    dp_queue_marks_ *queue = dp_queue_of(instance);
    dp_status status = DP_OK;
    dp_port_lock_state before = dp_port_lock();
    size_t used = queue->used;
    if (!instance->behaviour) {
        status = DP_NOT_ATTACHED;
    } else if (event >= instance->behaviour->event_count) {
        status = DP_OUT_OF_RANGE;
    } else if (used == queue->capacity) {
        status = DP_FULL;
    } else {
        size_t at = queue->first + used;
        dp_queue_events(queue)[at < queue->capacity ? at : at - queue->capacity] = (uint16_t)event;
        dp_queue_set_used(queue, used + 1);
        if (used == queue->peak)
            queue->peak++;
    }
    dp_port_unlock(before);
    return status;
}

const char *dp_machine_state_(const dp_instance_ *instance)
{
    return instance->state > 0 ? instance->behaviour->bound.names[instance->state - 1] : "";
}

bool dp_machine_is_in_(const dp_instance_ *instance, const char *state)
{
    for (size_t active = instance->state; active > 0;) {
        const dp_bound_ *bound = &instance->behaviour->bound;
        if (dp_names_find(&bound->names[active - 1], 1, state) > 0)
            return true;
        active = dp_state_row(bound, active)[DP_STATE_PARENT];
    }
    return false;
}

dp_usage dp_machine_usage_(const dp_instance_ *instance)
{
    const dp_queue_marks_ *queue = dp_queue_of(instance);
    dp_port_lock_state before = dp_port_lock();
    dp_usage usage = {queue->used, queue->peak, queue->capacity};
    dp_port_unlock(before);
    return usage;
}

/* Running events to completion ----------------------------------------------------------------- */

/* `which` is a state or an event, as the kind says. */
DP_INLINE void report_step(const dp_behaviour *behaviour, const dp_instance_ *instance,
                           dp_trace_kind kind, size_t which)
{
    if (DP_UNLIKELY(behaviour->report))
        behaviour->report(instance, kind, which);
}

static DP_NOINLINE bool call_entry(const dp_instance_ *instance, const void *packet, size_t number)
{
    const dp_entry *entry = instance->behaviour->bound.entries[number - 1].data;
    if (!entry)
        return true;
    void *object = instance->object;
    if (entry->object_)
        object = entry->object_;
    return entry->function_->call(object, packet);
}

/* True unless it is a guard that fails. */
DP_INLINE bool call_handler(const dp_instance_ *instance, const void *packet, size_t number)
{
    return number == 0 || call_entry(instance, packet, number);
}

/* The row of the child of `outer` that is or holds `*state`, which becomes that child. Walking up
 * again for each level needs no stack. */
DP_INLINE const uint16_t *step_towards(const dp_bound_ *bound, size_t outer, size_t *state)
{
    for (;;) {
        const uint16_t *row = dp_state_row(bound, *state);
        if (row[DP_STATE_PARENT] == outer)
            return row;
        *state = row[DP_STATE_PARENT];
    }
}

DP_INLINE const uint16_t *choose(const dp_bound_ *bound, const dp_instance_ *instance,
                                 const void *packet, size_t event)
{
    size_t column = bound->columns[event];
    if (column == 0)
        return NULL;
    const uint16_t *row = dp_state_row(bound, instance->state);
    size_t number = (row + column)[DP_STATE_CELLS - 1];
    for (;;) {
        if (number > 0) {
            const uint16_t *move = dp_transition_row(bound, number);
            if (call_handler(instance, packet, move[DP_TRANSITION_GUARD]))
                return move;
            number = move[DP_TRANSITION_NEXT];
        } else if (row[DP_STATE_PARENT] > 0) {
            row = dp_state_row(bound, row[DP_STATE_PARENT]);
            number = (row + column)[DP_STATE_CELLS - 1];
        } else {
            return NULL;
        }
    }
}

DP_INLINE void leave_states(const dp_behaviour *behaviour, dp_instance_ *instance,
                            const void *packet, const uint16_t *move)
{
    size_t state = instance->state;
    do {
        const uint16_t *row = dp_state_row(&behaviour->bound, state);
        report_step(behaviour, instance, DP_TRACE_EXIT, state);
        call_handler(instance, packet, row[DP_STATE_EXIT]);
        state = row[DP_STATE_PARENT];
        instance->state = (uint16_t)state;
    } while (state != move[DP_TRANSITION_WITHIN]);
}

/* From the active state down to `target`, and on through initial children. */
DP_INLINE void enter_states(const dp_behaviour *behaviour, dp_instance_ *instance,
                            const void *packet, size_t target)
{
    do {
        size_t state = target;
        const uint16_t *row = step_towards(&behaviour->bound, instance->state, &state);
        instance->state = (uint16_t)state;
        if (state == target)
            target = row[DP_STATE_INITIAL];
        report_step(behaviour, instance, DP_TRACE_ENTER, state);
        call_handler(instance, packet, row[DP_STATE_ENTER]);
    } while (target > 0);
}

/* An instance with no state yet enters the initial one, and `event` is not looked at. */
static void handle_event(dp_instance_ *instance, const void *packet, size_t event)
{
    const dp_behaviour *behaviour = instance->behaviour;
    size_t target = 0;
    if (instance->state == 0) {
        target = behaviour->bound.table[DP_HEAD_INITIAL];
    } else {
        const uint16_t *move = choose(&behaviour->bound, instance, packet, event);
        if (!move) {
            report_step(behaviour, instance, DP_TRACE_IGNORED, event);
            return;
        }
        report_step(behaviour, instance, DP_TRACE_HANDLED, event);
        target = move[DP_TRANSITION_TO];
        if (target > 0)
            leave_states(behaviour, instance, packet, move);
        call_handler(instance, packet, move[DP_TRANSITION_ACTION]);
    }
    if (target > 0)
        enter_states(behaviour, instance, packet, target);
}

DP_INLINE bool has_events(const dp_instance_ *instance)
{
    return dp_queue_peek(dp_queue_of(instance)) > 0;
}

/* The bound keeps a handler that always posts from running for ever. */
static void drain(dp_instance_ *instance, const void *packet)
{
    if (instance->state == 0)
        handle_event(instance, packet, 0);
    dp_queue_marks_ *queue = dp_queue_of(instance);
    for (size_t left = queue->capacity; left > 0 && has_events(instance); left--) {
        dp_port_lock_state before = dp_port_lock();
        size_t event = dp_queue_events(queue)[queue->first];
        queue->first = (uint8_t)(queue->first + 1 < queue->capacity ? queue->first + 1 : 0);
        dp_queue_set_used(queue, queue->used - 1);
        dp_port_unlock(before);
        handle_event(instance, packet, event);
    }
}

DP_INLINE dp_status check_packet(const dp_instance_ *instance, const dp_type *type)
{
    if (!instance->behaviour)
        return DP_NOT_ATTACHED;
    const dp_type *wanted = instance->behaviour->packet;
    return type == wanted || wanted == DP_TYPE(void) || dp_type_is_a(type, wanted) ? DP_OK
                                                                                   : DP_WRONG_TYPE;
}

/* Any send at all. dp_machine_send_ is a fast path through this for the usual one. */
static DP_NOINLINE dp_status send_slowly(dp_instance_ *instance, unsigned event, const void *packet,
                                         const dp_type *type)
{
    DP_TRY(check_packet(instance, type));
    DP_TRY(dp_machine_post_(instance, event));
    if (!instance->is_running) {
        instance->is_running = true;
        drain(instance, packet);
        instance->is_running = false;
    }
    return DP_OK;
}

dp_status dp_machine_send_(dp_instance_ *instance, unsigned event, const void *packet,
                           const dp_type *type)
{
    const dp_behaviour *behaviour = instance->behaviour;
    if (instance->state == 0 || instance->is_running || type != behaviour->packet ||
        event >= behaviour->event_count || has_events(instance))
        return send_slowly(instance, event, packet, type);
    instance->is_running = true;
    handle_event(instance, packet, event);
    if (has_events(instance))
        drain(instance, packet);
    instance->is_running = false;
    return DP_OK;
}

dp_status dp_machine_update_(dp_instance_ *instance, const void *packet, const dp_type *type)
{
    DP_TRY(check_packet(instance, type));
    if (instance->is_running)
        return DP_REFERENCED;
    instance->is_running = true;
    drain(instance, packet);
    for (size_t outer = 0; outer != instance->state;) {
        size_t state = instance->state;
        const uint16_t *row = step_towards(&instance->behaviour->bound, outer, &state);
        call_handler(instance, packet, row[DP_STATE_UPDATE]);
        outer = state;
    }
    instance->is_running = false;
    return DP_OK;
}
