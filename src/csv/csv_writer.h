/* Writing definitions, or the items of a list, as one table. */
#ifndef DP_CSV_CSV_WRITER_H
#define DP_CSV_CSV_WRITER_H

#include <dataport/reader.h>
#include <dataport/writer.h>

#include "../core/text.h"

typedef struct dp_csv_row {
    const char *name; /* NULL in a list */
    const dp_type *type;
    const void *data;
} dp_csv_row;

typedef struct dp_csv_sheet {
    const dp_csv_row *rows;
    size_t row_count;
    const dp_type *list;      /* that the rows are the items of, or NULL for a pack */
    dp_write_options writing; /* these two give references their names and find them again */
    dp_read_options reading;
} dp_csv_sheet;

/* Keeps the table in `scratch`. It is read back, and a cell that would differ is a failure. */
dp_status dp_csv_write(const dp_csv_sheet *sheet, dp_arena *scratch, dp_span *text,
                       dp_error *error);

/* Keeps the text of a cell that gives the value, before any quoting. */
dp_status dp_csv_spell(const dp_type *type, const void *data, const dp_write_options *options,
                       dp_arena *scratch, dp_span *text, dp_error *error);

/* Adds a key, or with none an index, to the header that was kept last. */
dp_status dp_csv_add_step(dp_span key, size_t index, dp_arena *scratch, dp_span *header,
                          dp_error *error);

/* Adds a cell to the text that was kept last, in quotes if `quotes` or if it needs them. */
dp_status dp_csv_put_cell(dp_span text, char separator, bool quotes, dp_arena *scratch,
                          dp_error *error);

#endif
