#include "peer.h"

#define uthash_fatal(why) board_exit(1)
#include <uthash.h>

#define ENTRIES uthash_entries
#define LABEL "uthash"

typedef struct {
    record value;
    UT_hash_handle hh;
} node;

/* Nodes are static, so that the peer is not charged for malloc. */
static node nodes[MAX_NAMES];
static node *table;

DP_INLINE record *locate(const char *name)
{
    node *found;
    HASH_FIND_STR(table, name, found);
    return found ? &found->value : NULL;
}

static void clear(void)
{
    HASH_CLEAR(hh, table);
}

static bool add(const char *name, payload *object)
{
    if (locate(name))
        return false;
    node *added = &nodes[object->id];
    added->value = record_of(object);
    HASH_ADD_KEYPTR(hh, table, name, strlen(name), added);
    return true;
}

static bool remove_name(const char *name)
{
    node *found = (node *)locate(name);
    if (!found || found->value.links > 0)
        return false;
    HASH_DEL(table, found);
    return true;
}

#include "loops.h"
