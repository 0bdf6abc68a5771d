#include "target.h"

#include "../core/error.h"
#include "../manager/slots.h"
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
        if (dp_slot_is_named(slot, name, key & DP_KEY_LENGTH_) &&
            (!type.bytes || is_or_descends_from(slot->type, type))) {
            dp_describe_slot(slot, found);
            count++;
        }
    }
    dp_port_unlock(before);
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
    const dp_manager *manager = console->session->manager;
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
    return first > 0;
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
