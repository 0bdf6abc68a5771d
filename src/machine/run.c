/* Running events to completion. */
#include "queue.h"

/* `which` is a state or an event, as the kind says. */
DP_INLINE void trace(const dp_behaviour *behaviour, const dp_instance_ *instance,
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
DP_INLINE bool call(const dp_instance_ *instance, const void *packet, size_t number)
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
            const uint16_t *move = dp_move_row(bound, number);
            if (call(instance, packet, move[DP_MOVE_GUARD]))
                return move;
            number = move[DP_MOVE_NEXT];
        } else if (row[DP_STATE_PARENT] > 0) {
            row = dp_state_row(bound, row[DP_STATE_PARENT]);
            number = (row + column)[DP_STATE_CELLS - 1];
        } else {
            return NULL;
        }
    }
}

DP_INLINE void leave(const dp_behaviour *behaviour, dp_instance_ *instance, const void *packet,
                     const uint16_t *move)
{
    size_t state = instance->state;
    do {
        const uint16_t *row = dp_state_row(&behaviour->bound, state);
        trace(behaviour, instance, DP_TRACE_EXIT, state);
        call(instance, packet, row[DP_STATE_EXIT]);
        state = row[DP_STATE_PARENT];
        instance->state = (uint16_t)state;
    } while (state != move[DP_MOVE_WITHIN]);
}

/* From the active state down to `target`, and on through initial children. */
DP_INLINE void enter(const dp_behaviour *behaviour, dp_instance_ *instance, const void *packet,
                     size_t target)
{
    do {
        size_t state = target;
        const uint16_t *row = step_towards(&behaviour->bound, instance->state, &state);
        instance->state = (uint16_t)state;
        if (state == target)
            target = row[DP_STATE_INITIAL];
        trace(behaviour, instance, DP_TRACE_ENTER, state);
        call(instance, packet, row[DP_STATE_ENTER]);
    } while (target > 0);
}

/* An instance with no state yet enters the initial one, and `event` is not looked at. */
static void step(dp_instance_ *instance, const void *packet, size_t event)
{
    const dp_behaviour *behaviour = instance->behaviour;
    size_t target = 0;
    if (instance->state == 0) {
        target = behaviour->bound.table[DP_HEAD_INITIAL];
    } else {
        const uint16_t *move = choose(&behaviour->bound, instance, packet, event);
        if (!move) {
            trace(behaviour, instance, DP_TRACE_IGNORED, event);
            return;
        }
        trace(behaviour, instance, DP_TRACE_HANDLED, event);
        target = move[DP_MOVE_TO];
        if (target > 0)
            leave(behaviour, instance, packet, move);
        call(instance, packet, move[DP_MOVE_ACTION]);
    }
    if (target > 0)
        enter(behaviour, instance, packet, target);
}

DP_INLINE bool has_events(const dp_instance_ *instance)
{
    return dp_queue_peek(dp_queue_of(instance)) > 0;
}

/* The bound keeps a handler that always posts from running for ever. */
static void drain(dp_instance_ *instance, const void *packet)
{
    if (instance->state == 0)
        step(instance, packet, 0);
    dp_queue_marks_ *queue = dp_queue_of(instance);
    for (size_t left = queue->capacity; left > 0 && has_events(instance); left--) {
        dp_port_lock_state before = dp_port_lock();
        size_t event = dp_queue_events(queue)[queue->first];
        queue->first = (uint8_t)(queue->first + 1 < queue->capacity ? queue->first + 1 : 0);
        dp_queue_set_used(queue, queue->used - 1);
        dp_port_unlock(before);
        step(instance, packet, event);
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

/* Any send at all. dp_machine_send_ is a short cut through this for the usual one. */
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
    step(instance, packet, event);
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
        call(instance, packet, row[DP_STATE_UPDATE]);
        outer = state;
    }
    instance->is_running = false;
    return DP_OK;
}
