/* A table's header as a tree of keys, and one row at a time hung on that tree.
 *
 * The headers `mass`, `pos.x` and `pos.y` make a root with the children `mass` and `pos`, which has
 * `x` and `y`. Taking a row links the nodes that it has a value for, so the row can then be walked
 * as nested objects, in whatever order the columns stand. */
#ifndef DP_CSV_CSV_TABLE_H
#define DP_CSV_CSV_TABLE_H

#include <dataport/type.h>

#include "../core/index.h"
#include "../serial/token.h"
#include "csv_cells.h"

typedef struct dp_csv_node {
    dp_index_node among_siblings;
    dp_index_node *children;
    struct dp_csv_node *parent;
    dp_span key;      /* it has a NUL after it */
    uint16_t item;    /* one more than the index of a step such as [0], or else 0 */
    bool has_column;  /* a header ends here */
    uint16_t ordinal; /* these three remember what the key means in the last type that had it */
    const dp_type *owner;
    const dp_field_ *field;
#if DP_CONFIG_FAST
    const dp_type *row_type; /* in which a column's value can go straight to `target`, if any */
    const dp_type *target;
    size_t target_offset;
#endif

    /* The rest hold while `row` is the table's `rows_taken`. */
    size_t row;
    dp_csv_cell cell;          /* its own, or the first under it */
    struct dp_csv_node *first; /* NULL if it is a cell */
    struct dp_csv_node *next;
    struct dp_csv_node *last;
    struct dp_csv_node *member; /* the child that is being read */
} dp_csv_node;

typedef struct dp_csv_table {
    struct dp_csv_table *other; /* a ring of the tables in one load */
    const dp_source *source;
    char separator;
    size_t header_start;
    size_t header_end;
    size_t column_count;
    dp_csv_node **columns; /* NULL under no header, and the root for a note */
    dp_csv_node *name;     /* the column that names a pack's rows */
    dp_csv_node root;

    size_t lead; /* a pack's columns up to its name, and any later reserved key */

    /* A row is split only as far as is needed, so that a fast path may have the rest. */
    size_t rows_taken;
    size_t row_start;
    size_t row_end; /* of the cells so far */
    size_t cells_taken;
    size_t cells_filled;
    size_t stray_column; /* of the first value that has no place, or SIZE_MAX */
    dp_csv_cell stray;
    bool is_split;
    bool has_gaps; /* a fast path has stored some cells, and not linked them */
    bool rows_need_frames;
    const dp_type *list_type; /* that the flag before is for */

    const dp_csv_cell *open_cell;           /* that holds the JSON or the items being read */
    dp_csv_node *open[DP_CONFIG_MAX_DEPTH]; /* by depth, less one */
} dp_csv_table;

/* Finds the header and the separator, and stages the tree. The header has the lexer's name key, or
 * for a list a field of `row_type`. With neither it is the first row of several cells. */
dp_status dp_csv_read_header(dp_lexer *lexer, dp_csv_table *table, const dp_type *row_type);

DP_INLINE void dp_csv_start_row(dp_csv_table *table, size_t offset)
{
    table->root.row = ++table->rows_taken;
    table->root.first = NULL;
    table->row_start = table->row_end = offset;
    table->cells_taken = table->cells_filled = 0;
    table->stray_column = SIZE_MAX;
    table->is_split = table->has_gaps = false;
}

/* Starts the row at the cursor, and splits it as far as its lead and its first value. *is_wanted
 * is false for an empty row and for a note, and the cursor is then after it. */
dp_status dp_csv_take_row(dp_input *input, dp_csv_table *table, bool *is_wanted);

/* Links the row's next cell, and moves the cursor. */
dp_status dp_csv_split_cell(dp_input *input, dp_csv_table *table);

/* Links all the rest, and keeps the cursor. */
dp_status dp_csv_split_row(dp_input *input, dp_csv_table *table);

/* Records why the row's stray value has no place. */
dp_status dp_csv_fail_stray(dp_input *input, const dp_csv_table *table);

#endif
