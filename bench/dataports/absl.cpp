#include <absl/container/flat_hash_map.h>
#include <string_view>

#include "peer.h"

#define ENTRIES absl_entries
#define LABEL "absl"

using view = absl::string_view;
static absl::flat_hash_map<view, record> table;

/* At least as much memory as the manager has. */
static void size_table(size_t count)
{
    table.reserve(count * 2);
}

#include "standard_map.h"
