/* A table behind the token interface: a list of rows, each an object. A header that is a path gives
 * objects inside that, and a cell gives a scalar, JSON, or a list of the items that it is split
 * into, as suits the lexer's `wanted` type.
 *
 * Among a row's members the cursor rests at the start of the current one's first cell, and that is
 * how a position finds its member again. */
#ifndef DP_CSV_CSV_LEXER_H
#define DP_CSV_CSV_LEXER_H

#include "../json/json_lexer.h"
#include "../property/scalar.h"
#include "../type/shapes.h"
#include "csv_table.h"

/* dp_lexer.is_object, where 0 and 1 are JSON's. The states are JSON's too. */
enum {
    DP_CSV_ROWS = 2,
    DP_CSV_KEYS,    /* a row, or the columns under one step of a path */
    DP_CSV_INDEXES, /* the columns of one list */
    DP_CSV_ITEMS    /* of a cell, between bars */
};

extern const dp_syntax dp_csv_syntax;

/* A `wanted` type for text that is trimmed, and is never JSON. */
extern const dp_type dp_csv_name;

DP_INLINE unsigned dp_csv_level(const dp_lexer *lexer)
{
    return lexer->is_object[lexer->depth - 1];
}

/* The member after the current one of what is open, which is DP_CSV_KEYS or DP_CSV_INDEXES. */
dp_csv_node *dp_csv_next_member(const dp_lexer *lexer);

/* Makes that member the current one. */
DP_INLINE void dp_csv_settle(dp_lexer *lexer, dp_csv_node *member, unsigned state)
{
    member->parent->member = member;
    dp_input_seek(&lexer->input, member->cell.start);
    dp_input_blame(&lexer->input, member->cell.start);
    lexer->state = (uint8_t)state;
}

/* What a cell spells when it gives a value of this type. */
DP_INLINE const dp_type *dp_csv_cell_type(const dp_type *type)
{
    return dp_shown_type(type->kind == DP_KIND_OPTIONAL ? type->item : type);
}

/* Whether the point in a number could be a mark between thousands, as in 1.000. */
bool dp_csv_is_ambiguous(dp_span number);

#endif
