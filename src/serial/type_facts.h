/* What takes a walk over an object type's fields to find out, kept for the length of a read. It
 * lies in the reader and not in scratch, so the fast build needs no more of that than the small. */
#ifndef DP_SERIAL_TYPE_FACTS_H
#define DP_SERIAL_TYPE_FACTS_H

#include "../core/scan.h"
#include "../type/defaults.h"

#if DP_CONFIG_FAST

#define DP_FACTS_KEPT 16
#define DP_PROTOTYPE_BYTES 512

typedef struct dp_type_facts {
    const dp_type *type;
    const dp_field_ *first_field;
    const char *prototype; /* a value with its defaults, or NULL */
    uint32_t field_count;
    bool has_required; /* or a check across its fields */
    bool has_odd_keys; /* that only the general path can match */
    bool knows_start;
    bool starts_as_zeros;
    uint8_t own; /* the format's; it starts as 0 */
} dp_type_facts;

#if DP_VECTORS
/* The text that last led up to a field's value: white space, the key and its marks. A file has the
 * same each time, and two comparisons of vectors then stand for all the scanning. */
#define DP_LEADS_KEPT 64
typedef struct dp_lead {
    char text[2 * DP_STRIDE];
    const char *key;
    uint32_t length;
    uint32_t unused; /* a bit for each byte of `text` past `length` */
} dp_lead;
#endif

/* It starts as zeros. */
typedef struct dp_facts_cache {
    dp_type_facts facts[DP_FACTS_KEPT];
    size_t prototypes_used;
    char prototypes[DP_PROTOTYPE_BYTES];
#if DP_VECTORS
    dp_lead leads[DP_LEADS_KEPT];
#endif
} dp_facts_cache;

DP_INLINE size_t dp_facts_home(const dp_type *type)
{
    return (uintptr_t)type / (8 * sizeof(void *)) % DP_FACTS_KEPT;
}

dp_type_facts *dp_find_facts(dp_facts_cache *cache, const dp_type *type);

/* They last until the next call. */
DP_INLINE dp_type_facts *dp_facts_of(dp_facts_cache *cache, const dp_type *type)
{
    dp_type_facts *facts = &cache->facts[dp_facts_home(type)];
    return DP_LIKELY(facts->type == type) ? facts : dp_find_facts(cache, type);
}

void dp_start_slowly(dp_facts_cache *cache, dp_type_facts *facts, char *data);

/* dp_apply_defaults for an object, which walks its fields only the first time. */
DP_INLINE void dp_start_object(dp_facts_cache *cache, const dp_type *type, char *data)
{
    dp_type_facts *facts = dp_facts_of(cache, type);
    if (facts->starts_as_zeros)
        dp_memset(data, 0, type->size);
    else if (facts->prototype)
        dp_memcpy(data, facts->prototype, type->size);
    else
        dp_start_slowly(cache, facts, data);
}

#endif

#endif
