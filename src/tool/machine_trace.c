#include "machine_trace.h"

#include "../core/arena.h"
#include "printer.h"

static void print_step(void *context, void *object, dp_trace_kind kind, const char *name)
{
    (void)object;
    if (kind == DP_TRACE_HANDLED)
        return;
    dp_printer_put(context, kind == DP_TRACE_ENTER  ? "enter "
                            : kind == DP_TRACE_EXIT ? "exit "
                                                    : "ignored ");
    dp_printer_put(context, name);
    dp_printer_put(context, "\n");
}

dp_status dp_tool_machine_trace(const dp_machine *machine, const char *const *events, size_t count,
                                dp_arena *scratch, dp_sink out, dp_error *error)
{
    /* Each argument is an event of its own, so names need not be known or distinct. */
    dp_behaviour behaviour = {
        .object = DP_TYPE(void),
        .packet = DP_TYPE(void),
        .events = events,
        .event_count = count,
        .arena =
            dp_arena_over(scratch->name, scratch->bytes + scratch->kept, dp_arena_room(scratch)),
    };
    DP_TRY(dp_behaviour_bind(&behaviour, machine, NULL, 0, error));
    dp_printer printer = {out, false};
    dp_behaviour_trace(&behaviour, print_step, &printer);
    DP_MACHINE_INSTANCE(1) instance = {0};
    DP_TRY(dp_machine_start(&instance, &behaviour, void, NULL));
    DP_TRY(dp_machine_update(&instance, void, NULL));
    for (unsigned event = 0; event < count; event++)
        DP_TRY(dp_machine_send(&instance, event, void, NULL));
    return printer.is_refused ? DP_FAIL(error, DP_IO_FAILED, "cannot write the trace") : DP_OK;
}
