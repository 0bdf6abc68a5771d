/* States are nodes named by number, so users' text appears only in quoted labels. */
#include "machine_graph.h"

#include "../core/dot.h"
#include "../core/format.h"
#include "../machine/table.h"
#include "printer.h"

typedef struct artist {
    const dp_machine *machine;
    dp_bound_ rows;
    dp_printer out;
} artist;

static void put(artist *self, const char *text)
{
    dp_printer_put(&self->out, text);
}

static void put_numbered(artist *self, const char *before, size_t number, const char *after)
{
    char digits[8];
    dp_format(digits, sizeof digits, "%zu", number);
    put(self, before);
    put(self, digits);
    put(self, after);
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
    put(self, " + \"");
    put(self, lead);
    put(self, "\" + ");
    put_quoted(self, text);
}

static size_t parent_of(const artist *self, size_t state)
{
    return dp_state_row(&self->rows, state)[DP_STATE_PARENT];
}

/* The first child of `parent` that comes after `state`, or 0. */
static size_t next_child(const artist *self, size_t parent, size_t state)
{
    while (++state <= self->machine->state_count)
        if (parent_of(self, state) == parent)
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
    put(self, has_children ? ", style=\"rounded,bold\"]\n" : "]\n");
}

static void put_states(artist *self)
{
    for (size_t state = next_child(self, 0, 0); state > 0;) {
        size_t next = next_child(self, state, 0);
        put_state(self, state, next > 0);
        while (next == 0 && state > 0) {
            next = next_child(self, parent_of(self, state), state);
            state = parent_of(self, state);
            if (next == 0 && state > 0)
                put(self, "  }\n");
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
    put(self, " [style=dotted]\n");
    for (size_t state = 1; state <= self->machine->state_count; state++) {
        size_t child = dp_state_row(&self->rows, state)[DP_STATE_INITIAL];
        if (child > 0) {
            put_edge(self, state, child);
            put(self, " [style=dotted]\n");
        }
    }
    for (size_t at = 0; at < self->machine->transition_count; at++) {
        const dp_transition *transition = &self->machine->transitions[at];
        const uint16_t *move = dp_move_row(&self->rows, at + 1);
        bool stays = move[DP_MOVE_TO] == 0;
        put_edge(self, move[DP_MOVE_FROM], move[stays ? DP_MOVE_FROM : DP_MOVE_TO]);
        put(self, " [label=");
        put_quoted(self, transition->event);
        put_part(self, "\\nif ", transition->guard);
        put_part(self, "\\ndo ", transition->action);
        put(self, stays ? ", style=dashed]\n" : "]\n");
    }
}

dp_status dp_tool_machine_graph(const dp_machine *machine, const char *name, dp_sink out)
{
    DP_ASSERT(machine->table_, "only a machine from a pack can be drawn");
    artist self = {.machine = machine, .out.sink = out};
    dp_find_rows(&self.rows, machine->table_);
    put(&self, "digraph machine {\n  label=");
    put_quoted(&self, name);
    put(&self, "\n  labelloc=t\n  node [shape=box, style=rounded]\n  0 [shape=point]\n");
    put_states(&self);
    put_edges(&self);
    put(&self, "}\n");
    return self.out.is_refused ? DP_IO_FAILED : DP_OK;
}
