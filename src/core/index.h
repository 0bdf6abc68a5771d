/* Finding repeated names among things in scratch: a tree that branches on the bits of a hash.
 * It never has to grow or move, so its nodes can be staged one by one with what they stand for.
 *
 *     dp_index_search search = dp_index_search_for(&root, name);
 *     while ((node = dp_index_next(&search)) != NULL) compare the whole name;
 *     dp_index_add(&search, new_node);
 */
#ifndef DP_CORE_INDEX_H
#define DP_CORE_INDEX_H

#include "text.h"

typedef struct dp_index_node {
    struct dp_index_node *children[2];
    uint32_t hash;
    bool is_marked; /* the owner's */
} dp_index_node;

typedef struct dp_index_search {
    dp_index_node **link;
    uint32_t hash;
    uint32_t way;
} dp_index_search;

/* A name in parts is hashed by adding each to DP_INDEX_HASH_START, and then ending. */
#define DP_INDEX_HASH_START 0x811c9dc5u

DP_INLINE uint32_t dp_index_hash_add(uint32_t hash, dp_span part)
{
    for (size_t at = 0; at < part.length; at++)
        hash = (hash ^ (uint8_t)part.bytes[at]) * 0x01000193u;
    return hash;
}

DP_INLINE uint32_t dp_index_hash_end(uint32_t hash)
{
    return hash ^ hash >> 15;
}

DP_INLINE uint32_t dp_index_hash(dp_span name)
{
    return dp_index_hash_end(dp_index_hash_add(DP_INDEX_HASH_START, name));
}

DP_INLINE dp_index_search dp_index_search_for(dp_index_node **root, dp_span name)
{
    uint32_t hash = dp_index_hash(name);
    return (dp_index_search){root, hash, hash};
}

/* The next node with the same hash, or NULL. */
DP_INLINE dp_index_node *dp_index_next(dp_index_search *search)
{
    dp_index_node *node;
    while ((node = *search->link) != NULL) {
        search->link = &node->children[search->way & 1];
        search->way >>= 1;
        if (node->hash == search->hash)
            break;
    }
    return node;
}

/* After dp_index_next has given NULL. */
DP_INLINE void dp_index_add(const dp_index_search *search, dp_index_node *node)
{
    node->children[0] = node->children[1] = NULL;
    node->hash = search->hash;
    node->is_marked = false;
    *search->link = node;
}

#endif
