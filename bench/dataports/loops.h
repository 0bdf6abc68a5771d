/* The measured loops, compiled into each implementation so that none pays for an indirect call.
 * It defines ENTRIES, LABEL, a `handle` type with `data`, and these, before including this:
 *
 *     clear()               an empty table with room for work.count
 *     add(name, object)     remove_name(name)     find(name)
 *     attach(name, handle)  detach(handle)
 */
static handle handles[DETACHES];

static void start_empty(void)
{
    for (size_t at = 0; at < DETACHES; at++)
        if (handles[at].data)
            detach(&handles[at]);
    clear();
}

static uint32_t register_all(void)
{
    uint32_t added = 0;
    for (size_t at = 0; at < work.count; at++)
        added += add(work.names[at], &work.objects[at]);
    return added;
}

static void start_full(void)
{
    start_empty();
    register_all();
}

static void start_attached(void)
{
    start_full();
    for (size_t at = 0; at < DETACHES; at++)
        attach(work.copies[work.order[at]], &handles[at]);
}

/* Each link is new. It is never detached, since `clear` forgets the counts. */
static uint32_t attach_hits(void)
{
    uint32_t sum = 0;
    for (const uint16_t *next = work.order; next < work.order + QUERIES; next++) {
        handle link;
        link.data = NULL;
        if (attach(work.copies[*next], &link))
            sum += link.data->id;
    }
    return sum;
}

/* One live link goes from name to name, so each hit also releases the one before. */
static uint32_t switch_hits(void)
{
    uint32_t sum = 0;
    for (size_t at = 0; at < QUERIES; at++)
        if (attach(work.copies[work.order[at]], handles))
            sum += handles->data->id;
    return sum;
}

static uint32_t attach_misses(void)
{
    uint32_t found = 0;
    for (size_t at = 0; at < QUERIES; at++)
        found += attach(work.absent[work.order[at]], handles);
    return found;
}

static uint32_t look_up(void)
{
    uint32_t sum = 0;
    for (size_t at = 0; at < QUERIES; at++)
        sum += find(work.copies[work.order[at]])->id;
    return sum;
}

static uint32_t detach_all(void)
{
    for (handle *each = handles; each < handles + DETACHES; each++)
        detach(each);
    return handles->data == NULL;
}

static uint32_t deregister_all(void)
{
    uint32_t removed = 0;
    for (size_t at = 0; at < work.count; at++)
        removed += remove_name(work.copies[at]);
    return removed;
}

const bench_entry ENTRIES[OPERATIONS] = {
    {LABEL, start_empty, register_all},  {LABEL, start_full, attach_hits},
    {LABEL, start_full, switch_hits},    {LABEL, start_full, attach_misses},
    {LABEL, start_full, look_up},        {LABEL, start_attached, detach_all},
    {LABEL, start_full, deregister_all},
};
