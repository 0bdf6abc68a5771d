/* Starting and stopping instances, posting to them and asking about them. */
#include "queue.h"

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
