#include <boost/unordered/unordered_flat_map.hpp>
#include <string_view>

#include "peer.h"

#define ENTRIES boost_entries
#define LABEL "boost"

using view = std::string_view;
static boost::unordered_flat_map<view, record> table;

/* At least as much memory as the manager has. */
static void size_table(size_t count)
{
    table.reserve(count * 2);
}

#include "standard_map.h"
