/* The machine format, as a described type. Sharing a file would link the strings of all of it. */
#include <dataport/machine.h>

#if DP_CONFIG_MACHINE_FIELDS
// clang-format off
#define DP_NOT_IF_ZERO_ (dp_FLAG_, DP_FIELD_NOT_IF_ZERO_, ~, ~)

DP_ENUM_NAMES(dp_histories, DP_VALUE(DP_HISTORY_NONE, "none"),
    DP_VALUE(DP_HISTORY_SHALLOW, "shallow"), DP_VALUE(DP_HISTORY_DEEP, "deep"));

DP_STRUCT(dp_state,
    DP_FIELD(dp_state, name, DP_REQUIRED),
    DP_FIELD(dp_state, parent, DP_DOC("The state that this one lies in")),
    DP_FIELD(dp_state, initial, DP_DOC("The child that is entered with this state")),
    DP_FIELD(dp_state, enter, DP_DOC("The entry point to run on entering")),
    DP_FIELD(dp_state, update, DP_DOC("The entry point to run on each update")),
    DP_FIELD(dp_state, exit, DP_DOC("The entry point to run on leaving")),
    DP_FIELD(dp_state, argument, DP_NOT_IF_ZERO_, DP_DOC("A number that its entry points can ask for")),
    DP_FIELD(dp_state, history, DP_NOT_IF_ZERO_, DP_ENUM(dp_histories),
             DP_DOC("How far entering it again goes back to where it was")),
    DP_FIELD(dp_state, final, DP_NOT_IF_ZERO_, DP_DOC("Entering it ends the machine")));

DP_STRUCT(dp_transition,
    DP_FIELD(dp_transition, from, DP_REQUIRED),
    DP_FIELD(dp_transition, event, DP_DOC("Give this or after")),
    DP_FIELD(dp_transition, to, DP_DOC("Without it, only the action runs")),
    DP_FIELD(dp_transition, guard, DP_DOC("The entry point that allows the transition")),
    DP_FIELD(dp_transition, action, DP_DOC("The entry point to run between leaving and entering")),
    DP_FIELD(dp_transition, after, DP_NOT_IF_ZERO_, DP_DOC("Ticks in the state, from 1, in place of an event")),
    DP_FIELD(dp_transition, argument, DP_NOT_IF_ZERO_,
             DP_DOC("A number that its guard and action can ask for")));

DP_STRUCT(dp_machine,
    DP_FIELD(dp_machine, initial, DP_DOC("The state that an instance starts in")),
    DP_ARENA_LIST(dp_machine, states, state_count, DP_AS(dp_state)),
    DP_ARENA_LIST(dp_machine, transitions, transition_count, DP_AS(dp_transition)),
    DP_ARENA_LIST(dp_machine, table_, table_size_, DP_NOT_SAVED, DP_NOT_EDITABLE),
    DP_ARENA_LIST(dp_machine, names_, name_count_, DP_NOT_SAVED, DP_NOT_EDITABLE));
// clang-format on
#else
DP_OPAQUE(dp_machine);
#endif
