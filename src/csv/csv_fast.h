/* The usual cells, stored straight from the source as a row is split. Any other is left for the
 * general path, where every rule and message lives. */
#ifndef DP_CSV_CSV_FAST_H
#define DP_CSV_CSV_FAST_H

#include "../serial/frames.h"

#if DP_CONFIG_FAST

/* Splits the rest of the open row, whose object is the innermost frame's. */
dp_status dp_csv_fast_row(dp_reader *reader);

/* Adds rows to the innermost frame's list until one is unusual, and then takes a step. */
dp_status dp_csv_fast_rows(dp_reader *reader);

#endif

#endif
