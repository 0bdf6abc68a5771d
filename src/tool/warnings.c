#include "warnings.h"

#include "../property/type_check.h"

static void warn_of_slip(void *context, const dp_error *slip)
{
    const dp_invocation *call = context;
#if DP_CONFIG_MESSAGES
    dp_tool_print(call->io->errors, call->program, ": warning: ", slip->path, ": ", slip->cause,
                  "\n", NULL);
#else
    dp_tool_print(call->io->errors, call->program, ": warning: ", dp_status_text(slip->status),
                  " in the description of a type\n", NULL);
#endif
}

void dp_tool_warn_of_types(dp_invocation *call)
{
    dp_arena *scratch = call->io->scratch;
    dp_mark before = dp_arena_mark(scratch);
    dp_type_checker checker = {.scratch = scratch, .report = warn_of_slip, .context = call};
    const dp_family *family = call->tool->library->family;
    for (size_t index = 0; family && index < dp_family_count(family); index++)
        dp_check_description(&checker, dp_family_type(family, index));
    for (const dp_type *const *root = call->tool->roots; root && *root; root++)
        dp_check_description(&checker, *root);
    dp_arena_rewind(scratch, before);
}
