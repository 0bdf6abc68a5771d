/* Joining a machine to a game's events and entry points. Nothing here needs a manager. */
#include "behaviour.h"

size_t dp_names_find(const dp_text *names, size_t count, const char *name)
{
    for (; name && count > 0; count--) {
        const char *other = names[count - 1];
        for (size_t at = 0; name[at] == other[at]; at++)
            if (!name[at])
                return count;
    }
    return 0;
}

dp_status dp_behaviour_lay_out(dp_behaviour *behaviour, const dp_machine *machine, dp_error *error)
{
    dp_machine compiled = *machine;
    if (compiled.prepare_)
        DP_TRY(compiled.prepare_(&compiled, &behaviour->arena, error));
    const uint16_t *table = compiled.table_;
    if (!table)
        return DP_FAIL(error, DP_MISSING, "make machines with DP_MACHINE or DP_MACHINES");
    dp_bound_ *bound = &behaviour->bound;
    size_t size = dp_behaviour_own_size(behaviour, table);
    void *own = dp_arena_keep(&behaviour->arena, size, _Alignof(dp_entry_link_));
    if (!own)
        return dp_arena_fail(&behaviour->arena, error);
    bound->entries = dp_memset(own, 0, size);
    bound->columns = (void *)(bound->entries + table[DP_HEAD_ENTRIES]);
    bound->names = compiled.names_;
    dp_find_rows(bound, table);
    for (size_t event = 0; event < behaviour->event_count; event++)
        bound->columns[event] = (uint16_t)dp_names_find(
            dp_event_names(table, bound->names), table[DP_HEAD_EVENTS], behaviour->events[event]);
    return DP_OK;
}

dp_status dp_behaviour_check(const dp_behaviour *behaviour, const uint16_t *table,
                             const dp_text *names, size_t index, const dp_entry *entry,
                             dp_error *error)
{
    const dp_function_ *function = entry->function_;
    const char *fault = NULL;
    if (!function)
        fault = "has no function";
    else if (index < table[DP_HEAD_GUARDS] && !function->is_guard)
        fault = "is not a guard";
    else if (!entry->object_ && !dp_type_is_a(behaviour->object, function->object))
        fault = "is for another type of object";
    else if (function->packet != DP_TYPE(void) &&
             !dp_type_is_a(behaviour->packet, function->packet))
        fault = "takes another type of packet";
    if (!fault)
        return DP_OK;
    return DP_FAIL(error, DP_WRONG_TYPE, "the entry point \"%.*s\" %s",
                   DP_SPAN_ARGS(dp_span_of(dp_entry_names(table, names)[index])), fault);
}

static dp_status bind_entries(dp_behaviour *behaviour, const dp_binding *bindings, size_t count,
                              dp_error *error)
{
    const dp_bound_ *bound = &behaviour->bound;
    const dp_text *wanted = dp_entry_names(bound->table, bound->names);
    for (size_t at = 0; at < count; at++) {
        size_t number = dp_names_find(wanted, bound->table[DP_HEAD_ENTRIES], bindings[at].name);
        if (number == 0)
            continue;
        if (bound->entries[number - 1].data)
            return DP_FAIL(error, DP_NAME_CLASH, "there are two bindings for \"%.*s\"",
                           DP_SPAN_ARGS(dp_span_of(bindings[at].name)));
        DP_TRY(dp_behaviour_check(behaviour, bound->table, bound->names, number - 1,
                                  &bindings[at].entry, error));
        bound->entries[number - 1].data = &bindings[at].entry;
    }
    return DP_OK;
}

dp_status dp_behaviour_bind(dp_behaviour *behaviour, const dp_machine *machine,
                            const dp_binding *bindings, size_t binding_count, dp_error *error)
{
    if (behaviour->bound.table)
        return DP_FAIL(error, DP_REFERENCED, "the behaviour already has a machine");
    dp_status status = dp_behaviour_lay_out(behaviour, machine, error);
    if (status == DP_OK)
        status = bind_entries(behaviour, bindings, binding_count, error);
    if (status != DP_OK)
        dp_behaviour_forget(behaviour);
    return status;
}

void dp_behaviour_forget(dp_behaviour *behaviour)
{
    if (behaviour->bound.detach)
        behaviour->bound.detach(&behaviour->bound);
    dp_memset(&behaviour->bound, 0, sizeof behaviour->bound);
    behaviour->arena.kept = 0;
}

dp_status dp_behaviour_release(dp_behaviour *behaviour)
{
    if (!behaviour->bound.table)
        return DP_NOT_ATTACHED;
    if (behaviour->bound.instances)
        return DP_REFERENCED;
    dp_behaviour_forget(behaviour);
    return DP_OK;
}

static void report(const dp_instance_ *instance, dp_trace_kind kind, size_t which)
{
    const dp_behaviour *behaviour = instance->behaviour;
    const char *name =
        kind <= DP_TRACE_EXIT ? behaviour->bound.names[which - 1] : behaviour->events[which];
    behaviour->trace(behaviour->trace_context, instance->object, kind, name ? name : "");
}

void dp_behaviour_trace(dp_behaviour *behaviour, dp_trace_hook *hook, void *context)
{
    behaviour->report = hook ? report : NULL;
    behaviour->trace = hook;
    behaviour->trace_context = context;
}

dp_usage dp_behaviour_usage(const dp_behaviour *behaviour)
{
    return dp_arena_usage(&behaviour->arena);
}
