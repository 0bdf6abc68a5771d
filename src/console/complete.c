/* Tab completion. The command's usage says what kind of word belongs at the cursor. */
#include "editor.h"
#include "target.h"

#define MOST_LISTED 64

typedef enum word_kind {
    OTHER_WORD,
    COMMAND_WORD,
    NAME_WORD,
    KEY_WORD
} word_kind;

typedef struct completion {
    dp_console *console;
    word_kind kind;
    dp_property parent; /* whose keys are the choices */
    size_t start;       /* of what will be replaced */
    bool follows_step;
    dp_span typed;
    dp_span common; /* what every choice starts with */
    size_t count;
    size_t longest;
    const dp_type *type; /* of the last key that fits */
    bool is_listing;
} completion;

static void offer(completion *choices, dp_span name, const dp_type *type)
{
    if (name.length == 0 || !dp_span_starts_with(name, choices->typed.bytes))
        return;
    if (choices->count++ == 0)
        choices->common = name;
    size_t same = 0;
    while (same < choices->common.length && same < name.length &&
           name.bytes[same] == choices->common.bytes[same])
        same++;
    while (same > 0 && same < name.length && (name.bytes[same] & 0xc0) == 0x80)
        same--;
    choices->common.length = same;
    if (name.length > choices->longest)
        choices->longest = name.length;
    choices->type = type;
    if (choices->is_listing && choices->count <= MOST_LISTED) {
        dp_write_escaped(dp_console_sink(choices->console), name);
        dp_console_print(choices->console, "  ");
    }
}

static void offer_all(completion *choices)
{
    dp_console *console = choices->console;
    dp_command_cursor cursor = {0};
    dp_children children;
    choices->count = 0;
    if (choices->kind == COMMAND_WORD) {
        for (const dp_command *command; (command = dp_next_command(console, &cursor));)
            offer(choices, dp_span_of(command->name), NULL);
    } else if (choices->kind == NAME_WORD) {
        for (dp_dataport each = {0}; dp_manager_next(console->session->manager, NULL, NULL, &each);)
            offer(choices, dp_span_of(each.name), NULL);
    } else if (choices->kind == KEY_WORD &&
               dp_children_open(&children, choices->parent.type, choices->parent.data)) {
        for (dp_child child; dp_children_next(&children, &child);)
            offer(choices, child.key, child.type);
    }
}

static word_kind kind_in(const char *usage)
{
    dp_span word = dp_span_of(usage + (*usage == '['));
    if (dp_span_starts_with(word, "NAME") || dp_span_starts_with(word, "PREFIX"))
        return NAME_WORD;
    if (dp_span_starts_with(word, "PATH"))
        return KEY_WORD;
    return dp_span_starts_with(word, "COMMAND") ? COMMAND_WORD : OTHER_WORD;
}

/* Narrows the word to the last step of its path. */
static char *enter_path(completion *choices, const char *name, char *path)
{
    char *step = dp_last_step(path);
    dp_dataport dataport;
    dp_path_end end;
    if (dp_find_dataport(choices->console, name, &dataport) != DP_OK ||
        dp_follow_from(choices->console, &dataport, (dp_span){path, (size_t)(step - path)}, &end)) {
        choices->kind = OTHER_WORD;
        return step;
    }
    choices->parent = end.property;
    if (end.property.type->kind == DP_KIND_REFERENCE) {
        choices->parent.data = dp_load_pointer(end.property.data);
        if (choices->parent.data)
            choices->parent.type = end.property.type->item;
    }
    choices->follows_step = step > path;
    choices->start += (size_t)(step - path);
    return step + (*step == '.' || *step == '[');
}

/* Takes apart a copy of the line up to the cursor. */
static void study(completion *choices, char *line)
{
    const char *usage = "COMMAND";
    const char *previous = NULL;
    char *word = dp_skip_blanks(line);
    for (char *end; *(end = dp_word_end(word)); word = dp_skip_blanks(end + 1)) {
        *end = '\0';
        if (previous) {
            usage = dp_skip_blanks(dp_word_end(usage));
        } else {
            const dp_command *command = dp_find_command(choices->console, dp_span_of(word), NULL);
            usage = command && command->usage ? command->usage : "";
        }
        previous = dp_unquote(word);
    }
    choices->kind = kind_in(usage);
    choices->start = (size_t)(word - line);
    if (choices->kind == KEY_WORD)
        word = enter_path(choices, previous, word);
    if (choices->kind == NAME_WORD && *word != '"' && *dp_word_end(word) == '\0') {
        char *colon = dp_find_unquoted(word, ":");
        dp_dataport whole = {0};
        if (colon && *colon &&
            !dp_manager_next(choices->console->session->manager, NULL, word, &whole)) {
            choices->start += (size_t)(colon + 1 - word);
            word = colon + 1;
        }
    }
    choices->typed = dp_span_of(dp_unquote(word));
}

static bool insert(void *console, const char *bytes, size_t count)
{
    for (size_t at = 0; at < count; at++)
        dp_line_insert(console, bytes[at]);
    return true;
}

static void replace(const completion *choices, bool is_whole)
{
    dp_console *console = choices->console;
    bool is_key = choices->kind == KEY_WORD;
    bool quoted = dp_needs_quotes(choices->common, is_key ? " \"\\.[]" : " \"\\");
    dp_line_cut_to(console, choices->start);
    if (is_key)
        insert(console, quoted ? "[" : ".", quoted || choices->follows_step);
    insert(console, "\"", quoted);
    dp_write_escaped((dp_sink){insert, console}, choices->common);
    if (!is_whole)
        return;
    insert(console, "\"]", quoted ? 1u + is_key : 0);
    /* A container may be what is wanted, so going into it takes a second Tab. */
    dp_kind kind = choices->type ? (dp_kind)choices->type->kind : DP_KIND_OPAQUE;
    if (kind < DP_KIND_POLYMORPHIC)
        insert(console, " ", 1);
    else if (choices->common.length == choices->typed.length)
        insert(console, kind == DP_KIND_ARRAY || kind == DP_KIND_LIST ? "[" : ".", 1);
}

void dp_line_complete(dp_console *console)
{
    size_t cursor = console->session->line.cursor;
    char *copy = dp_block_take(console, cursor + 1, 1);
    if (!copy)
        return;
    dp_memcpy(copy, console->text, cursor);
    copy[cursor] = '\0';
    completion choices = {.console = console};
    study(&choices, copy);
    offer_all(&choices);
    bool is_whole = choices.common.length == choices.longest;
    if (choices.count > 0 && (is_whole || choices.common.length > choices.typed.length)) {
        replace(&choices, is_whole);
    } else if (choices.count > 0) {
        choices.is_listing = true;
        dp_console_print(console, "\n");
        offer_all(&choices);
        dp_console_print(console, choices.count > MOST_LISTED ? "...\n" : "\n");
    }
    dp_block_give(console, copy);
}
