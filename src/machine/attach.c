/* Binding by name, through a manager. */
#include "behaviour.h"

/* A table of holders shows the behaviour's name, which says more than a line of this file would. */
static dp_status attach(const dp_behaviour *behaviour, dp_name name, const dp_type *type,
                        dp_link_ *link)
{
    return dp_attach_name_(behaviour->bound.manager, name, type, link, behaviour->arena.name);
}

static void detach_all(dp_bound_ *bound)
{
    for (size_t at = 0; bound->table && at < bound->table[DP_HEAD_ENTRIES]; at++)
        dp_detach(bound->manager, &bound->entries[at]);
    dp_detach(bound->manager, &bound->machine);
}

dp_status dp_behaviour_link_entries(dp_behaviour *behaviour, dp_error *error)
{
    const dp_bound_ *bound = &behaviour->bound;
    const dp_text *names = dp_entry_names(bound->table, bound->names);
    for (size_t at = 0; at < bound->table[DP_HEAD_ENTRIES]; at++) {
        dp_entry_link_ *link = &bound->entries[at];
        if (link->data)
            continue;
        dp_status status =
            attach(behaviour, dp_name_borrowed(names[at]), DP_TYPE(dp_entry), &link->link_);
        if (status == DP_FULL)
            return DP_FAIL(error, status, "an entry point has too many links");
        /* A dataport of another type may share the name, so that too is only a missing entry. */
        if (status != DP_OK)
            continue;
        status = dp_behaviour_check(behaviour, bound->table, bound->names, at, link->data, error);
        if (status != DP_OK) {
            dp_detach(bound->manager, link);
            return status;
        }
    }
    return DP_OK;
}

dp_status dp_behaviour_attach(dp_behaviour *behaviour, dp_manager *manager, dp_name machine,
                              dp_error *error)
{
    dp_bound_ *bound = &behaviour->bound;
    if (bound->table)
        return DP_FAIL(error, DP_REFERENCED, "the behaviour already has a machine");
    bound->manager = manager;
    bound->detach = detach_all;
    dp_status status = attach(behaviour, machine, DP_TYPE(dp_machine), &bound->machine.link_);
    if (status == DP_OK)
        status = dp_behaviour_lay_out(behaviour, bound->machine.data, error);
    else
        (void)DP_FAIL(error, status, "cannot attach to the machine \"%.*s\": %s",
                      DP_SPAN_ARGS(dp_span_of(machine.text ? machine.text : "")),
                      dp_status_text(status));
    if (status == DP_OK)
        status = dp_behaviour_link_entries(behaviour, error);
    if (status != DP_OK)
        dp_behaviour_forget(behaviour);
    return status;
}
