#include <htslib/khash.h>

#include "peer.h"

#define ENTRIES khash_entries
#define LABEL "khash"

KHASH_MAP_INIT_STR(ports, record) // NOLINT: the findings are inside the peer's macro
static khash_t(ports) table;

DP_INLINE record *locate(const char *name)
{
    khint_t at = kh_get(ports, &table, name);
    return at == kh_end(&table) ? NULL : &kh_value(&table, at);
}

/* Sized in advance and at most half full. */
static void clear(void)
{
    kh_clear(ports, &table);
    kh_resize(ports, &table, (khint_t)work.count * 2);
}

static bool add(const char *name, payload *object)
{
    int is_new;
    khint_t at = kh_put(ports, &table, name, &is_new);
    if (is_new > 0)
        kh_value(&table, at) = record_of(object);
    return is_new > 0;
}

static bool remove_name(const char *name)
{
    khint_t at = kh_get(ports, &table, name);
    if (at == kh_end(&table) || kh_value(&table, at).links > 0)
        return false;
    kh_del(ports, &table, at);
    return true;
}

#include "loops.h"
