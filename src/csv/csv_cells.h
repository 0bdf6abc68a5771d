/* The cells of a table as RFC 4180 has them, with any separator and any line end. */
#ifndef DP_CSV_CSV_CELLS_H
#define DP_CSV_CSV_CELLS_H

#include "../core/input.h"

/* Where a cell's text lies, inside its quotes if it has them. */
typedef struct dp_csv_cell {
    size_t start;
    size_t end;
    bool is_quoted;
    bool is_blank; /* it has nothing but white space */
    bool is_plain; /* printable ASCII with no quote, and the input is not buffered */
    bool ends_row;
} dp_csv_cell;

/* Takes the cell at the cursor, and the separator or line end after it. */
dp_status dp_csv_take_cell(dp_input *input, char separator, dp_csv_cell *cell);

/* Decodes a cell, or a part of one, into `input.text`. */
dp_status dp_csv_take_text(dp_input *input, const dp_csv_cell *cell);

/* Takes white space up to `end`. The result is the unit after it, or DP_INPUT_END at `end`. */
int dp_csv_skip_blanks(dp_input *input, size_t end);

/* Whether a spreadsheet would run the text, less any apostrophes at its start, as a formula. */
bool dp_csv_looks_like_formula(dp_span text);

/* Less the apostrophe that keeps a spreadsheet from running it. */
DP_INLINE dp_span dp_csv_unguarded(dp_span text)
{
    size_t guard = text.length > 0 && text.bytes[0] == '\'' && dp_csv_looks_like_formula(text);
    return (dp_span){text.bytes + guard, text.length - guard};
}

#endif
