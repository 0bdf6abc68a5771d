/* `get` and `list`. */
#include "../formats/formats.h"
#include "../serial/writer.h"
#include "console.h"
#include "target.h"

static const char *dataport_name(void *context, const dp_type *type, const void *object)
{
    dp_dataport target;
    return dp_find_object(context, type, object, &target) ? target.name : NULL;
}

static dp_status print_value(dp_console *console, dp_property value, dp_sink sink)
{
    dp_write_options options = {.compact = true, .name_of = dataport_name, .context = console};
    dp_writer writer;
    dp_writer_start(&writer, DP_CONSOLE_WRITING, sink, &options, console->session->error);
    writer.writes_unsaved = true;
    writer.hides_secrets = true;
    dp_writer_value(&writer, value.type, value.data);
    return dp_writer_finish(&writer);
}

static dp_status run_get(dp_console *console, void *context)
{
    (void)context;
    dp_dataport dataport;
    dp_path_end end;
    DP_TRY(dp_find_dataport(console, dp_console_word(console), &dataport));
    char *word = dp_console_raw_word(console);
    DP_TRY(
        dp_follow_from(console, &dataport, dp_span_of(word ? dp_path_from_word(word) : ""), &end));

    /* A value that is refused prints nothing. */
    DP_TRY(print_value(console, end.property, (dp_sink){0}));
    return print_value(console, end.property, dp_console_sink(console));
}

static dp_status run_list(dp_console *console, void *context)
{
    (void)context;
    const char *prefix = dp_console_word(console);
    for (dp_dataport each = {0}; dp_manager_next(console->session->manager, NULL, prefix, &each);) {
        dp_console_describe(console, &each);
        dp_console_print(console, "\n");
    }
    return DP_OK;
}

const dp_command dp_get_commands[] = {
    {"get", "NAME [PATH]", "print a value as JSON", run_get},
    {"list", "[PREFIX]", "list the dataports", run_list},
    {0},
};
