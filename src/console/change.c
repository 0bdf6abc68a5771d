#include "change.h"

#include "../core/error.h"
#include "../type/type.h"
#include "blocks.h"

dp_staged *dp_console_staged(const dp_console *console, const dp_dataport *dataport)
{
    dp_staged *staged = console->session->is_changing ? console->session->staged : NULL;
    while (staged && (staged->live != dataport->object || staged->type != dataport->type))
        staged = staged->next;
    return staged;
}

void dp_console_unstage(dp_console *console)
{
    dp_session_ *session = console->session;
    for (dp_staged *staged; (staged = session->staged) != NULL;) {
        session->staged = staged->next;
        dp_block_give(console, staged);
    }
}

dp_status dp_console_stage(dp_console *console, dp_dataport *dataport, dp_staged **found)
{
    dp_session_ *session = console->session;
    const dp_type *type = dataport->type;
    if (dataport->read_only)
        return DP_FAIL(session->error, DP_READ_ONLY, "\"%s\" is read-only", dataport->name);
    /* An earlier session may have ended inside a change. */
    if (!session->is_changing)
        dp_console_unstage(console);
    dp_staged *staged = dp_console_staged(console, dataport);
    if (!staged) {
        size_t align = dp_type_align(type), header = (sizeof *staged + align - 1) & (0 - align);
        staged = dp_block_take(console, header + 2 * (size_t)type->size, align);
        if (!staged)
            return dp_block_fail(console);
        char *copy = (char *)staged + header;
        *staged = (dp_staged){session->staged, type, dp_unconst(dataport->object), copy,
                              copy + type->size};
        session->staged = staged;
        dp_staged_take(staged);
    }
    dataport->object = staged->copy;
    *found = staged;
    return DP_OK;
}

dp_status dp_console_settle(dp_console *console, dp_status status)
{
    dp_session_ *session = console->session;
    if (session->is_changing)
        return status;
    const dp_staged *first = session->staged;
    for (const dp_staged *each = first; each && status == DP_OK; each = each->next)
        status = dp_staged_check(each, session->error);
    if (first && status == DP_OK) {
        dp_staged_write(first);
        for (const dp_staged *each = first; each; each = each->next)
            dp_announce_change(session->manager, each->live);
    }
    dp_console_unstage(console);
    return status;
}
