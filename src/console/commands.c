/* Finding and running a command, and the two that every console has. */
#include "session.h"

static const char *usage_of(const dp_command *command)
{
    return command->usage ? command->usage : "";
}

static void describe(dp_console *console, const dp_command *command)
{
    size_t width = dp_strlen(command->name) + dp_strlen(usage_of(command));
    dp_console_say(console, "%s %s", command->name, usage_of(command));
    do
        dp_console_print(console, " ");
    while (++width < 26);
    dp_console_say(console, "%s\n", command->help ? command->help : "");
}

static dp_status run_help(dp_console *console, void *context)
{
    (void)context;
    const char *name = dp_console_word(console);
    if (name && !dp_find_command(console, dp_span_of(name), console->session->error))
        return DP_NOT_FOUND;
    dp_command_cursor cursor = {0};
    for (const dp_command *command; (command = dp_next_command(console, &cursor));)
        if (!name || dp_span_is_folded(dp_span_of(name), command->name))
            describe(console, command);
    return DP_OK;
}

static dp_status run_quit(dp_console *console, void *context)
{
    (void)context;
    console->session->is_open = false;
    return DP_OK;
}

static const dp_command basic_commands[] = {
    {"help", "[COMMAND]", "list the commands", run_help},
    {"quit", NULL, "leave the console", run_quit},
    {0},
};

const dp_command *dp_next_command(const dp_console *console, dp_command_cursor *cursor)
{
    while (!cursor->next || !cursor->next->name) {
        size_t group = cursor->group++;
        if (group > DP_CONSOLE_GROUPS_)
            return NULL;
        cursor->next = group < DP_CONSOLE_GROUPS_ ? console->groups[group] : basic_commands;
    }
    return cursor->next++;
}

const dp_command *dp_find_command(const dp_console *console, dp_span name, dp_error *error)
{
    dp_nearest nearest = dp_nearest_to(name);
    dp_command_cursor cursor = {0};
    for (const dp_command *command; (command = dp_next_command(console, &cursor));) {
        if (dp_span_is_folded(name, command->name))
            return command;
        DP_MESSAGE(dp_nearest_offer(&nearest, dp_span_of(command->name)));
    }
    (void)DP_FAIL(error, DP_NOT_FOUND, "there is no command \"%.*s\"", DP_SPAN_ARGS(name));
    DP_MESSAGE(dp_nearest_is_close(&nearest) ? dp_nearest_suggest(&nearest, error)
                                             : dp_error_add(error, "; try help"));
    return NULL;
}

/* Goes through the usage and the words side by side, taking the required ones first. */
static bool suits(const char *usage, const char *words)
{
    size_t optional = 0;
    while (*usage) {
        const char *end = dp_word_end(usage);
        if (*usage == '[')
            optional++;
        else if (*words == '\0')
            return false;
        else
            words = dp_skip_blanks(dp_word_end(words));
        if (*end == '\0' && end - usage >= 3 && end[-2] == '.')
            optional = SIZE_MAX;
        usage = dp_skip_blanks(end);
    }
    for (; *words && optional > 0; optional--)
        words = dp_skip_blanks(dp_word_end(words));
    return *words == '\0';
}

dp_status dp_run_line(dp_console *console, char *line)
{
    dp_session_ *session = console->session;
    session->unread = dp_skip_blanks(line);
    if (*session->unread == '\0' || *session->unread == '#')
        return DP_OK;
    dp_span name = dp_span_of(dp_console_raw_word(console));
    const dp_command *command = dp_find_command(console, name, session->error);
    if (!command)
        return DP_NOT_FOUND;
    if (!suits(usage_of(command), session->unread))
        return DP_DECLINE(console, DP_BAD_SYNTAX, "usage: %s %s", command->name, usage_of(command));
    /* Only free text, which the usage marks with dots, may have a quote of its own. */
    if (!dp_find_unquoted(session->unread, "") && !*dp_find_unquoted(usage_of(command), "."))
        return DP_DECLINE(console, DP_BAD_SYNTAX, "a quote is not closed");
    return command->run(console, session->options.context);
}
