#if !__STDC_HOSTED__
#include <stddef.h>

/* A board has no heap. The table only grows, so nothing need be given back. */
static void *take_memory(void *old, size_t size);
#define kmalloc(size) take_memory(NULL, size)
#define krealloc take_memory
#define kfree(memory) ((void)(memory))
#endif

#include <htslib/khash.h>

#include "peer.h"

#define ENTRIES khash_entries
#define LABEL "khash"

#if !__STDC_HOSTED__
/* The table is empty whenever it is resized, so there is nothing to copy. */
static void *take_memory(void *old, size_t size)
{
    static _Alignas(8) char heap[MAX_NAMES * 128];
    static size_t used;
    (void)old;
    used += (size + 7) / 8 * 8;
    if (used > sizeof heap)
        board_exit(1);
    return heap + used - (size + 7) / 8 * 8;
}
#endif

#if !__STDC_HOSTED__ && !defined(__arm__)
/* Only Arm has a C library here. */
int strcmp(const char *left, const char *right)
{
    unsigned char a, b;
    do {
        a = (unsigned char)*left++;
        b = (unsigned char)*right++;
    } while (a == b && a != 0);
    return a - b;
}
#endif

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
