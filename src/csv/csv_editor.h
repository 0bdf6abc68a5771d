/* Editing CSV in place. */
#ifndef DP_CSV_CSV_EDITOR_H
#define DP_CSV_CSV_EDITOR_H

#include "../serial/edit.h"

extern const dp_editor dp_csv_editor;

#endif
