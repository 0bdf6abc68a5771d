/* From bytes to lines. */
#include "editor.h"

static void prompt(dp_console *console)
{
    dp_session_ *session = console->session;
    if (session->is_open && session->options.is_terminal && !session->receive)
        dp_console_print(console, session->options.prompt);
}

void dp_console_start(dp_console *console, dp_manager *manager, dp_sink output,
                      const dp_console_options *options)
{
    DP_ASSERT(manager && output.write, "a console needs a manager and a sink");
    dp_session_ *session = console->session;
    if (session->upload)
        dp_block_give(console, dp_block_bytes(session->upload));
    *session = (dp_session_){.manager = manager,
                             .output = output,
                             .line.history_length = session->line.history_length,
                             .blocks = session->blocks,
                             .peak = session->peak,
                             .is_open = true};
    if (options)
        session->options = *options;
    if (!session->options.prompt)
        session->options.prompt = "> ";
    prompt(console);
}

static dp_status take_line(dp_console *console)
{
    dp_line_ *line = &console->session->line;
    if (line->fault == DP_TOO_LONG)
        return DP_DECLINE(console, DP_TOO_LONG, "the line is longer than %zu bytes",
                          console->line_size);
    if (line->fault != DP_OK)
        return DP_DECLINE(console, DP_BAD_ENCODING, "the line has a NUL in it");
    console->text[line->length] = '\0';
    dp_line_remember(console);
    return dp_run_line(console, console->text);
}

static void end_line(dp_console *console)
{
    dp_session_ *session = console->session;
    if (session->options.is_terminal)
        dp_console_print(console, "\n");
    dp_status status = take_line(console);
    if (status != DP_OK)
        dp_console_report(console, status);
    if (session->is_mid_line)
        dp_console_print(console, "\n");
    dp_line_reset(console);
    prompt(console);
}

/* -1 is the end of input. */
static void take(dp_console *console, int byte)
{
    dp_session_ *session = console->session;
    dp_error error;
    dp_error_set(&error, DP_OK);
    session->error = &error;
    session->output_failed = false;
    if (session->receive) {
        session->receive(console, byte);
        prompt(console);
    } else if (byte == '\n' || byte < 0) {
        end_line(console);
    } else if (session->options.is_terminal) {
        dp_line_edit(console, (char)byte);
    } else if (byte == '\0') {
        session->line.fault = DP_BAD_ENCODING;
    } else {
        dp_line_insert(console, (char)byte);
    }
    session->error = NULL;
}

bool dp_console_feed(dp_console *console, const char *bytes, size_t count)
{
    dp_session_ *session = console->session;
    DP_ASSERT(session->manager, "call dp_console_start first");
    DP_ASSERT(!session->error, "a command cannot feed its own console");
    for (size_t at = 0; at < count && session->is_open; at++) {
        /* Telnet sends Enter as CR and NUL. */
        bool ends_pair = session->line.after_return && (bytes[at] == '\n' || bytes[at] == '\0');
        session->line.after_return = bytes[at] == '\r';
        if (!ends_pair)
            take(console, bytes[at] == '\r' ? '\n' : (unsigned char)bytes[at]);
    }
    return session->is_open;
}

void dp_console_finish(dp_console *console)
{
    dp_session_ *session = console->session;
    if (!session->is_open)
        return;
    session->is_open = false;
    take(console, -1);
    /* That line may have begun a pack. */
    if (session->receive)
        take(console, -1);
}
