/* Checking a machine and turning its names into a table, in time proportional to the two. */
#include "../core/arena.h"
#include "../core/error.h"
#include "table.h"

#define NAME_LIMIT 65535u
#define MOST_NAMES_IN_A_CYCLE 8

/* A run of the names: states, events or entry points. */
typedef struct range {
    size_t start;
    size_t count;
} range;

typedef struct compiler {
    const dp_machine *machine;
    dp_error *error;
    dp_text *names;
    uint16_t *index; /* open addressing; each is a name's place plus 1 */
    size_t index_size;
    range states, events, entries;
    size_t guard_count;
    uint16_t *table;
} compiler;

/* Names --------------------------------------------------------------------------------------- */

static uint16_t *probe(const compiler *c, const range *among, const char *name)
{
    dp_span text = dp_span_of(name);
    size_t at = (size_t)(dp_port_hash(text.bytes, text.length) >> 16) * c->index_size >> 16;
    for (; c->index[at] > 0; at = at + 1 < c->index_size ? at + 1 : 0) {
        size_t place = c->index[at] - 1u;
        if (place - among->start < among->count && dp_span_is(text, c->names[place]))
            break;
    }
    return &c->index[at];
}

/* From 1 within the range, or 0. */
static uint16_t number_of(const compiler *c, const range *among, const char *name)
{
    size_t found = dp_is_named(name) ? *probe(c, among, name) : 0;
    return (uint16_t)(found > 0 ? found - among->start : 0);
}

/* `among` is the last range so far. */
static dp_status add_name(compiler *c, range *among, const char *name)
{
    if (!dp_is_named(name) || number_of(c, among, name) > 0)
        return DP_OK;
    size_t place = among->start + among->count;
    if (place == NAME_LIMIT)
        return DP_FAIL(c->error, DP_TOO_LONG,
                       "a machine has at most 65535 states, events and entry points in all");
    *probe(c, among, name) = (uint16_t)(place + 1);
    c->names[place] = name;
    among->count++;
    return DP_OK;
}

/* Adds the path, such as states[2].parent, to a failure. */
static dp_status in_row(const compiler *c, dp_status status, const char *list, size_t at,
                        const char *key)
{
    DP_MESSAGE(dp_error_in_key(c->error, dp_span_of(key)); dp_error_in_item(c->error, at);
               dp_error_in_key(c->error, dp_span_of(list)));
    return status;
}

static dp_status name_states(compiler *c)
{
    for (size_t at = 0; at < c->machine->state_count; at++) {
        const char *name = c->machine->states[at].name;
        if (!dp_is_named(name))
            return in_row(c, DP_FAIL(c->error, DP_MISSING, "a state needs a name"), "states", at,
                          "name");
        if (number_of(c, &c->states, name) > 0)
            return in_row(c,
                          DP_FAIL(c->error, DP_NAME_CLASH, "there are two states named \"%.*s\"",
                                  DP_SPAN_ARGS(dp_span_of(name))),
                          "states", at, "name");
        DP_TRY(add_name(c, &c->states, name));
    }
    return DP_OK;
}

static dp_status name_events(compiler *c)
{
    c->events.start = c->states.count;
    for (size_t at = 0; at < c->machine->transition_count; at++) {
        const char *event = c->machine->transitions[at].event;
        if (!dp_is_named(event))
            return in_row(c, DP_FAIL(c->error, DP_MISSING, "a transition needs an event"),
                          "transitions", at, "event");
        DP_TRY(add_name(c, &c->events, event));
    }
    return DP_OK;
}

static dp_status name_entries(compiler *c)
{
    const dp_machine *machine = c->machine;
    c->entries.start = c->events.start + c->events.count;
    for (size_t at = 0; at < machine->transition_count; at++)
        DP_TRY(add_name(c, &c->entries, machine->transitions[at].guard));
    c->guard_count = c->entries.count;
    for (size_t at = 0; at < machine->transition_count; at++)
        DP_TRY(add_name(c, &c->entries, machine->transitions[at].action));
    for (size_t at = 0; at < machine->state_count; at++) {
        DP_TRY(add_name(c, &c->entries, machine->states[at].enter));
        DP_TRY(add_name(c, &c->entries, machine->states[at].update));
        DP_TRY(add_name(c, &c->entries, machine->states[at].exit));
    }
    return DP_OK;
}

static size_t most_names(const dp_machine *machine)
{
    size_t count = 1 + (size_t)machine->state_count + machine->transition_count;
    for (size_t at = 0; at < machine->state_count; at++) {
        const dp_state *state = &machine->states[at];
        count += (size_t)dp_is_named(state->enter) + dp_is_named(state->update) +
                 dp_is_named(state->exit);
    }
    for (size_t at = 0; at < machine->transition_count; at++)
        count += (size_t)dp_is_named(machine->transitions[at].guard) +
                 dp_is_named(machine->transitions[at].action);
    return count < NAME_LIMIT ? count : NAME_LIMIT;
}

static dp_status gather_names(compiler *c, dp_arena *arena)
{
    size_t most = most_names(c->machine);
    c->index_size = most <= NAME_LIMIT / 2 ? 2 * most : NAME_LIMIT + 1;
    c->names = dp_arena_stage(arena, most * sizeof *c->names, _Alignof(dp_text));
    c->index = dp_arena_stage(arena, c->index_size * sizeof *c->index, _Alignof(uint16_t));
    if (!c->names || !c->index)
        return dp_arena_fail(arena, c->error);
    dp_memset(c->index, 0, c->index_size * sizeof *c->index);
    DP_TRY(name_states(c));
    DP_TRY(name_events(c));
    return name_entries(c);
}

/* States -------------------------------------------------------------------------------------- */

static uint16_t *state_row(const compiler *c, size_t state)
{
    return c->table + dp_states_start(c->machine->transition_count) +
           state * (DP_STATE_CELLS + c->events.count);
}

static uint16_t parent_state(const compiler *c, size_t state)
{
    return state_row(c, state)[DP_STATE_PARENT];
}

static void suggest_state(const compiler *c, const char *name)
{
    dp_nearest nearest = dp_nearest_to(dp_span_of(name));
    for (size_t at = 0; at < c->states.count; at++)
        dp_nearest_offer(&nearest, dp_span_of(c->names[at]));
    if (dp_nearest_is_close(&nearest))
        dp_nearest_suggest(&nearest, c->error);
}

static dp_status find_state(const compiler *c, const char *name, bool is_needed, uint16_t *state)
{
    *state = number_of(c, &c->states, name);
    if (!dp_is_named(name))
        return is_needed ? DP_FAIL(c->error, DP_MISSING, "the name of a state is needed") : DP_OK;
    if (*state > 0)
        return DP_OK;
    (void)DP_FAIL(c->error, DP_NOT_FOUND, "unknown state \"%.*s\"", DP_SPAN_ARGS(dp_span_of(name)));
    DP_MESSAGE(suggest_state(c, name));
    return DP_NOT_FOUND;
}

static dp_status fill_states(const compiler *c)
{
    for (size_t at = 0; at < c->states.count; at++) {
        const dp_state *state = &c->machine->states[at];
        uint16_t *row = state_row(c, at + 1);
        dp_status status = find_state(c, state->parent, false, &row[DP_STATE_PARENT]);
        if (status != DP_OK)
            return in_row(c, status, "states", at, "parent");
        status = find_state(c, state->initial, false, &row[DP_STATE_INITIAL]);
        if (status != DP_OK)
            return in_row(c, status, "states", at, "initial");
        row[DP_STATE_ENTER] = number_of(c, &c->entries, state->enter);
        row[DP_STATE_UPDATE] = number_of(c, &c->entries, state->update);
        row[DP_STATE_EXIT] = number_of(c, &c->entries, state->exit);
    }
    return DP_OK;
}

static void name_cycle(const compiler *c, size_t start)
{
    size_t state = parent_state(c, start);
    for (size_t count = 0; state != start && count < MOST_NAMES_IN_A_CYCLE; count++) {
        dp_error_add(c->error, ", %s\"%.*s\"", count == 0 ? "by way of " : "",
                     DP_SPAN_ARGS(dp_span_of(c->names[state - 1])));
        state = parent_state(c, state);
    }
}

/* A walk that is longer than there are states has ended inside a cycle. */
static dp_status check_ancestors(const compiler *c, size_t state)
{
    size_t depth = 0;
    size_t above = state;
    for (; above > 0 && depth <= c->states.count; depth++)
        above = parent_state(c, above);
    if (above > 0) {
        (void)DP_FAIL(c->error, DP_CYCLE, "a cycle of parents: \"%.*s\" lies inside itself",
                      DP_SPAN_ARGS(dp_span_of(c->names[above - 1])));
        DP_MESSAGE(name_cycle(c, above));
        return DP_CYCLE;
    }
    if (depth > DP_MACHINE_DEPTH_LIMIT)
        return DP_FAIL(c->error, DP_TOO_DEEP, "states nest more than %zu deep",
                       (size_t)DP_MACHINE_DEPTH_LIMIT);
    return DP_OK;
}

static dp_status check_nesting(const compiler *c)
{
    for (size_t at = 0; at < c->states.count; at++) {
        dp_status status = check_ancestors(c, at + 1);
        if (status != DP_OK)
            return in_row(c, status, "states", at, "parent");
        size_t child = state_row(c, at + 1)[DP_STATE_INITIAL];
        if (child > 0 && parent_state(c, child) != at + 1)
            return in_row(c,
                          DP_FAIL(c->error, DP_BAD_VALUE, "\"%.*s\" is not a child of \"%.*s\"",
                                  DP_SPAN_ARGS(dp_span_of(c->names[child - 1])),
                                  DP_SPAN_ARGS(dp_span_of(c->names[at]))),
                          "states", at, "initial");
    }
    return DP_OK;
}

/* Transitions --------------------------------------------------------------------------------- */

/* Each walker goes on from the other's start, so both take equally long to reach the ancestor. */
static uint16_t common_ancestor(const compiler *c, uint16_t first, uint16_t second)
{
    uint16_t left = first;
    uint16_t right = second;
    while (left != right) {
        left = left > 0 ? parent_state(c, left) : second;
        right = right > 0 ? parent_state(c, right) : first;
    }
    return left;
}

static uint16_t *compiled_transition(const compiler *c, size_t at)
{
    return c->table + (at + 1) * DP_TRANSITION_SIZE;
}

static dp_status fill_transitions(const compiler *c)
{
    size_t count = c->machine->transition_count;
    for (size_t at = 0; at < count; at++) {
        const dp_transition *transition = &c->machine->transitions[at];
        uint16_t *row = compiled_transition(c, at);
        dp_status status = find_state(c, transition->from, true, &row[DP_TRANSITION_FROM]);
        if (status != DP_OK)
            return in_row(c, status, "transitions", at, "from");
        status = find_state(c, transition->to, false, &row[DP_TRANSITION_TO]);
        if (status != DP_OK)
            return in_row(c, status, "transitions", at, "to");
        if (row[DP_TRANSITION_TO] > 0)
            row[DP_TRANSITION_WITHIN] = common_ancestor(c, parent_state(c, row[DP_TRANSITION_FROM]),
                                                        parent_state(c, row[DP_TRANSITION_TO]));
        row[DP_TRANSITION_EVENT] = (uint16_t)(number_of(c, &c->events, transition->event) - 1);
        row[DP_TRANSITION_GUARD] = number_of(c, &c->entries, transition->guard);
        row[DP_TRANSITION_ACTION] = number_of(c, &c->entries, transition->action);
    }
    /* Backwards, so that each cell's chain is in the order written. */
    for (size_t number = count; number > 0; number--) {
        uint16_t *row = compiled_transition(c, number - 1);
        uint16_t *cell =
            state_row(c, row[DP_TRANSITION_FROM]) + DP_STATE_CELLS + row[DP_TRANSITION_EVENT];
        row[DP_TRANSITION_NEXT] = *cell;
        *cell = (uint16_t)number;
    }
    return DP_OK;
}

/* The whole ----------------------------------------------------------------------------------- */

static dp_status fill_head(const compiler *c)
{
    c->table[DP_HEAD_STATES] = (uint16_t)c->states.count;
    c->table[DP_HEAD_TRANSITIONS] = c->machine->transition_count;
    c->table[DP_HEAD_EVENTS] = (uint16_t)c->events.count;
    c->table[DP_HEAD_ENTRIES] = (uint16_t)c->entries.count;
    c->table[DP_HEAD_GUARDS] = (uint16_t)c->guard_count;
    dp_status status = find_state(c, c->machine->initial, true, &c->table[DP_HEAD_INITIAL]);
    if (status != DP_OK)
        DP_MESSAGE(dp_error_in_key(c->error, dp_span_of("initial")));
    return status;
}

static dp_status compile(dp_machine *machine, dp_arena *arena, dp_error *error)
{
    compiler c = {.machine = machine, .error = error};
    DP_TRY(gather_names(&c, arena));
    size_t name_count = c.entries.start + c.entries.count;
    size_t size = dp_states_start(machine->transition_count) +
                  (c.states.count + 1) * (DP_STATE_CELLS + c.events.count);
    dp_text *names = dp_arena_keep(arena, name_count * sizeof *names, _Alignof(dp_text));
    c.table = dp_arena_keep(arena, size * sizeof *c.table, _Alignof(uint16_t));
    if (!names || !c.table)
        return dp_arena_fail(arena, error);
    dp_memset(c.table, 0, size * sizeof *c.table);
    DP_TRY(fill_head(&c));
    DP_TRY(fill_states(&c));
    DP_TRY(check_nesting(&c));
    DP_TRY(fill_transitions(&c));
    machine->names_ = dp_memcpy(names, c.names, name_count * sizeof *names);
    machine->name_count_ = (uint16_t)name_count;
    machine->table_ = c.table;
    machine->table_size_ = (uint32_t)size;
    return DP_OK;
}

dp_status dp_machine_compile_(dp_machine *machine, dp_arena *arena, dp_error *error)
{
    dp_mark before = dp_arena_mark(arena);
    dp_status status = compile(machine, arena, error);
    if (status == DP_OK)
        before.kept_ = dp_arena_kept(arena);
    dp_arena_rewind(arena, before);
    return status;
}

/* Machines in a pack's arena. A reload reuses that memory, so a behaviour runs from its own copy.
 * Baking leaves out `prepare_`, and so a baked machine runs from ROM. */

size_t dp_machine_copy_size(const dp_machine *machine)
{
    size_t size = machine->name_count_ * sizeof(dp_text) + machine->table_size_ * sizeof(uint16_t);
    for (size_t at = 0; at < machine->name_count_; at++)
        size += dp_strlen(machine->names_[at]) + 1;
    return size;
}

static dp_status copy_tables(dp_machine *machine, dp_arena *arena, dp_error *error)
{
    dp_text *names = dp_arena_keep(arena, dp_machine_copy_size(machine), _Alignof(dp_text));
    if (!names)
        return dp_arena_fail(arena, error);
    size_t table_bytes = machine->table_size_ * sizeof(uint16_t);
    char *table = (char *)(names + machine->name_count_);
    char *text = table + table_bytes;
    for (size_t at = 0; at < machine->name_count_; at++) {
        size_t size = dp_strlen(machine->names_[at]) + 1;
        names[at] = dp_memcpy(text, machine->names_[at], size);
        text += size;
    }
    machine->table_ = dp_memcpy(table, machine->table_, table_bytes);
    machine->names_ = names;
    return DP_OK;
}

dp_status dp_machine_finish_(void *definition, dp_arena *arena, dp_error *error)
{
    dp_machine *machine = definition;
    DP_TRY(dp_machine_compile_(machine, arena, error));
    machine->prepare_ = copy_tables;
    return DP_OK;
}

size_t dp_names_find(const dp_text *names, size_t count, const char *name)
{
    for (; name && count > 0; count--) {
        const char *other = names[count - 1];
        for (size_t at = 0; name[at] == other[at]; at++)
            if (!name[at])
                return count;
    }
    return 0;
}
