/* Following a reloaded machine. All that can fail is tried before anything is changed. */
#include "behaviour.h"

static dp_status check_room(const dp_behaviour *behaviour, const dp_machine *machine,
                            dp_error *error)
{
    dp_arena trial = behaviour->arena;
    trial.kept = 0;
    if (dp_arena_keep(&trial, dp_machine_copy_size(machine), _Alignof(dp_text)) &&
        dp_arena_keep(&trial, dp_behaviour_own_size(behaviour, machine->table_),
                      _Alignof(dp_entry_link_)))
        return DP_OK;
    return dp_arena_fail(&behaviour->arena, error);
}

static dp_status check_entries(const dp_behaviour *behaviour, const uint16_t *table,
                               const dp_text *names, dp_error *error)
{
    for (size_t at = 0; at < table[DP_HEAD_ENTRIES]; at++) {
        const dp_entry *entry = NULL;
        dp_name name = dp_name_borrowed(dp_entry_names(table, names)[at]);
        if (dp_lookup(behaviour->bound.manager, name, dp_entry, &entry) == DP_OK)
            DP_TRY(dp_behaviour_check(behaviour, table, names, at, entry, error));
    }
    return DP_OK;
}

static size_t move_instances(const dp_behaviour *behaviour, const dp_machine *machine)
{
    size_t restarted = 0;
    for (dp_instance_ *each = behaviour->bound.instances; each; each = each->next) {
        if (each->state == 0)
            continue;
        const char *name = dp_machine_state_(each);
        size_t state = dp_names_find(machine->names_, machine->table_[DP_HEAD_STATES], name);
        if (state == 0 && behaviour->trace)
            behaviour->trace(behaviour->trace_context, each->object, DP_TRACE_RESTARTED, name);
        restarted += state == 0;
        each->state = (uint16_t)state;
    }
    return restarted;
}

static dp_status take_new_machine(dp_behaviour *behaviour, size_t *restarted, dp_error *error)
{
    dp_bound_ *bound = &behaviour->bound;
    const dp_machine *machine = bound->machine.data;
    DP_TRY(check_room(behaviour, machine, error));
    DP_TRY(check_entries(behaviour, machine->table_, machine->names_, error));
    *restarted = move_instances(behaviour, machine);
    for (size_t at = 0; at < bound->table[DP_HEAD_ENTRIES]; at++)
        dp_detach(bound->manager, &bound->entries[at]);
    behaviour->arena.kept = 0;
    bound->is_outdated = false;
    return dp_behaviour_lay_out(behaviour, machine, error);
}

dp_status dp_behaviour_refresh(dp_behaviour *behaviour, size_t *restarted, dp_error *error)
{
    size_t unwanted = 0;
    restarted = restarted ? restarted : &unwanted;
    *restarted = 0;
    dp_bound_ *bound = &behaviour->bound;
    if (!bound->manager)
        return DP_FAIL(error, DP_NOT_ATTACHED, "the behaviour is not attached to a manager");
    for (const dp_instance_ *each = bound->instances; each; each = each->next)
        if (each->is_running)
            return DP_FAIL(error, DP_REFERENCED, "an instance is running");
    /* An entry point that was removed by force must not be called, whatever else fails. */
    for (size_t at = 0; at < bound->table[DP_HEAD_ENTRIES]; at++)
        if (dp_link_poll(bound->manager, &bound->entries[at]) == DP_STALE)
            dp_detach(bound->manager, &bound->entries[at]);
    if (dp_link_poll(bound->manager, &bound->machine) != DP_OK)
        return DP_FAIL(error, DP_STALE, "the machine is gone");

    /* Only a loaded machine has both. Constant and baked ones cannot have changed. */
    const dp_machine *machine = bound->machine.data;
    if (dp_link_changed(bound->manager, &bound->machine) && machine->table_ && machine->prepare_)
        bound->is_outdated = true;
    if (bound->is_outdated)
        DP_TRY(take_new_machine(behaviour, restarted, error));
    else
        DP_TRY(check_entries(behaviour, bound->table, bound->names, error));
    return dp_behaviour_link_entries(behaviour, error);
}
