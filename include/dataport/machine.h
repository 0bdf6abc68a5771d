/* State machines: behaviour laid out as data, with code plugged in by name.
 *
 * A dp_machine is the data. A dp_behaviour joins one to a game's entry points and event numbers.
 * Any number of instances run a behaviour, each on its own object.
 *
 *     enum { HIT, CLEAR };
 *     static const char *const events[] = {[HIT] = "hit", [CLEAR] = "clear"};
 *     typedef struct { DP_MACHINE_INSTANCE(4) mind; int speed; } pilot;
 *     DP_BEHAVIOUR(flying, pilot, frame, events, 1024);
 *
 *     dp_behaviour_attach(&flying, &ports, DP_NAME("pilot"), &error);
 *     dp_machine_start(&ace.mind, &flying, pilot, &ace);
 *     dp_machine_post(&ace.mind, HIT);
 *     dp_machine_update(&ace.mind, frame, &now);
 *
 * Any thread or interrupt may post to an instance. Only one at a time may run it, and none while
 * its behaviour is being refreshed. */
#ifndef DATAPORT_MACHINE_H
#define DATAPORT_MACHINE_H

#include <dataport/entry.h>
#include <dataport/manager.h>
#include <dataport/pool.h>

DP_BEGIN_C_

/* Where a state goes when it is entered again with no deeper target. */
typedef enum dp_history {
    DP_HISTORY_NONE,    /* to its `initial` */
    DP_HISTORY_SHALLOW, /* to the child that was active, which follows its own rule */
    DP_HISTORY_DEEP     /* to the innermost state that was active */
} dp_history;

/* The members of these three are public. NULL, "" and 0 all mean none. */
typedef struct dp_state {
    const char *name;
    const char *parent;
    const char *initial; /* the child that is entered with it */
    const char *enter;   /* these three name entry points */
    const char *update;
    const char *exit;
    int32_t argument; /* for dp_machine_argument */
    uint8_t history;  /* a dp_history */
    bool final;       /* entering it ends the machine */
} dp_state;

typedef struct dp_transition {
    const char *from;
    const char *event;
    const char *to;    /* without one, only the action runs */
    const char *guard; /* these two name entry points */
    const char *action;
    uint32_t after;   /* ticks in `from`, in place of an event */
    int32_t argument; /* for dp_machine_argument */
} dp_transition;

typedef struct dp_machine {
    const char *initial;
    const dp_state *states;
    const dp_transition *transitions;
    uint16_t state_count;
    uint16_t transition_count;
    const uint16_t *table_;
    const dp_text *names_;
    uint32_t table_size_;
    uint16_t name_count_;
    dp_status (*prepare_)(struct dp_machine *machine, dp_arena *arena, dp_error *error);
} dp_machine;
DP_DECLARE(dp_machine);

/* The most states that may be active at once. */
#define DP_MACHINE_DEPTH_LIMIT 255

typedef enum dp_trace_kind {
    DP_TRACE_ENTER,     /* with a state's name, before its entry point runs */
    DP_TRACE_EXIT,      /* likewise */
    DP_TRACE_HANDLED,   /* with an event's name, before its transition is taken */
    DP_TRACE_IGNORED,   /* with an event's name */
    DP_TRACE_RESTARTED, /* with the name of the state that a reload or a snapshot has lost */
    DP_TRACE_AFTER,     /* with a state's name, before its timed transition is taken */
    DP_TRACE_DONE       /* with the final state's name, at the end of the call that entered it */
} dp_trace_kind;

/* `object` is the instance's. `name` lasts for the call. It may post, but must not run, start or
 * stop an instance. */
typedef void dp_trace_hook(void *context, void *object, dp_trace_kind kind, const char *name);

/* `object` is the instance's. The hook may stop the instance and free the object. */
typedef void dp_done_hook(void *context, void *object);

/* It is a described type, so it can be a dataport, which is how a console finds its instances. */
typedef struct dp_behaviour dp_behaviour;
DP_DECLARE(dp_behaviour);

/* An entry point, and what a machine calls it. Its members are public. */
typedef struct dp_binding {
    const char *name;
    dp_entry entry;
} dp_binding;

/* A place where a machine has no code. Its members are public but for the last, and the text is
 * good until the behaviour is refreshed or released. */
typedef struct dp_unbound {
    const char *state; /* a transition's is its `from` */
    /* "enter", "update", "exit", "guard" or "action" for a missing entry point; "event" for one
     * that the game does not list; "state" for a state that names no entry point at all. */
    const char *role;
    const char *name; /* of the entry point, event or state */
    uint32_t cursor_;
} dp_unbound;

DP_END_C_

#include <dataport/private/machine.h>

// clang-format off

/* Defines a constant machine, in a C file. It is checked when it is bound.
 *     DP_MACHINE(door, "shut",
 *         DP_STATES({.name = "shut"}, {.name = "open", .enter = "creak"}),
 *         DP_TRANSITIONS({.from = "shut", .event = "push", .to = "open"})); */
#define DP_MACHINE(name, initial_state, ...) \
    const dp_machine name = {.initial = initial_state, .prepare_ = dp_machine_compile_, __VA_ARGS__}
#define DP_STATES(...) DP_ROWS_OF_(dp_state, states, state_count, __VA_ARGS__)
#define DP_TRANSITIONS(...) DP_ROWS_OF_(dp_transition, transitions, transition_count, __VA_ARGS__)

/* The member of a library's family that lets its packs hold `capacity` machines. */
#define DP_MACHINES(capacity) DP_POOLED(dp_machine, capacity, .finish = dp_machine_finish_)

/* Defines a behaviour whose instances each act on an Object and are run with a Packet, or `void`.
 * `events` is an array of names; an event's number is its index, whatever the machine. `size` bytes
 * hold the links, and the machine's tables unless it is baked. */
#define DP_BEHAVIOUR(name, Object, Packet, events, size) \
    dp_behaviour name = DP_BEHAVIOUR_OF_(name, DP_TYPE(Object), DP_TYPE(Packet), events, size)

/* The type of an instance whose queue holds `capacity` events, from 1 to 255. Start it as {0}. It
 * must not move, be copied or be freed between dp_machine_start and dp_machine_stop. */
#define DP_MACHINE_INSTANCE(capacity) struct { DP_INSTANCE_(0, 0, 0, 0); DP_QUEUE_(capacity) queue_; }

/* The same with room for more; any of these may be 0.
 *     clocks       one for each level of nesting, down to the deepest state that has an `after`
 *     histories    one for each state that has `history`
 *     packet_size  the size of the behaviour's packet, so that each queued event keeps a copy */
#define DP_MACHINE_INSTANCE_WITH(capacity, clocks, histories, packet_size) struct { \
    DP_INSTANCE_(capacity, clocks, histories, packet_size); \
    DP_ROOM_(capacity, clocks, histories, packet_size) queue_; }

// clang-format on

/* Instances ----------------------------------------------------------------------------------- */

/* Readies an instance to act on `object`, a `T *` that it borrows. No code runs until the first
 * send or update, which enters the initial state. Fails with DP_NOT_ATTACHED (the behaviour has no
 * machine), DP_WRONG_TYPE, DP_REFERENCED (it is already started) or DP_FULL (the machine needs
 * clocks or histories that it has no room for, or its room for a packet is too small). */
#define dp_machine_start(instance, behaviour, T, object) \
    DP_START_(instance, behaviour, DP_EXACTLY_(T, object), DP_TYPE(T))

/* Drops its state and its events, and runs no code. Fails with DP_NOT_ATTACHED (it is not started)
 * or DP_REFERENCED (from one of its own handlers). */
#define dp_machine_stop(instance) dp_machine_stop_(&(instance)->instance_)

/* Queues an event for the next send or update. Fails with DP_FULL, DP_NOT_ATTACHED or
 * DP_OUT_OF_RANGE (the behaviour has no such event). */
#define dp_machine_post(instance, event) DP_BY_ROOM_(instance, post)(&(instance)->instance_, event)

/* The same with a copy of `*packet`, a T, which the event's handlers get. It compiles only for an
 * instance with room for packets, and may also fail with DP_WRONG_TYPE. */
#define dp_machine_post_with(instance, event, T, packet) \
    dp_room_post_with_(DP_NEEDING_(instance, packet_), event, DP_PACKET_(T, packet), DP_TYPE(T))

/* Handles the event now, after any that are queued, with `packet`, a pointer to a T, for the
 * handlers. From one of the instance's own handlers it only posts, with the packet if there is room
 * for one. It takes at most the queue's capacity of events from the queue. Fails as dp_machine_post
 * does, or with DP_WRONG_TYPE. */
#define dp_machine_send(instance, event, T, packet) \
    DP_BY_ROOM_(instance, send)(&(instance)->instance_, event, DP_PACKET_(T, packet), DP_TYPE(T))

/* Handles at most the queue's capacity of events, then runs `update` for each active state,
 * outermost first. Fails with DP_NOT_ATTACHED, DP_WRONG_TYPE or DP_REFERENCED (from one of its own
 * handlers). */
#define dp_machine_update(instance, T, packet) \
    DP_BY_ROOM_(instance, update)(&(instance)->instance_, DP_PACKET_(T, packet), DP_TYPE(T))

/* Lets `ticks`, a uint32_t, pass: handles the queued events, then each timed transition as it falls
 * due. It compiles only for an instance with clocks, and fails as dp_machine_update does. */
#define dp_machine_advance(instance, ticks, T, packet) \
    dp_room_advance_(DP_NEEDING_(instance, clocks_), ticks, DP_PACKET_(T, packet), DP_TYPE(T))

/* The ticks since the innermost active state was entered, which stop at UINT32_MAX. It compiles
 * only for an instance with clocks. */
#define dp_machine_ticks(instance) dp_room_ticks_(DP_NEEDING_(instance, clocks_))

/* In a handler or a guard, the `argument` of the state or transition that named it; else 0. */
#define dp_machine_argument(instance) dp_machine_argument_(&(instance)->instance_)

/* Whether it is in a final state. */
#define dp_machine_is_done(instance) dp_machine_is_done_(&(instance)->instance_)

/* The name of the innermost active state, or "". It is good until the behaviour is refreshed. */
#define dp_machine_state(instance) dp_machine_state_(&(instance)->instance_)

/* Whether the state of that name is active, at any level. */
#define dp_machine_is_in(instance, state) dp_machine_is_in_(&(instance)->instance_, state)

/* In queued events, since it was started. */
#define dp_machine_usage(instance) DP_BY_ROOM_(instance, usage)(&(instance)->instance_)

/* Behaviours ---------------------------------------------------------------------------------- */

DP_BEGIN_C_

/* Takes the machine of that name, and each dp_entry that it names, from `manager`, and holds links
 * to them. A missing entry point does nothing, and a missing guard passes. Fails as dp_attach does,
 * or with DP_WRONG_TYPE (an entry point does not suit), DP_FULL, DP_REFERENCED (it already has a
 * machine) or what is wrong with a constant machine. */
#define dp_behaviour_attach DP_LINKED_(dp_behaviour_attach)
dp_status dp_behaviour_attach(dp_behaviour *behaviour, dp_manager *manager, dp_name machine,
                              dp_error *error);

/* The same with no manager. `machine` and `bindings` are borrowed until the release. */
#define dp_behaviour_bind DP_LINKED_(dp_behaviour_bind)
dp_status dp_behaviour_bind(dp_behaviour *behaviour, const dp_machine *machine,
                            const dp_binding *bindings, size_t binding_count, dp_error *error);

/* Catches up with the manager: a reloaded or tweaked machine, and entry points that have come or
 * gone. Until then instances run the machine as it was. Each keeps the state of the same name and
 * its events, or else restarts, which is traced and counted in `*restarted` (may be NULL). Clocks
 * and history stay with their states' names. Fails with DP_NOT_ATTACHED, DP_STALE, DP_WRONG_TYPE,
 * DP_FULL (of the behaviour or an instance) or DP_REFERENCED (from a handler or the trace hook). */
#define dp_behaviour_refresh DP_LINKED_(dp_behaviour_refresh)
dp_status dp_behaviour_refresh(dp_behaviour *behaviour, size_t *restarted, dp_error *error);

/* Lets go of the machine and the entry points. Fails with DP_NOT_ATTACHED, or DP_REFERENCED while
 * an instance is started. */
dp_status dp_behaviour_release(dp_behaviour *behaviour);

/* Reports what every instance does to `hook`; NULL stops that. */
void dp_behaviour_trace(dp_behaviour *behaviour, dp_trace_hook *hook, void *context);

/* Calls `hook` once for each instance that ends, as the last act of the send, update or advance in
 * which it did; NULL stops that. */
void dp_behaviour_on_done(dp_behaviour *behaviour, dp_done_hook *hook, void *context);

/* Steps `unbound`, which starts as {0}, to the next place with no code. False at the end. */
bool dp_behaviour_next_unbound(const dp_behaviour *behaviour, dp_unbound *unbound);

/* In bytes. The peak, rounded up to a pointer's size, is what it needs. */
dp_usage dp_behaviour_usage(const dp_behaviour *behaviour);

DP_END_C_

#endif
