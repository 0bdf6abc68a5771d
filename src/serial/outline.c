/* Outlining a file, and finding the piece that gives a value. It runs on a desktop, so it recurses,
 * as deep as a lexer goes. */
#include "../core/scan.h"
#include "../type/shapes.h"
#include "edit.h"

dp_status dp_outline_text(dp_document *document, dp_span text, dp_span *kept)
{
    char *copy = dp_keep_or_fail(document->scratch, text.length, 1, document->error);
    if (!copy)
        return DP_FULL;
    dp_memmove(copy, text.bytes, text.length);
    *kept = (dp_span){copy, text.length};
    return DP_OK;
}

static dp_piece *add_piece(dp_document *document, dp_piece *parent, size_t start)
{
    dp_piece *piece =
        dp_keep_or_fail(document->scratch, sizeof *piece, _Alignof(dp_piece), document->error);
    if (!piece)
        return NULL;
    *piece = (dp_piece){.parent = parent, .start = start, .token = DP_TOKEN_STRING};
    if (parent) {
        piece->is_inner = parent->is_inner || parent->form == DP_PIECE_CELL;
        piece->previous = parent->last;
        piece->index = parent->last ? parent->last->index + 1 : 0;
        *(parent->last ? &parent->last->next : &parent->first) = piece;
        parent->last = piece;
    }
    return piece;
}

dp_piece *dp_outline_member(dp_document *document, dp_lexer *lexer, dp_piece *parent)
{
    dp_span key = {NULL, 0};
    bool is_keyed = lexer->token == DP_TOKEN_KEY || lexer->token == DP_TOKEN_CHILD;
    if (parent && is_keyed && dp_outline_text(document, lexer->input.text, &key) != DP_OK)
        return NULL;
    dp_input_release_text(&lexer->input);
    dp_piece *piece = add_piece(document, parent, lexer->input.token_offset);
    if (piece)
        piece->key = piece->text = key;
    return piece;
}

// NOLINTNEXTLINE(misc-no-recursion)
dp_status dp_outline_value(dp_document *document, dp_lexer *lexer, dp_piece *piece)
{
    DP_TRY(dp_lexer_value(lexer));
    piece->token = lexer->token;
    piece->value = lexer->input.token_offset;
    if (!piece->key.bytes)
        piece->start = piece->value;
    if (lexer->token == DP_TOKEN_ELEMENT)
        piece->form = DP_PIECE_ELEMENT;
    if (lexer->token >= DP_TOKEN_STRING)
        DP_TRY(dp_outline_text(document, lexer->input.text, &piece->text));
    dp_input_release_text(&lexer->input);
    while (piece->token < DP_TOKEN_STRING) {
        DP_TRY(dp_lexer_next(lexer));
        piece->close = lexer->input.token_offset;
        if (lexer->token == DP_TOKEN_END)
            break;
        dp_piece *member = dp_outline_member(document, lexer, piece);
        if (!member)
            return DP_FULL;
        if (piece->form == DP_PIECE_ELEMENT)
            member->form = lexer->token == DP_TOKEN_KEY ? DP_PIECE_ATTRIBUTE : DP_PIECE_TEXT;
        DP_TRY(dp_outline_value(document, lexer, member));
        if (member->form == DP_PIECE_ATTRIBUTE && dp_span_is(member->key, "_key"))
            piece->key = member->text;
    }
    piece->end = dp_input_offset(&lexer->input) - (piece->form == DP_PIECE_ATTRIBUTE);
    return DP_OK;
}

dp_status dp_outline_document(dp_document *document, dp_lexer *lexer)
{
    document->root = dp_outline_member(document, lexer, NULL);
    return document->root ? dp_outline_value(document, lexer, document->root) : DP_FULL;
}

/* Following steps ------------------------------------------------------------------------------ */

bool dp_step_has_key(const dp_document *document, const dp_edit_step *step, dp_span key)
{
    size_t ordinal;
    if (!key.bytes || !step->key.bytes)
        return false;
    if (step->field)
        return dp_find_field(step->owner, key, document->strict, &ordinal) == step->field;
    if (document->strict || (step->owner && step->owner->kind == DP_KIND_DICT))
        return dp_spans_equal(key, step->key);
    return dp_span_is_folded(key, step->key.bytes);
}

/* Items are asked for in order, so each search goes on from the last. */
static dp_piece *nth_piece(dp_piece *holder, size_t index)
{
    dp_piece *piece =
        holder->cursor && holder->cursor->index <= index ? holder->cursor : holder->first;
    while (piece && piece->index != index)
        piece = piece->next;
    return holder->cursor = piece;
}

static bool is_mark(const dp_document *document, size_t offset, const char *marks)
{
    unsigned unit = dp_edit_unit(document, offset);
    for (; *marks; marks++)
        if (*marks == ' ' ? dp_is_blank((int)unit) : unit == (unsigned)*marks)
            return true;
    return false;
}

/* Counts the words between the marks, and makes pieces of them if asked. */
static size_t split_piece(dp_document *document, dp_piece *piece, const char *marks, bool makes)
{
    size_t count = 0;
    for (size_t at = piece->value; at < piece->end; at++) {
        size_t start = at = dp_edit_pass_spaces(document, at, true);
        while (at < piece->end && !is_mark(document, at, marks))
            at++;
        dp_piece *word = at > start && makes ? add_piece(document, piece, start) : NULL;
        count += at > start;
        if (word) {
            word->form = DP_PIECE_WORD;
            word->is_inner = true;
            word->value = start;
            word->end = dp_edit_back_spaces(document, at, true);
        }
    }
    return count;
}

static dp_piece *follow_into_text(dp_document *document, dp_piece *piece, const dp_edit_step *step)
{
    static const char *const marks[] = {"|", ", ", " "};
    for (size_t at = 0; !piece->first && at < sizeof marks / sizeof marks[0]; at++)
        if (split_piece(document, piece, marks[at], false) == step->count)
            (void)split_piece(document, piece, marks[at], true);
    return nth_piece(piece, step->index);
}

static dp_piece *sole_text(const dp_piece *element)
{
    return element->last && element->last->form == DP_PIECE_TEXT ? element->last : NULL;
}

/* An XML list is repeated, wrapped, text, or a lone item. */
static dp_piece *follow_to_xml_item(dp_document *document, dp_piece *element,
                                    const dp_edit_step *step, const dp_edit_step *before)
{
    size_t count = 0, ordinal;
    dp_piece *found = NULL;
    for (dp_piece *each = element; each; each = each->next)
        if (dp_step_has_key(document, before, each->key) && count++ == step->index)
            found = each;
    if (count > 1)
        return count == step->count ? found : NULL;
    const dp_type *item = step->owner->item;
    dp_piece *first = element->first;
    while (first && first->form == DP_PIECE_ATTRIBUTE)
        first = first->next;
    if (first && first->form == DP_PIECE_TEXT && item->kind != DP_KIND_OBJECT)
        return follow_into_text(document, first, step);
    bool is_wrapped =
        first && first->form == DP_PIECE_ELEMENT &&
        element->last->index - first->index + 1 == step->count &&
        (item->kind != DP_KIND_OBJECT || !dp_find_field(item, first->key, false, &ordinal));
    if (is_wrapped)
        return nth_piece(element, first->index + step->index);
    if (first && first->form == DP_PIECE_TEXT && dp_type_is_tuple(item))
        return follow_into_text(document, first, step);
    return step->count == 1 && item->kind == DP_KIND_OBJECT ? element : NULL;
}

dp_piece *dp_piece_follow(dp_document *document, dp_piece *piece, const dp_edit_step *step,
                          const dp_edit_step *before)
{
    if (piece->token == DP_TOKEN_LIST) {
        bool fits = piece->last && (step->field || piece->last->index + 1 == step->count);
        return step->count > 0 && fits ? nth_piece(piece, step->index) : NULL;
    }
    if (piece->token >= DP_TOKEN_STRING)
        return step->count > 0 && piece->form != DP_PIECE_VALUE
                   ? follow_into_text(document, piece, step)
                   : NULL;
    if (!step->key.bytes && piece->form == DP_PIECE_ELEMENT)
        return follow_to_xml_item(document, piece, step, before);
    for (dp_piece *member = piece->first; member; member = member->next)
        if (member->form == DP_PIECE_TEXT ? step->field && step->field->flags & DP_FIELD_XML_TEXT_
                                          : dp_step_has_key(document, step, member->key))
            return member;
    if (piece->form == DP_PIECE_ELEMENT && step->count > 0 && sole_text(piece))
        return follow_into_text(document, sole_text(piece), step);
    return NULL;
}

typedef struct dp_added_key {
    dp_span key;
    struct dp_added_key *next;
} dp_added_key;

bool dp_piece_note_key(dp_document *document, dp_piece *piece, dp_span key)
{
    for (const dp_added_key *added = piece->added_keys; added; added = added->next)
        if (dp_spans_equal(added->key, key))
            return false;
    dp_added_key *added =
        dp_keep_or_fail(document->scratch, sizeof *added, _Alignof(dp_added_key), document->error);
    if (!added) {
        document->status = DP_FULL;
        return false;
    }
    *added = (dp_added_key){key, piece->added_keys};
    piece->added_keys = added;
    return true;
}
