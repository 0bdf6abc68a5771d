/* `set`: what to change, and whether it may be. */
#include "change.h"
#include "tweak.h"

/* A path through a reference changes the definition that it leads to. */
static dp_status follow(dp_change *change, dp_span path, dp_path_end *end)
{
    dp_console *console = change->console;
    DP_TRY(dp_follow_from(console, &change->dataport, path, end));
    change->path = path;
    if (!end->referent.type)
        return DP_OK;
    change->path = end->rest;
    if (!dp_find_object(console, end->referent.type, end->referent.data, &change->dataport))
        return DP_DECLINE(console, DP_NOT_FOUND, "the reference leads to no dataport");
    return dp_follow_from(console, &change->dataport, change->path, end);
}

/* A dictionary takes a key that it does not have yet. */
static dp_status find_place(dp_change *change, char *path, dp_path_end *end)
{
    dp_status status = follow(change, dp_span_of(path), end);
    char *step = dp_last_step(path);
    size_t length = dp_strlen(step);
    bool is_quoted = step[0] == '[' && step[1] == '"' && step[length - 1] == ']';
    if (status != DP_NOT_FOUND || (step[0] == '[' && !is_quoted))
        return status;
    DP_TRY(follow(change, (dp_span){path, (size_t)(step - path)}, end));
    if (end->property.type->kind != DP_KIND_DICT)
        return status;
    size_t skipped = is_quoted || step[0] == '.';
    change->new_key = (dp_span){step + skipped, length - skipped - is_quoted};
    return DP_OK;
}

static dp_status check_writable(dp_change *change, const dp_path_end *end)
{
    dp_console *console = change->console;
    const dp_library *library = console->session->options.library;
    const char *name = change->dataport.name;
    dp_definition definition;
    if (library && dp_definition_at(library, change->dataport.object, &definition)) {
        if (definition.is_baked)
            return DP_DECLINE(console, DP_READ_ONLY, "\"%s\" is baked, so it is in ROM", name);
        if (!DP_CONFIG_TWEAKS)
            return DP_DECLINE(console, DP_READ_ONLY, "this build does not tweak definitions");
        change->pack = definition.pack;
        change->dataport.type = definition.type;
    } else if (change->dataport.read_only) {
        return DP_DECLINE(console, DP_READ_ONLY, "\"%s\" is read-only", name);
    }
    if (end->field_flags & DP_FIELD_READ_ONLY_)
        return DP_DECLINE(console, DP_READ_ONLY, "the field is read-only");
    return DP_OK;
}

static dp_status apply_and_record(dp_change *change)
{
    dp_console *console = change->console;
    const dp_dataport *dataport = &change->dataport;
    dp_tweak *first = NULL;
    dp_tweak_forget_stale(console);
    if (!dp_tweak_find(console, dataport->object, dataport->type)) {
        first = dp_tweak_begin(console, dataport, change->pack);
        if (!first)
            return dp_block_fail(console);
    }
    dp_status status = dp_change_apply(change);
    if (status == DP_OK)
        (void)dp_object_mark_changed(console->session->manager, dataport->object);
    else if (first)
        dp_block_give(console, first);
    return status;
}

static dp_span rest_of_line(const dp_console *console)
{
    dp_span rest = dp_span_of(console->session->unread);
    while (rest.length > 0 && dp_is_blank(rest.bytes[rest.length - 1]))
        rest.length--;
    return rest;
}

static dp_status run_set(dp_console *console, void *context)
{
    (void)context;
    dp_change change = {.console = console};
    DP_TRY(dp_find_dataport(console, dp_console_word(console), &change.dataport));

    /* A lone variable has no parts, so it needs no path. */
    char root[] = "";
    char *path = root;
    change.value = rest_of_line(console);
    char *word_end = dp_word_end(change.value.bytes);
    if (change.dataport.type->kind >= DP_KIND_POLYMORPHIC ||
        (*dp_skip_blanks(word_end) &&
         (dp_span_starts_with(change.value, ". ") || dp_span_starts_with(change.value, "\"\" ")))) {
        path = dp_path_from_word(dp_console_raw_word(console));
        change.value = rest_of_line(console);
    }
    if (change.value.length == 0)
        return DP_DECLINE(console, DP_MISSING, "usage: set NAME PATH VALUE");

    dp_path_end end;
    DP_TRY(find_place(&change, path, &end));
    DP_TRY(check_writable(&change, &end));
    dp_status status = apply_and_record(&change);
    /* A place in the value's own text would only mislead. */
    console->session->error->line = 0;
    return status;
}

const dp_command dp_set_commands[] = {
    {"set", "NAME [PATH] VALUE...", "change a value, given as JSON or bare text", run_set},
    {"tweaks", "[PACK]", "print what has changed, as a patch file", dp_print_tweaks},
    {0},
};
