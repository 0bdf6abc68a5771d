#include "json_editor.h"

#include "json_writer.h"

/* Passes white space and comments. */
static size_t pass_json_gap(const dp_document *document, size_t at, bool passes_lines)
{
    for (;;) {
        at = dp_edit_pass_spaces(document, at, passes_lines);
        bool is_block = dp_edit_has(document, at, "/*");
        if (!is_block && !dp_edit_has(document, at, "//"))
            return at;
        for (at += 2; dp_edit_unit(document, at) != 0; at++)
            if (is_block ? dp_edit_has(document, at, "*/") : dp_edit_ends_line(document, at))
                break;
        at += is_block ? 2 : 0;
    }
}

/* Where the comma after the piece is, or 0. */
static size_t comma_after(const dp_document *document, const dp_piece *piece)
{
    size_t at = pass_json_gap(document, piece->end, true);
    return dp_edit_has(document, at, ",") ? at : 0;
}

/* Whether the nearest key has a space after its colon. */
static bool is_spaced_json(const dp_document *document, const dp_piece *near)
{
    while (near && !near->key.bytes)
        near = near->parent;
    return !near || !dp_edit_has(document, near->value - 1, ":");
}

/* Puts compact JSON, with a space after each comma and colon if asked. */
static void put_json_text(dp_document *document, dp_span text, bool is_spaced)
{
    bool in_string = false, is_escaped = false;
    for (size_t at = 0; at < text.length; at++) {
        char byte = text.bytes[at];
        dp_edit_put_span(document, (dp_span){&byte, 1});
        in_string ^= byte == '"' && !is_escaped;
        is_escaped = byte == '\\' && !is_escaped;
        if (is_spaced && !in_string && (byte == ',' || byte == ':'))
            dp_edit_put(document, " ");
    }
}

static bool can_replace_json(dp_document *document, const dp_piece *piece,
                             const dp_new_value *change)
{
    (void)document;
    (void)piece;
    (void)change;
    return true;
}

static void replace_json(dp_document *document, dp_piece *piece, const dp_new_value *change)
{
    dp_span text = dp_edit_spell(document, &dp_json_writing, change->type, change->data);
    put_json_text(document, text, is_spaced_json(document, piece));
    dp_edit_splice(document, piece->value, piece->end);
}

/* Puts what comes before a new last member, and returns where that goes. */
static size_t start_json_member(dp_document *document, dp_piece *holder, bool *ends_with_comma)
{
    const dp_piece *last = holder->last;
    bool follows = holder->added++ > 0;
    const char *space = is_spaced_json(document, last ? last : holder) ? " " : "";
    if (!last) {
        dp_edit_put(document, follows ? "," : "");
        dp_edit_put(document, follows ? space : "");
        *ends_with_comma = false;
        return holder->value + 1;
    }
    size_t comma = comma_after(document, last);
    size_t at = comma ? comma + 1 : last->end;
    *ends_with_comma = comma != 0;
    if (!comma && !follows) {
        dp_edit_put(document, ",");
        dp_edit_splice(document, at, at);
    }
    dp_edit_put(document, !comma && follows ? "," : "");
    if (!dp_edit_starts_line(document, last->start)) {
        dp_edit_put(document, space);
        return at;
    }
    /* A comment at the end of the line stays with its member. */
    size_t line_end = pass_json_gap(document, at, false);
    dp_edit_put_line_like(document, last->start);
    return dp_edit_ends_line(document, line_end) ? line_end : at;
}

static void add_json_member(dp_document *document, dp_piece *holder, dp_span key, dp_span value)
{
    bool ends_with_comma,
        is_spaced = is_spaced_json(document, holder->last ? holder->last : holder);
    size_t at = start_json_member(document, holder, &ends_with_comma);
    dp_edit_put_span(document, key);
    dp_edit_put(document, key.length == 0 ? "" : is_spaced ? ": " : ":");
    put_json_text(document, value, is_spaced);
    dp_edit_put(document, ends_with_comma ? "," : "");
    dp_edit_splice(document, at, at);
}

static dp_span spell_json_key(dp_document *document, const dp_edit_step *step)
{
    return dp_edit_spell(document, &dp_json_writing, DP_TYPE(dp_text),
                         (const void *)&step->key.bytes);
}

static bool can_add_json(dp_document *document, const dp_piece *holder, const dp_new_value *change)
{
    (void)document;
    (void)holder;
    return change->step_count == 1;
}

static void add_json(dp_document *document, dp_piece *holder, const dp_new_value *change)
{
    bool is_last_step = change->step_count == 1;
    if (holder->has_lost ||
        (!is_last_step && !dp_piece_note_key(document, holder, change->steps->key)))
        return;
    dp_span key = spell_json_key(document, change->steps);
    add_json_member(document, holder, key,
                    is_last_step
                        ? dp_edit_spell(document, &dp_json_writing, change->type, change->data)
                        : dp_span_of("{}"));
}

/* A member goes with the comma after it. The last takes the one before it, and so goes alone. */
static void remove_json(dp_document *document, dp_piece *piece)
{
    dp_piece *holder = piece->parent;
    size_t comma = comma_after(document, piece);
    if (holder->added > 0 || holder->is_spent || (!comma && holder->has_lost))
        return;
    holder->has_lost = true;
    holder->is_spent = !comma;
    if (comma == piece->end) {
        dp_edit_cut(document, piece->start, comma + 1);
        return;
    }
    dp_edit_cut(document, piece->start, piece->end);
    if (!comma && piece->previous)
        comma = comma_after(document, piece->previous);
    if (comma)
        dp_edit_splice(document, comma, comma + 1);
}

static void add_json_definition(dp_document *document, const dp_new_value *name)
{
    dp_span key = spell_json_key(document, name->steps);
    dp_span text = dp_edit_spell(document, &dp_json_writing, name->type, name->data);
    if (document->root->token == DP_TOKEN_OBJECT) {
        add_json_member(document, document->root, text, dp_span_of("{}"));
        return;
    }
    bool ends_with_comma;
    size_t at = start_json_member(document, document->root, &ends_with_comma);
    dp_edit_put(document, "{");
    dp_edit_put_span(document, key);
    dp_edit_put(document, ": ");
    dp_edit_put_span(document, text);
    dp_edit_put(document, ends_with_comma ? "}," : "}");
    dp_edit_splice(document, at, at);
}

const dp_editor dp_json_editor = {dp_outline_document, can_replace_json, replace_json,
                                  can_add_json,        add_json,         remove_json,
                                  add_json_definition};
