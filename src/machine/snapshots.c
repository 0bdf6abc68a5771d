#include "snapshots.h"

#include "../core/arena.h"
#include "../core/error.h"
#include "run.h"

/* Taking -------------------------------------------------------------------------------------- */

/* An arena, which need be asked only at the end whether everything fitted. */
typedef struct album {
    dp_arena *arena;
    bool is_full;
} album;

static void *album_keep(album *self, size_t count, size_t size, size_t align)
{
    void *bytes = count > 0 ? dp_arena_keep(self->arena, count * size, align) : NULL;
    self->is_full |= count > 0 && !bytes;
    return bytes;
}

static const char *album_name(album *self, const char *name)
{
    size_t size = dp_is_named(name) ? dp_strlen(name) + 1 : 0;
    char *copy = album_keep(self, size, 1, 1);
    return copy ? dp_memcpy(copy, name, size) : "";
}

static void save_room(album *self, dp_room_ *room, const dp_text *names, dp_snapshot *snapshot)
{
    snapshot->ticks = room->ticks;
    snapshot->clock_count = (uint8_t)dp_room_clock_count(room);
    dp_saved_clock *clocks =
        album_keep(self, snapshot->clock_count, sizeof *clocks, _Alignof(dp_saved_clock));
    for (size_t at = 0; clocks && at < snapshot->clock_count; at++) {
        const dp_clock_ *clock = &dp_room_clocks(room)[at];
        clocks[at] =
            (dp_saved_clock){album_name(self, names[clock->state - 1]), clock->ticks, clock->tried};
    }
    snapshot->clocks = clocks;

    snapshot->history_count = room->noted_count;
    dp_saved_history *history =
        album_keep(self, room->noted_count, sizeof *history, _Alignof(dp_saved_history));
    for (size_t at = 0; history && at < room->noted_count; at++) {
        history[at].state = album_name(self, names[dp_room_noted(room)[at].state - 1]);
        history[at].target = album_name(self, names[dp_room_noted(room)[at].target - 1]);
    }
    snapshot->history = history;
}

/* Posts only add to the end, so the events that are counted here stay as they are. */
static void save_queue(album *self, const dp_instance_ *instance, dp_snapshot *snapshot)
{
    dp_room_ *room = dp_room_if_any(instance);
    const dp_queue_marks_ *marks = dp_queue_marks(instance, room);
    size_t count = dp_instance_usage(instance).used;
    dp_saved_event *queue = album_keep(self, count, sizeof *queue, _Alignof(dp_saved_event));
    for (size_t index = 0; queue && index < count; index++) {
        size_t at = dp_queue_place(marks, index);
        queue[index].event =
            album_name(self, instance->behaviour->events[dp_queue_events(instance, room)[at]]);
        queue[index].has_packet = room && dp_room_has_packet(room)[at];
        snapshot->packet_count = (uint8_t)(snapshot->packet_count + queue[index].has_packet);
    }
    snapshot->queue = queue;
    snapshot->event_count = (uint8_t)count;
    if (!room || !queue)
        return;
    size_t size = room->sizes.packet_size;
    char *packet = album_keep(self, snapshot->packet_count, size, DP_PACKET_ALIGN_);
    snapshot->packets = packet;
    for (size_t index = 0; packet && index < count; index++) {
        if (queue[index].has_packet) {
            dp_memcpy(packet, dp_room_packet(room, dp_queue_place(marks, index)), size);
            packet += size;
        }
    }
}

static dp_status check_is_idle(const dp_instance_ *instance, dp_error *error)
{
    if (!instance->behaviour)
        return DP_FAIL(error, DP_NOT_ATTACHED, "the instance is not started");
    if (dp_is_running(instance))
        return DP_FAIL(error, DP_REFERENCED, "the instance is running");
    return DP_OK;
}

dp_status dp_machine_snapshot_(const dp_instance_ *instance, dp_snapshot *snapshot, dp_arena *arena,
                               dp_error *error)
{
    DP_TRY(check_is_idle(instance, error));
    dp_mark before = dp_arena_mark(arena);
    album self = {arena, false};
    dp_snapshot taken = {.state = album_name(&self, dp_machine_state_(instance))};
    if (dp_has_room(instance))
        save_room(&self, dp_room_of(instance), instance->behaviour->bound.names, &taken);
    save_queue(&self, instance, &taken);
    if (self.is_full) {
        dp_arena_rewind(arena, before);
        return dp_arena_fail(arena, error);
    }
    *snapshot = taken;
    return DP_OK;
}

/* Restoring. A snapshot may come from a file, so only names that the machine has become numbers -
 */

static uint16_t saved_state(const dp_bound_ *bound, const char *name)
{
    return (uint16_t)dp_names_find(bound->names, bound->table[DP_HEAD_STATES], name);
}

dp_status dp_snapshot_check(const dp_snapshot *snapshot, const dp_behaviour *behaviour,
                            dp_room_sizes_ sizes, dp_error *error)
{
    size_t packets = 0;
    for (size_t at = 0; at < snapshot->event_count; at++)
        packets += snapshot->queue[at].has_packet;
    if (snapshot->event_count > sizes.capacity)
        return DP_FAIL(error, DP_FULL, "the snapshot has %zu events, and the queue holds %zu",
                       (size_t)snapshot->event_count, (size_t)sizes.capacity);
    if (behaviour->packet->size == 0)
        return DP_OK;
    if (packets > 0 && sizes.packet_size == 0)
        return DP_FAIL(error, DP_FULL, "the instance has no room for the events' packets");
    if (packets > snapshot->packet_count)
        return DP_FAIL(error, DP_MISSING, "the snapshot lacks an event's packet");
    return DP_OK;
}

static void restore_room(const dp_snapshot *snapshot, dp_instance_ *instance, dp_room_ *room)
{
    const dp_bound_ *bound = &instance->behaviour->bound;
    dp_clock_ *clocks = dp_memset(dp_room_clocks(room), 0, room->sizes.clocks * sizeof *clocks);
    for (size_t at = 0; at < snapshot->clock_count; at++) {
        const dp_saved_clock *saved = &snapshot->clocks[at];
        uint16_t state = saved_state(bound, saved->state);
        size_t level = dp_state_depth(bound, state) - 1;
        if (level < room->sizes.clocks && dp_machine_is_in_(instance, saved->state))
            clocks[level] = (dp_clock_){saved->ticks, saved->tried, state, 0};
    }
    room->ticks = instance->state > 0 ? snapshot->ticks : 0;
    dp_room_settle_clocks(instance);
    room->noted_count = 0;
    for (size_t at = 0; at < snapshot->history_count; at++)
        dp_room_note(bound, room, saved_state(bound, snapshot->history[at].state),
                     saved_state(bound, snapshot->history[at].target));
}

void dp_snapshot_apply(const dp_snapshot *snapshot, dp_instance_ *instance)
{
    const dp_behaviour *behaviour = instance->behaviour;
    dp_room_ *room = dp_room_if_any(instance);
    instance->state = saved_state(&behaviour->bound, snapshot->state);
    instance->activity = dp_machine_is_done_(instance) ? DP_HEARD : 0;
    if (room)
        restore_room(snapshot, instance, room);
    dp_queue_set_used(dp_queue_marks(instance, room), 0);
    const char *packets = snapshot->packets;
    for (size_t at = 0; at < snapshot->event_count; at++) {
        bool has_packet = snapshot->queue[at].has_packet && behaviour->packet->size > 0;
        size_t number = dp_event_number(behaviour, snapshot->queue[at].event);
        dp_port_lock_state before = dp_port_lock();
        (void)dp_queue_push(instance, room, (unsigned)number, has_packet ? packets : NULL);
        dp_port_unlock(before);
        if (has_packet)
            packets += behaviour->packet->size;
    }
}

static void trace_loss(dp_instance_ *instance, dp_trace_kind kind, const char *name)
{
    const dp_behaviour *behaviour = instance->behaviour;
    uint16_t before = dp_begin_run(instance);
    if (behaviour->trace)
        behaviour->trace(behaviour->trace_context, instance->object, kind, name ? name : "");
    instance->activity = before;
}

bool dp_snapshot_report(const dp_snapshot *snapshot, dp_instance_ *instance)
{
    const dp_behaviour *behaviour = instance->behaviour;
    bool is_lost =
        dp_is_named(snapshot->state) && saved_state(&behaviour->bound, snapshot->state) == 0;
    if (is_lost)
        trace_loss(instance, DP_TRACE_RESTARTED, snapshot->state);
    for (size_t at = 0; at < snapshot->event_count; at++)
        if (dp_event_number(behaviour, snapshot->queue[at].event) == behaviour->event_count)
            trace_loss(instance, DP_TRACE_IGNORED, snapshot->queue[at].event);
    return is_lost;
}

dp_status dp_machine_restore_(dp_instance_ *instance, const dp_snapshot *snapshot, bool *restarted,
                              dp_error *error)
{
    DP_TRY(check_is_idle(instance, error));
    DP_TRY(dp_snapshot_check(snapshot, instance->behaviour, dp_instance_sizes(instance), error));
    dp_snapshot_apply(snapshot, instance);
    bool is_lost = dp_snapshot_report(snapshot, instance);
    if (restarted)
        *restarted = is_lost;
    return DP_OK;
}
