/* A compiled machine: one array of numbers and one of names. Baked files hold both, so this layout
 * is a file format.
 *
 * The numbers are a header, a row for each transition, and a row for each state. States,
 * transitions and entry points are numbered from 1, and 0 means none. So that finding a row takes
 * no subtraction, the header fills the place of transition 0, and a row of zeros that of state 0.
 * A machine that has any `after`, `history` or `argument` goes on with a row of extras for each
 * state and then each transition. The names are the states', then the events', then the entry
 * points', guards first. */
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
    DP_HEAD_INITIAL,
    DP_HEAD_CLOCKS, /* those that an instance needs, plus DP_HAS_EXTRAS */
    DP_HEAD_HISTORIES,
    DP_HEAD_SIZE
};
#define DP_HAS_EXTRAS 0x100u

/* No entry point or event has this number. */
#define DP_IS_FINAL 0xffffu /* as a state's `update` */
#define DP_IS_TIMED 0xffffu /* as a transition's event */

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
    DP_TRANSITION_NEXT,   /* the transition to try if the guard fails; if timed, the next due */
    DP_TRANSITION_EVENT,  /* from 0 */
    DP_TRANSITION_GUARD,
    DP_TRANSITION_ACTION,
    DP_TRANSITION_SIZE = 8
};

/* A number of 32 bits takes two places, the low half first. */
enum {
    DP_EXTRA_ARGUMENT,
    DP_EXTRA_AFTER = 2,   /* a transition's */
    DP_EXTRA_TIMER = 2,   /* a state's first timed transition */
    DP_EXTRA_HISTORY = 3, /* a state's dp_history */
    DP_EXTRA_SIZE
};

/* dp_instance_.activity. While it runs, the rest is the number of the row whose code is called. */
#define DP_RUNNING 1u
#define DP_IN_STATE 2u /* with DP_RUNNING: the row is a state's, not a transition's */
#define DP_HEARD 2u    /* without it: the game has been told that the machine is done */
#define DP_TO_STOP 4u  /* without it: see dp_stop_marked */
#define DP_ROW_SHIFT 2
#define DP_ARGUMENT_ROW_LIMIT (0xffffu >> DP_ROW_SHIFT)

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

DP_INLINE size_t dp_extras_start(const uint16_t *head)
{
    return dp_states_start(head[DP_HEAD_TRANSITIONS]) +
           (head[DP_HEAD_STATES] + (size_t)1) * (DP_STATE_CELLS + (size_t)head[DP_HEAD_EVENTS]);
}

DP_INLINE size_t dp_clocks_needed(const uint16_t *head)
{
    return head[DP_HEAD_CLOCKS] % DP_HAS_EXTRAS;
}

DP_INLINE size_t dp_parent_state(const dp_bound_ *bound, size_t state)
{
    return dp_state_row(bound, state)[DP_STATE_PARENT];
}

DP_INLINE bool dp_state_is_final(const dp_bound_ *bound, size_t state)
{
    return dp_state_row(bound, state)[DP_STATE_UPDATE] == DP_IS_FINAL;
}

/* All zero in a machine that has none. */
const uint16_t *dp_state_extras(const dp_bound_ *bound, size_t state);

DP_INLINE const uint16_t *dp_transition_extras(const dp_bound_ *bound, size_t transition)
{
    return dp_state_extras(bound, bound->table[DP_HEAD_STATES] + transition);
}

DP_INLINE uint32_t dp_join_halves(const uint16_t *halves)
{
    return halves[0] | (uint32_t)halves[1] << 16;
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

/* The number in `other` of the state that has the same name, or 0. */
uint16_t dp_renumber_state(const dp_bound_ *bound, const dp_machine *other, size_t state);

/* The bytes that a behaviour takes for the tables of a loaded machine. */
size_t dp_machine_copy_size(const dp_machine *machine);

#endif
