/* What makes a map into a manager: a type check and a count. A peer defines `record *locate(name)`
 * after including this. Peers do less than Dataport: no stale links, no index by object, no lock.
 */
#include "workload.h"

typedef struct {
    const dp_type *type;
    const payload *object;
    uint32_t links;
} record;

typedef struct {
    const payload *data;
    record *target;
} handle;

DP_INLINE record *locate(const char *name);

DP_INLINE record record_of(const payload *object)
{
    record made = {DP_TYPE(payload), object, 0};
    return made;
}

DP_INLINE const payload *find(const char *name)
{
    const record *found = locate(name);
    return found && found->type == DP_TYPE(payload) ? found->object : NULL;
}

DP_INLINE void detach(handle *link)
{
    if (link->data)
        link->target->links--;
    link->data = NULL;
}

DP_INLINE bool attach(const char *name, handle *link)
{
    record *found = locate(name);
    if (!found || found->type != DP_TYPE(payload))
        return false;
    detach(link);
    found->links++;
    link->data = found->object;
    link->target = found;
    return true;
}
