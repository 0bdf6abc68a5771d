/* Changing some values in a text file and no other byte of it, for the tool's `apply`.
 *
 * A file is first outlined as a tree of pieces, each of which knows where it lies. A format's
 * editor then turns each change into splices, which are made all at once. Offsets count units, as
 * an input's do, and new text is UTF-8 until it is spliced in.
 *
 * Some changes need the file prepared, as when an object that is to hold a key is itself missing.
 * The caller then makes only the preparations, outlines the result, and asks again. */
#ifndef DP_SERIAL_EDIT_H
#define DP_SERIAL_EDIT_H

#include "../property/fields.h"
#include "writer.h"

typedef enum dp_piece_form {
    DP_PIECE_VALUE, /* as JSON has them */
    DP_PIECE_ELEMENT,
    DP_PIECE_ATTRIBUTE,
    DP_PIECE_TEXT,
    DP_PIECE_CELL,
    DP_PIECE_COLUMNS, /* a row, or the cells under one step of a path */
    DP_PIECE_WORD     /* of an attribute, a text, a cell or another word */
} dp_piece_form;

typedef struct dp_piece {
    struct dp_piece *parent;
    struct dp_piece *first;
    struct dp_piece *last;
    struct dp_piece *previous;
    struct dp_piece *next;
    struct dp_piece *cursor; /* the item that was asked for last */
    size_t index;            /* among its parent's children */
    dp_span key;             /* `bytes` is NULL for an item */
    dp_span text;            /* a scalar's, decoded; an element's name */
    size_t start;            /* of its key, or else of its value */
    size_t value;
    size_t close; /* its closing mark or end tag */
    size_t end;
    uint8_t token; /* that its value starts with */
    uint8_t form;
    bool is_inner; /* it is part of a text or a cell, where only a number can take its place */
    /* What the changes so far have done to it. */
    bool has_lost;
    bool is_spent; /* no other change to its members can be made with those */
    size_t added;
    struct dp_added_key *added_keys;
} dp_piece;

/* One step of the way to a value. */
typedef struct dp_edit_step {
    dp_span key;          /* `bytes` is NULL for an item that has no name */
    const dp_type *owner; /* what the step leads into; NULL for a reserved key */
    const dp_field_ *field;
    size_t index; /* these two are for an item, and a field of a tuple */
    size_t count;
} dp_edit_step;

/* A value to write, and the way to it from a piece. The last step is always the value's own. */
typedef struct dp_new_value {
    const dp_edit_step *steps;
    size_t step_count;
    const dp_type *type;
    const void *data;
} dp_new_value;

typedef struct dp_document {
    dp_source source;
    const struct dp_editor *editor; /* NULL if the file cannot be edited */
    dp_piece *root;
    void *own; /* the editor's */
    uint8_t encoding;
    uint8_t first; /* the units of its byte order mark */
    bool strict;
    dp_write_options writing;
    dp_arena *scratch;
    dp_error *error;
    dp_status status; /* the first failure, after which nothing is put */
    const char *text; /* of the splice that is being put together */
    struct dp_splice *last_splice;
} dp_document;

typedef struct dp_editor {
    /* Sets the root, from a lexer that has been started. */
    dp_status (*outline)(dp_document *document, dp_lexer *lexer);
    /* If it cannot, the piece is removed and the value then added. */
    bool (*can_replace)(dp_document *document, const dp_piece *piece, const dp_new_value *change);
    void (*replace)(dp_document *document, dp_piece *piece, const dp_new_value *change);
    /* If it cannot, `add` only prepares. */
    bool (*can_add)(dp_document *document, const dp_piece *holder, const dp_new_value *change);
    void (*add)(dp_document *document, dp_piece *holder, const dp_new_value *change);
    /* These two are preparations. The new definition has only its name, whose step has its type. */
    void (*remove)(dp_document *document, dp_piece *piece);
    void (*add_definition)(dp_document *document, const dp_new_value *name);
} dp_editor;

/* Outlining ----------------------------------------------------------------------------------- */

/* A new last child, with the lexer's key if it has just found one. NULL if there is no room. */
dp_piece *dp_outline_member(dp_document *document, dp_lexer *lexer, dp_piece *parent);

/* Outlines the value that comes next as this piece. */
dp_status dp_outline_value(dp_document *document, dp_lexer *lexer, dp_piece *piece);

dp_status dp_outline_document(dp_document *document, dp_lexer *lexer);

/* Keeps a copy. */
dp_status dp_outline_text(dp_document *document, dp_span text, dp_span *kept);

bool dp_step_has_key(const dp_document *document, const dp_edit_step *step, dp_span key);

/* The piece that the step leads to, or NULL. `before` is the step that led to `piece`. */
dp_piece *dp_piece_follow(dp_document *document, dp_piece *piece, const dp_edit_step *step,
                          const dp_edit_step *before);

/* Whether the piece is the first to be given this key by the changes so far. */
bool dp_piece_note_key(dp_document *document, dp_piece *piece, dp_span key);

/* The text as it is ---------------------------------------------------------------------------- */

/* 0x80 or more for what is not ASCII, and 0 past the end. */
unsigned dp_edit_unit(const dp_document *document, size_t offset);

bool dp_edit_has(const dp_document *document, size_t offset, const char *word);

/* These pass spaces and tabs, and line ends too if asked. */
size_t dp_edit_pass_spaces(const dp_document *document, size_t offset, bool passes_lines);
size_t dp_edit_back_spaces(const dp_document *document, size_t offset, bool passes_lines);

bool dp_edit_ends_line(const dp_document *document, size_t offset);
bool dp_edit_starts_line(const dp_document *document, size_t offset); /* but for indentation */

/* Splices -------------------------------------------------------------------------------------- */

/* Keeps a value's text. Call it before putting anything for the next splice. */
dp_span dp_edit_spell(dp_document *document, const dp_write_format *format, const dp_type *type,
                      const void *data);

/* These add to the text of the next splice. */
void dp_edit_put(dp_document *document, const char *text);
void dp_edit_put_span(dp_document *document, dp_span text);
void dp_edit_put_own(dp_document *document, size_t start, size_t end); /* which is ASCII */
void dp_edit_put_line_end(dp_document *document);                      /* as the file has them */
void dp_edit_put_line_like(dp_document *document, size_t offset);      /* and its indentation */

/* Puts that text in place of the units from `start` to `end`. */
void dp_edit_splice(dp_document *document, size_t start, size_t end);

/* Removes the units, with their line if it has nothing else, or else with the spaces before. */
void dp_edit_cut(dp_document *document, size_t start, size_t end);

/* Stages the text with the splices made, as the new source. The outline is then stale. */
dp_status dp_edit_finish(dp_document *document);

#endif
