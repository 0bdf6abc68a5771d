/* A linear scan over hashes, as first published for dataports. It hashes the whole name, as it
 * must to tell these names apart, but never compares one. */
#include "peer.h"

#define ENTRIES scan_entries
#define LABEL "linear scan"

static uint32_t hashes[MAX_NAMES];
static record records[MAX_NAMES];
static size_t used;

static uint32_t hash_of(const char *name)
{
    uint32_t hash = 0;
    while (*name != '\0')
        hash = hash * 65599 + (uint8_t)*name++;
    return hash;
}

DP_INLINE record *scan_for(uint32_t hash)
{
    for (const uint32_t *each = hashes, *end = hashes + used; each < end; each++)
        if (*each == hash)
            return &records[each - hashes];
    return NULL;
}

DP_INLINE record *locate(const char *name)
{
    return scan_for(hash_of(name));
}

static void clear(void)
{
    used = 0;
}

static bool add(const char *name, payload *object)
{
    uint32_t hash = hash_of(name);
    if (scan_for(hash))
        return false;
    hashes[used] = hash;
    records[used++] = record_of(object);
    return true;
}

static bool remove_name(const char *name)
{
    record *found = locate(name);
    if (!found || found->links > 0)
        return false;
    hashes[found - records] = hashes[--used];
    *found = records[used];
    return true;
}

#include "loops.h"
