/* The layout of behaviours and instances, and the calls behind their macros. */
#ifndef DATAPORT_PRIVATE_MACHINE_H
#define DATAPORT_PRIVATE_MACHINE_H

DP_BEGIN_C_

/* Its queue lies directly after it. */
typedef struct dp_instance_ {
    dp_behaviour *behaviour; /* NULL unless it is started */
    void *object;
    struct dp_instance_ *next;
    uint16_t state; /* 0 until the initial state is entered */
    bool is_running;
} dp_instance_;

typedef struct dp_queue_marks_ {
    uint8_t capacity;
    uint8_t first;
    uint8_t used;
    uint8_t peak;
} dp_queue_marks_;

typedef DP_LINK(const dp_entry) dp_entry_link_;

/* All zero while a behaviour has no machine. */
typedef struct dp_bound_ {
    const uint16_t *table;
    const uint16_t *states;
    size_t state_bytes;
    uint16_t *columns; /* for each of the game's events, the machine's from 1, or 0 */
    dp_entry_link_ *entries;
    const dp_text *names;
    dp_instance_ *instances;
    dp_manager *manager;
    void (*detach)(struct dp_bound_ *bound); /* so that only attaching links the manager */
    bool is_outdated;
    DP_LINK(const dp_machine) machine;
} dp_bound_;

struct dp_behaviour {
    /* Set with `trace`, so that only programs that trace link the code for it. */
    void (*report)(const dp_instance_ *instance, dp_trace_kind kind, size_t which);
    dp_trace_hook *trace;
    void *trace_context;
    const dp_type *object;
    const dp_type *packet;
    const char *const *events;
    size_t event_count;
    dp_bound_ bound;
    dp_arena arena;
};

#define dp_machine_compile_ DP_LINKED_(dp_machine_compile)
#define dp_machine_finish_ DP_LINKED_(dp_machine_finish)
dp_status dp_machine_compile_(dp_machine *machine, dp_arena *arena, dp_error *error);
dp_status dp_machine_finish_(void *definition, dp_arena *arena, dp_error *error);

dp_status dp_machine_start_(dp_instance_ *instance, dp_behaviour *behaviour, void *object,
                            const dp_type *type, size_t capacity);
dp_status dp_machine_stop_(dp_instance_ *instance);
dp_status dp_machine_post_(dp_instance_ *instance, unsigned event);
dp_status dp_machine_send_(dp_instance_ *instance, unsigned event, const void *packet,
                           const dp_type *type);
dp_status dp_machine_update_(dp_instance_ *instance, const void *packet, const dp_type *type);
const char *dp_machine_state_(const dp_instance_ *instance);
bool dp_machine_is_in_(const dp_instance_ *instance, const char *state);
dp_usage dp_machine_usage_(const dp_instance_ *instance);

DP_END_C_

// clang-format off
#ifdef __cplusplus
#define DP_UNBOUND_ {}
#else
#define DP_UNBOUND_ {0}
#endif

#define DP_ROWS_OF_(T, rows, count, ...) .rows = (const T[]){__VA_ARGS__}, \
    .count = sizeof((const T[]){__VA_ARGS__}) / sizeof(T) + \
        DP_CHECK_(sizeof((const T[]){__VA_ARGS__}) / sizeof(T) <= 65535, "a machine is too large")

#define DP_QUEUE_(capacity) struct { \
    dp_queue_marks_ marks; \
    uint16_t events[(capacity) + DP_CHECK_((capacity) > 0 && (capacity) <= 255, \
                                           "a queue holds from 1 to 255 events")]; }

#define DP_BEHAVIOUR_OF_(owner, object, packet, events, size) {NULL, NULL, NULL, object, packet, events, \
    sizeof(events) / sizeof((events)[0]) + DP_CHECK_(sizeof(events) / sizeof((events)[0]) <= 65535, \
                                                     "there are too many events"), \
    DP_UNBOUND_, DP_ARENA_OF_(owner, size)}
// clang-format on

#endif
