#include "workload.h"

#define ENTRIES dataport_entries
#define LABEL "dataport"

/* Each is measured full, which is its worst case. */
static DP_MANAGER(small, 16, 0);
static DP_MANAGER(medium, 196, 0);
static DP_MANAGER(large, MAX_NAMES, 0);
static dp_manager *ports = &small;

typedef DP_LINK(const payload) handle;

dp_manager *dataport_manager(void)
{
    return ports;
}

static void clear(void)
{
    for (dp_dataport each = {0}; dp_manager_next(ports, NULL, NULL, &each);)
        dp_object_deregister_forced(ports, each.object);
    ports = work.count <= 16 ? &small : work.count <= 196 ? &medium : &large;
}

DP_INLINE bool add(const char *name, payload *object)
{
    return dp_register(ports, dp_name_borrowed(name), payload, object) == DP_OK;
}

DP_INLINE bool remove_name(const char *name)
{
    return dp_deregister(ports, dp_name_from(name), payload) == DP_OK;
}

DP_INLINE const payload *find(const char *name)
{
    const payload *found = NULL;
    dp_lookup(ports, dp_name_from(name), payload, &found);
    return found;
}

DP_INLINE bool attach(const char *name, handle *link)
{
    return dp_attach(ports, dp_name_from(name), payload, link) == DP_OK;
}

DP_INLINE void detach(handle *link)
{
    dp_detach(ports, link);
}

#include "loops.h"
