/* Merging into a dictionary copies it, so many patches to one would take quadratic time and room.
 * Instead the entries of each of a definition's arena dictionaries move to an index before each
 * patch. The reader fetches only those that the patch names, and the dictionary is built once. */
#ifndef DP_LIBRARY_DICT_MERGE_H
#define DP_LIBRARY_DICT_MERGE_H

#include "load.h"

/* Open before a draft's ranges, collect before each, and close after the last. */
dp_status dp_dict_merge_open(dp_load *load, const dp_draft *draft);
dp_status dp_dict_merge_collect(dp_load *load);
dp_status dp_dict_merge_close(dp_load *load);

#endif
