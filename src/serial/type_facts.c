#include "type_facts.h"

#include "../core/scan.h"
#include "../property/fields.h"

#if DP_CONFIG_FAST

/* Whether a key has a quote, a backslash, or what is not printable ASCII. */
static bool needs_escape(const dp_field_ *field)
{
    const char *end = field->key + field->key_length;
    return dp_scan_plain(field->key, end, '"', '\\', '"') != end;
}

static void learn_facts(dp_type_facts *facts, const dp_type *type)
{
    size_t count = dp_count_fields(type);
    *facts = (dp_type_facts){
        .type = type, .field_count = (uint32_t)count, .has_odd_keys = dp_has_hidden_field(type)};
    for (; type && type->kind == DP_KIND_OBJECT; type = type->parent) {
        facts->first_field = type->as.object.fields;
        for (const dp_field_ *field = facts->first_field; field->key; field++) {
            facts->has_required |=
                (field->flags & (DP_FIELD_REQUIRED_ | DP_FIELD_CROSS_CHECK_)) != 0;
            facts->has_odd_keys |= field->type && needs_escape(field);
        }
    }
}

dp_type_facts *dp_find_facts(dp_facts_cache *cache, const dp_type *type)
{
    size_t home = dp_facts_home(type);
    dp_type_facts *facts = NULL;
    /* With none free, the search ends back at home, and takes that. */
    for (size_t step = 0; step <= DP_FACTS_KEPT; step++) {
        facts = &cache->facts[(home + step) % DP_FACTS_KEPT];
        if (facts->type == type)
            return facts;
        if (!facts->type)
            break;
    }
    learn_facts(facts, type);
    return facts;
}

void dp_start_slowly(dp_facts_cache *cache, dp_type_facts *facts, char *data)
{
    size_t size = facts->type->size;
    dp_apply_defaults(facts->type, data);
    if (facts->knows_start)
        return;
    facts->knows_start = true;
    facts->starts_as_zeros = data[0] == 0 && dp_memcmp(data, data + 1, size - 1) == 0;
    if (facts->starts_as_zeros || size > DP_PROTOTYPE_BYTES - cache->prototypes_used)
        return;
    facts->prototype = dp_memcpy(cache->prototypes + cache->prototypes_used, data, size);
    /* Aligned copies go by words. */
    cache->prototypes_used += (size + sizeof(void *) - 1) & (0 - sizeof(void *));
}

#endif
