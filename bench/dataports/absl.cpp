#include <absl/container/flat_hash_map.h>

#include "peer.h"

#define ENTRIES absl_entries
#define LABEL "absl"

/* Keys are borrowed views, and the table is sized in advance. */
static absl::flat_hash_map<absl::string_view, record> table;

DP_INLINE record *locate(const char *name)
{
    auto found = table.find(absl::string_view(name));
    return found == table.end() ? nullptr : &found->second;
}

static void clear()
{
    table.clear();
    table.reserve(work.count * 2);
}

static bool add(const char *name, payload *object)
{
    return table.try_emplace(absl::string_view(name), record_of(object)).second;
}

static bool remove_name(const char *name)
{
    auto found = table.find(absl::string_view(name));
    if (found == table.end() || found->second.links > 0)
        return false;
    table.erase(found);
    return true;
}

#include "loops.h"
