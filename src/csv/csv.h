/* Spreadsheets saved as CSV or TSV. */
#ifndef DP_CSV_CSV_H
#define DP_CSV_CSV_H

#include "../serial/format.h"

extern const dp_read_format dp_csv_reading;

/* The list of a struct that has no other field, or NULL. A table can be read into such a struct. */
const dp_field_ *dp_csv_only_list(const dp_type *type);

#endif
