/* What `_append` and `_remove` do to one list or dictionary. Each takes the value that comes next.
 */
#ifndef DP_LIBRARY_LIST_EDITS_H
#define DP_LIBRARY_LIST_EDITS_H

#include "member_walk.h"

dp_status dp_append_items(dp_load *load, dp_slot list);
dp_status dp_remove_items(dp_load *load, const dp_named *named);

#endif
