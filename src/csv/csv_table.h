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

    /* The rest hold while `row` is the table's `rows_taken`. */
    size_t row;
    dp_csv_cell cell;          /* its own, or the first under it */
    struct dp_csv_node *first; /* NULL if it is a cell */
    struct dp_csv_node *next;
    struct dp_csv_node *member; /* the child that was linked, and then read, last */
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

    size_t rows_taken;
    size_t row_start;
    size_t row_end;
    const dp_csv_cell *open_cell;           /* that holds the JSON or the items being read */
    dp_csv_node *open[DP_CONFIG_MAX_DEPTH]; /* by depth, less one */
} dp_csv_table;

/* Finds the header and the separator, and stages the tree. The header has the lexer's name key, or
 * for a list a field of `row_type`. With neither it is the first row of several cells. */
dp_status dp_csv_read_header(dp_lexer *lexer, dp_csv_table *table, const dp_type *row_type);

/* Takes the row at the cursor. *is_wanted is false for an empty row and for a note. */
dp_status dp_csv_take_row(dp_input *input, dp_csv_table *table, bool *is_wanted);

#endif
