#include <ankerl/unordered_dense.h>
#include <string_view>

#include "peer.h"

#define ENTRIES dense_entries
#define LABEL "unordered_dense"

using view = std::string_view;
static ankerl::unordered_dense::map<view, record> table;

/* At least as much memory as the manager has. */
static void size_table(size_t count)
{
    table.max_load_factor(0.125f);
    table.reserve(count);
}

#include "standard_map.h"
