/* A compiled machine: one array of numbers and one of names. Baked files hold both, so this layout
 * is a file format.
 *
 * The numbers are a header, a row for each transition, and a row for each state. States,
 * transitions and entry points are numbered from 1, and 0 means none. So that finding a row takes
 * no subtraction, the header fills the place of transition 0, and a row of zeros that of state 0.
 * The names are the states', then the events', then the entry points', guards first. */
#ifndef DP_MACHINE_TABLE_H
#define DP_MACHINE_TABLE_H

#include <dataport/machine.h>

#include "../core/base.h"

enum {
    DP_HEAD_STATES,
    DP_HEAD_TRANSITIONS,
    DP_HEAD_EVENTS,
    DP_HEAD_ENTRIES,
    DP_HEAD_GUARDS,
    DP_HEAD_INITIAL
};

/* A state's row goes on with a cell for each event: the first transition to try. */
enum {
    DP_STATE_PARENT,
    DP_STATE_INITIAL,
    DP_STATE_ENTER,
    DP_STATE_UPDATE,
    DP_STATE_EXIT,
    DP_STATE_CELLS
};

enum {
    DP_TRANSITION_FROM,
    DP_TRANSITION_TO,
    DP_TRANSITION_WITHIN, /* the nearest proper ancestor of both */
    DP_TRANSITION_NEXT,   /* the transition to try if the guard fails */
    DP_TRANSITION_EVENT,  /* from 0 */
    DP_TRANSITION_GUARD,
    DP_TRANSITION_ACTION,
    DP_TRANSITION_SIZE = 8
};

DP_INLINE size_t dp_states_start(size_t transition_count)
{
    return (transition_count + 1) * DP_TRANSITION_SIZE;
}

DP_INLINE void dp_find_rows(dp_bound_ *bound, const uint16_t *table)
{
    bound->table = table;
    bound->states = table + dp_states_start(table[DP_HEAD_TRANSITIONS]);
    bound->state_bytes = (DP_STATE_CELLS + (size_t)table[DP_HEAD_EVENTS]) * sizeof *table;
}

DP_INLINE const uint16_t *dp_state_row(const dp_bound_ *bound, size_t state)
{
    return (const void *)((const char *)bound->states + state * bound->state_bytes);
}

DP_INLINE const uint16_t *dp_transition_row(const dp_bound_ *bound, size_t transition)
{
    return bound->table + transition * DP_TRANSITION_SIZE;
}

DP_INLINE const dp_text *dp_event_names(const uint16_t *table, const dp_text *names)
{
    return names + table[DP_HEAD_STATES];
}

DP_INLINE const dp_text *dp_entry_names(const uint16_t *table, const dp_text *names)
{
    return dp_event_names(table, names) + table[DP_HEAD_EVENTS];
}

DP_INLINE bool dp_is_named(const char *name)
{
    return name && *name;
}

/* The name's number among `names`, from 1, or 0. */
size_t dp_names_find(const dp_text *names, size_t count, const char *name);

/* The bytes that a behaviour takes for its own copy of a compiled machine. */
size_t dp_machine_copy_size(const dp_machine *machine);

#endif
