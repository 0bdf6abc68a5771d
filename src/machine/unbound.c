/* Listing the places where a machine has no code. */
#include "table.h"

enum {
    PLACES_IN_A_STATE = 4,
    PLACES_IN_A_TRANSITION = 3
};

static const char *missing_entry(const dp_bound_ *bound, size_t number)
{
    if (number == 0 || bound->entries[number - 1].data)
        return NULL;
    return dp_entry_names(bound->table, bound->names)[number - 1];
}

static const char *missing_event(const dp_behaviour *behaviour, size_t event)
{
    const dp_bound_ *bound = &behaviour->bound;
    for (size_t at = 0; at < behaviour->event_count; at++)
        if (bound->columns[at] == event + 1)
            return NULL;
    return dp_event_names(bound->table, bound->names)[event];
}

static dp_unbound look_in_state(const dp_bound_ *bound, size_t state, size_t place)
{
    static const char *const roles[PLACES_IN_A_STATE] = {"enter", "update", "exit", "state"};
    const uint16_t *row = dp_state_row(bound, state);
    dp_unbound found = {.state = bound->names[state - 1], .role = roles[place]};
    if (place < PLACES_IN_A_STATE - 1)
        found.name = missing_entry(bound, row[DP_STATE_ENTER + place]);
    else if (!row[DP_STATE_ENTER] && !row[DP_STATE_UPDATE] && !row[DP_STATE_EXIT])
        found.name = found.state;
    return found;
}

static dp_unbound look_in_transition(const dp_behaviour *behaviour, size_t transition, size_t place)
{
    static const char *const roles[PLACES_IN_A_TRANSITION] = {"event", "guard", "action"};
    const dp_bound_ *bound = &behaviour->bound;
    const uint16_t *row = dp_move_row(bound, transition);
    size_t number = row[DP_MOVE_EVENT + place];
    return (dp_unbound){
        .state = bound->names[row[DP_MOVE_FROM] - 1],
        .role = roles[place],
        .name = place == 0 ? missing_event(behaviour, number) : missing_entry(bound, number),
    };
}

bool dp_behaviour_next_unbound(const dp_behaviour *behaviour, dp_unbound *unbound)
{
    const dp_bound_ *bound = &behaviour->bound;
    if (!bound->table)
        return false;
    uint32_t in_states = (uint32_t)bound->table[DP_HEAD_STATES] * PLACES_IN_A_STATE;
    uint32_t end = in_states + (uint32_t)bound->table[DP_HEAD_TRANSITIONS] * PLACES_IN_A_TRANSITION;
    for (uint32_t at = unbound->cursor_; at < end; at++) {
        dp_unbound found =
            at < in_states
                ? look_in_state(bound, at / PLACES_IN_A_STATE + 1, at % PLACES_IN_A_STATE)
                : look_in_transition(behaviour, (at - in_states) / PLACES_IN_A_TRANSITION + 1,
                                     (at - in_states) % PLACES_IN_A_TRANSITION);
        if (found.name) {
            *unbound = found;
            unbound->cursor_ = at + 1;
            return true;
        }
    }
    return false;
}
