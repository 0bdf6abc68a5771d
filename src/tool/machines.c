#include "machines.h"

#include "../core/arena.h"
#include "../core/dot.h"
#include "../core/error.h"
#include "../machine/table.h"

typedef struct output {
    dp_sink sink;
    bool is_refused;
} output;

DP_INLINE void put_output(output *out, const char *text)
{
    if (!out->is_refused)
        out->is_refused = !out->sink.write(out->sink.context, text, dp_strlen(text));
}

/* States are nodes named by number, so users' text appears only in quoted labels --------------- */

typedef struct artist {
    const dp_machine *machine;
    dp_bound_ rows;
    output out;
} artist;

static void put_numbered(artist *self, const char *before, size_t number, const char *after)
{
    char digits[8];
    dp_print_text(digits, sizeof digits, "%zu", number);
    put_output(&self->out, before);
    put_output(&self->out, digits);
    put_output(&self->out, after);
}

static void put_quoted(artist *self, const char *text)
{
    if (!self->out.is_refused)
        self->out.is_refused = !dp_dot_quote(self->out.sink, text);
}

/* Joins more text to a label. `lead` is already in DOT's spelling. */
static void put_part(artist *self, const char *lead, const char *text)
{
    if (!dp_is_named(text))
        return;
    put_output(&self->out, " + \"");
    put_output(&self->out, lead);
    put_output(&self->out, "\" + ");
    put_quoted(self, text);
}

static size_t drawn_parent(const artist *self, size_t state)
{
    return dp_state_row(&self->rows, state)[DP_STATE_PARENT];
}

/* The first child of `parent` that comes after `state`, or 0. */
static size_t next_child(const artist *self, size_t parent, size_t state)
{
    while (++state <= self->machine->state_count)
        if (drawn_parent(self, state) == parent)
            return state;
    return 0;
}

static void put_state(artist *self, size_t number, bool has_children)
{
    const dp_state *state = &self->machine->states[number - 1];
    if (has_children)
        put_numbered(self, "  subgraph cluster_", number, " { label=\"\"; style=rounded\n");
    put_numbered(self, "  ", number, " [label=");
    put_quoted(self, state->name);
    put_part(self, "\\nenter: ", state->enter);
    put_part(self, "\\nupdate: ", state->update);
    put_part(self, "\\nexit: ", state->exit);
    put_output(&self->out, has_children ? ", style=\"rounded,bold\"]\n" : "]\n");
}

static void put_states(artist *self)
{
    for (size_t state = next_child(self, 0, 0); state > 0;) {
        size_t next = next_child(self, state, 0);
        put_state(self, state, next > 0);
        while (next == 0 && state > 0) {
            next = next_child(self, drawn_parent(self, state), state);
            state = drawn_parent(self, state);
            if (next == 0 && state > 0)
                put_output(&self->out, "  }\n");
        }
        state = next;
    }
}

static void put_edge(artist *self, size_t from, size_t to)
{
    put_numbered(self, "  ", from, " -> ");
    put_numbered(self, "", to, "");
}

static void put_edges(artist *self)
{
    put_edge(self, 0, self->machine->table_[DP_HEAD_INITIAL]);
    put_output(&self->out, " [style=dotted]\n");
    for (size_t state = 1; state <= self->machine->state_count; state++) {
        size_t child = dp_state_row(&self->rows, state)[DP_STATE_INITIAL];
        if (child > 0) {
            put_edge(self, state, child);
            put_output(&self->out, " [style=dotted]\n");
        }
    }
    for (size_t at = 0; at < self->machine->transition_count; at++) {
        const dp_transition *transition = &self->machine->transitions[at];
        const uint16_t *move = dp_transition_row(&self->rows, at + 1);
        bool stays = move[DP_TRANSITION_TO] == 0;
        put_edge(self, move[DP_TRANSITION_FROM],
                 move[stays ? DP_TRANSITION_FROM : DP_TRANSITION_TO]);
        put_output(&self->out, " [label=");
        put_quoted(self, transition->event);
        put_part(self, "\\nif ", transition->guard);
        put_part(self, "\\ndo ", transition->action);
        put_output(&self->out, stays ? ", style=dashed]\n" : "]\n");
    }
}

dp_status dp_tool_machine_graph(const dp_machine *machine, const char *name, dp_sink out)
{
    DP_ASSERT(machine->table_, "only a machine from a pack can be drawn");
    artist self = {.machine = machine, .out.sink = out};
    dp_find_rows(&self.rows, machine->table_);
    put_output(&self.out, "digraph machine {\n  label=");
    put_quoted(&self, name);
    put_output(&self.out, "\n  labelloc=t\n  node [shape=box, style=rounded]\n  0 [shape=point]\n");
    put_states(&self);
    put_edges(&self);
    put_output(&self.out, "}\n");
    return self.out.is_refused ? DP_IO_FAILED : DP_OK;
}

static void print_step(void *context, void *object, dp_trace_kind kind, const char *name)
{
    (void)object;
    if (kind == DP_TRACE_HANDLED)
        return;
    put_output(context, kind == DP_TRACE_ENTER  ? "enter "
                        : kind == DP_TRACE_EXIT ? "exit "
                                                : "ignored ");
    put_output(context, name);
    put_output(context, "\n");
}

dp_status dp_tool_machine_trace(const dp_machine *machine, const char *const *events, size_t count,
                                dp_arena *scratch, dp_sink out, dp_error *error)
{
    /* Each argument is an event of its own, so names need not be known or distinct. */
    dp_behaviour behaviour = {
        .object = DP_TYPE(void),
        .packet = DP_TYPE(void),
        .events = events,
        .event_count = count,
        .arena = dp_arena_over(scratch->name, dp_arena_next(scratch), dp_arena_room(scratch)),
    };
    DP_TRY(dp_behaviour_bind(&behaviour, machine, NULL, 0, error));
    output printer = {out, false};
    dp_behaviour_trace(&behaviour, print_step, &printer);
    DP_MACHINE_INSTANCE(1) instance = {0};
    DP_TRY(dp_machine_start(&instance, &behaviour, void, NULL));
    DP_TRY(dp_machine_update(&instance, void, NULL));
    for (unsigned event = 0; event < count; event++)
        DP_TRY(dp_machine_send(&instance, event, void, NULL));
    return printer.is_refused ? DP_FAIL(error, DP_IO_FAILED, "cannot write the trace") : DP_OK;
}
