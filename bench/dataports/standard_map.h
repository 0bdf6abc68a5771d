/* For a `table` with the standard library's interface, whose keys are borrowed `view`s. */

DP_INLINE record *locate(const char *name)
{
    auto found = table.find(view(name));
    return found == table.end() ? nullptr : &found->second;
}

static void clear()
{
    table.clear();
    size_table(work.count);
}

static bool add(const char *name, payload *object)
{
    return table.try_emplace(view(name), record_of(object)).second;
}

static bool remove_name(const char *name)
{
    auto found = table.find(view(name));
    if (found == table.end() || found->second.links > 0)
        return false;
    table.erase(found);
    return true;
}

#include "loops.h"
