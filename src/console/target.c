#include "target.h"

#include "../core/error.h"
#include "../manager/slots.h"
#include "../type/kinds.h"
#include "console.h"

static bool is_or_descends_from(const dp_type *type, dp_span name)
{
    while (type && !dp_span_is(name, dp_type_name(type)))
        type = type->parent;
    return type != NULL;
}

static size_t match_unnamed(dp_manager *manager, dp_span type, dp_dataport *found)
{
    size_t count = 0;
    for (dp_dataport each = {0}; dp_manager_next(manager, NULL, NULL, &each);) {
        if (*each.name == '\0' && (!type.bytes || is_or_descends_from(each.type, type))) {
            *found = each;
            count++;
        }
    }
    return count;
}

/* Counts the dataports of that name, and of that type if one is given. The manager's index serves
 * for all but unnamed ones, which it files by type. */
static size_t match(dp_manager *manager, dp_span type, const char *name, dp_dataport *found)
{
    if (*name == '\0')
        return match_unnamed(manager, type, found);
    size_t count = 0;
    uint32_t key = dp_name_from(name).key;
    dp_port_lock_state before = dp_port_lock();
    const dp_slot_ *slot;
    for (size_t at = *dp_name_chain(manager, key, NULL); at > 0; at = slot->next_by_name) {
        slot = dp_slot_at(manager, at);
        if (dp_slot_is_named(slot, name, key & DP_KEY_LENGTH_) && !dp_slot_is_lent(slot) &&
            (!type.bytes || is_or_descends_from(slot->type, type))) {
            dp_describe_slot(slot, found);
            count++;
        }
    }
    dp_port_unlock(before);
    dp_dataport on_demand;
    if (manager->supplier &&
        manager->supplier->look_up(manager, dp_name_from(name), NULL, DP_NOT_FOUND, &on_demand) ==
            DP_OK &&
        (!type.bytes || is_or_descends_from(on_demand.type, type))) {
        *found = on_demand;
        count++;
    }
    return count;
}

static void suggest(dp_console *console, const char *name)
{
    dp_nearest nearest = dp_nearest_to(dp_span_of(name));
    for (dp_dataport each = {0}; dp_manager_next(console->session->manager, NULL, NULL, &each);)
        dp_nearest_offer(&nearest, dp_span_of(each.name));
    if (dp_nearest_is_close(&nearest))
        dp_nearest_suggest(&nearest, console->session->error);
}

dp_status dp_find_dataport(dp_console *console, const char *word, dp_dataport *found)
{
    dp_manager *manager = console->session->manager;
    dp_span type = {word, 0};
    while (word[type.length] && word[type.length] != ':')
        type.length++;
    const char *name = word[type.length] ? word + type.length + 1 : word;
    size_t count = name != word ? match(manager, type, name, found) : 0;
    if (count == 0)
        count = match(manager, (dp_span){0}, word, found);
    if (count == 1)
        return DP_OK;
    if (count > 1)
        return DP_FAIL(console->session->error, DP_NAME_CLASH,
                       "the name is shared; add a type, as in %s:%s", dp_type_name(found->type),
                       found->name);
    if (match(manager, (dp_span){0}, name, found) > 0 && *name)
        return DP_FAIL(console->session->error, DP_WRONG_TYPE, "\"%s\" is of type %s", name,
                       dp_type_name(found->type));
    (void)DP_FAIL(console->session->error, DP_NOT_FOUND, "there is no dataport \"%.*s\"",
                  DP_SPAN_ARGS(dp_span_of(word)));
    DP_MESSAGE(suggest(console, name));
    return DP_NOT_FOUND;
}

bool dp_find_object(const dp_console *console, const dp_type *type, const void *object,
                    dp_dataport *found)
{
    dp_manager *manager = console->session->manager;
    size_t first = 0;
    dp_port_lock_state before = dp_port_lock();
    for (size_t number = *dp_object_chain(manager, object);
         (number = dp_next_of_object(manager, number, object)) > 0;
         number = dp_slot_at(manager, number)->next_by_object)
        if (dp_type_is_a(dp_slot_at(manager, number)->type, type) && (!first || number < first))
            first = number;
    if (first > 0)
        dp_describe_slot(dp_slot_at(manager, first), found);
    dp_port_unlock(before);
    if (first > 0 || !manager->supplier)
        return first > 0;
    for (*found = (dp_dataport){0}; manager->supplier->next(manager, found);)
        if (found->object == object && dp_type_is_a(found->type, type))
            return true;
    return false;
}

char *dp_path_from_word(char *word)
{
    if (*word == '"')
        dp_unquote(word);
    return word + (word[0] == '.' && word[1] == '\0');
}

/* Where the step after the one at `step` starts: at a dot, a bracket or the NUL. */
static char *next_step(const char *step)
{
    char *next = dp_find_unquoted(step + (*step != '\0'), ".[");
    return next ? next : dp_unconst(step + dp_strlen(step));
}

char *dp_last_step(const char *path)
{
    while (*next_step(path))
        path = next_step(path);
    return dp_unconst(path);
}

dp_status dp_follow_from(dp_console *console, const dp_dataport *dataport, dp_span path,
                         dp_path_end *end)
{
    dp_property root = {dataport->type, dp_unconst(dataport->object), false};
    return dp_follow_path(root, path, end, console->session->error);
}

void dp_console_describe(dp_console *console, const dp_dataport *dataport)
{
    const char *type = dp_type_name(dataport->type);
    if (*dataport->name)
        dp_console_print_name(console, dataport->name);
    else
        dp_console_say(console, "%s:", type);
    dp_console_say(console, "  %s", type);
    if (dataport->links > 0)
        dp_console_say(console, "  %zu link%s", dataport->links, dataport->links > 1 ? "s" : "");
}

dp_status dp_run_list(dp_console *console, void *context)
{
    (void)context;
    const char *prefix = dp_console_word(console);
    for (dp_dataport each = {0}; dp_manager_next(console->session->manager, NULL, prefix, &each);) {
        dp_console_describe(console, &each);
        dp_console_print(console, "\n");
    }
    return DP_OK;
}

void dp_console_print_dataport(dp_console *console, const dp_dataport *dataport)
{
    const char *name = dataport->name;
    if (!*name || match(console->session->manager, (dp_span){0}, name, &(dp_dataport){0}) > 1) {
        dp_console_print_name(console, dp_type_name(dataport->type));
        dp_console_print(console, ":");
    }
    if (*name)
        dp_console_print_name(console, name);
}

/* The words of a command ---------------------------------------------------------------------- */

dp_status dp_follow_to_write(dp_console *console, const dp_dataport *copy, dp_span path,
                             dp_path_end *end)
{
    DP_TRY(dp_follow_from(console, copy, path, end));
    if (end->referent.type || end->in_arena)
        return DP_FAIL(console->session->error, DP_READ_ONLY, "it lies outside the dataport");
    if (end->property.read_only)
        return DP_FAIL(console->session->error, DP_READ_ONLY, "the field is read-only");
    return DP_OK;
}

dp_status dp_follow_to_show(dp_console *console, const dp_dataport *dataport, dp_span path,
                            dp_property *value)
{
    dp_path_end end;
    dp_status status = dp_follow_from(console, dataport, path, &end);
    *value = end.property;
    /* Whether or not the path goes on, or the answer would tell which keys a secret has. */
    if (end.is_secret)
        return DP_FAIL(console->session->error, DP_READ_ONLY, "it is secret");
    return status;
}

dp_status dp_take_target(dp_console *console, dp_dataport *dataport, dp_span *path)
{
    DP_TRY(dp_find_dataport(console, dp_console_word(console), dataport));
    char *word = dp_console_raw_word(console);
    *path = dp_span_of(word ? dp_path_from_word(word) : "");
    return DP_OK;
}

dp_status dp_take_shown_value(dp_console *console, dp_property *value)
{
    dp_dataport dataport;
    dp_span path;
    DP_TRY(dp_take_target(console, &dataport, &path));
    return dp_follow_to_show(console, &dataport, path, value);
}

static dp_span rest_of_line(const dp_console *console)
{
    dp_span rest = dp_span_of(console->session->unread);
    while (rest.length > 0 && dp_is_space_or_tab(rest.bytes[rest.length - 1]))
        rest.length--;
    return rest;
}

dp_status dp_take_assignment(dp_console *console, dp_assignment *line)
{
    DP_TRY(dp_find_dataport(console, dp_console_word(console), &line->dataport));

    /* A lone variable has no parts, so it needs no path. */
    dp_span rest = rest_of_line(console);
    line->path = "";
    if (!dp_type_is_scalar(line->dataport.type) ||
        (*dp_skip_spaces(dp_word_end(rest.bytes)) &&
         (dp_span_starts_with(rest, ". ") || dp_span_starts_with(rest, "\"\" "))))
        line->path = dp_path_from_word(dp_console_raw_word(console));
    line->value = rest_of_line(console);
    if (line->value.length == 0)
        return DP_FAIL(console->session->error, DP_MISSING, "usage: set NAME PATH VALUE");
    return DP_OK;
}
