/* `save` and `load`: the settings, as one record of the store. */
#include <dataport/settings.h>

#include "../core/error.h"
#include "console.h"

static dp_status find_settings(dp_console *console, const dp_console_settings **settings,
                               const char **record)
{
    const dp_session_ *session = console->session;
    *settings = session->options.settings;
    if (!*settings)
        return DP_FAIL(session->error, DP_NOT_FOUND, "the console has no store");
    if (session->is_changing)
        return DP_FAIL(session->error, DP_REFERENCED, "a change is open: commit or cancel it");
    *record = dp_console_word(console);
    if (!*record)
        *record = (*settings)->record ? (*settings)->record : "settings";
    return DP_OK;
}

static dp_status run_save(dp_console *console, void *context)
{
    (void)context;
    const dp_console_settings *settings;
    const char *record;
    DP_TRY(find_settings(console, &settings, &record));
    return dp_store_save_settings(settings->store, record, console->session->manager,
                                  settings->prefix, settings->saving, console->session->error);
}

static void print_warning(void *context, const dp_error *repair)
{
    dp_console_print_error(context, "warning", repair, repair->status);
}

static dp_status run_load(dp_console *console, void *context)
{
    (void)context;
    const dp_console_settings *settings;
    const char *record;
    DP_TRY(find_settings(console, &settings, &record));
    dp_load_options options = settings->loading ? *settings->loading : (dp_load_options){0};
    if (!options.report && !options.upgrade) {
        options.report = print_warning;
        options.hook_context = console;
    }
    return dp_store_load_settings(settings->store, record, console->session->manager,
                                  settings->prefix, settings->arena, &options,
                                  console->session->error);
}

const dp_command dp_settings_commands[] = {
    {"save", "[RECORD]", "keep the settings in the store", run_save},
    {"load", "[RECORD]", "go back to those that were kept", run_load},
    {0},
};
