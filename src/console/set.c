/* `set`: writing one value, all or nothing. */
#include "../formats/formats.h"
#include "../library/records.h"
#include "../property/collection.h"
#include "../property/store.h"
#include "../property/value.h"
#include "../serial/reader.h"
#include "blocks.h"
#include "console.h"
#include "owners.h"
#include "target.h"
#include "tweaks.h"

typedef struct dp_change {
    dp_console *console;
    dp_dataport dataport;
    dp_pack *pack;   /* a definition's top layer */
    dp_span path;    /* which is good, and leads through no reference */
    dp_span new_key; /* for the dictionary at `path`; `bytes` is NULL if the value goes there */
    dp_span value;
} dp_change;

typedef struct attempt {
    const dp_change *change;
    dp_error *error;
    dp_child anchor; /* the last value on the path that lies in the dataport's own bytes */
    dp_span rest;    /* of the path */
    void *bytes;     /* all that may be written to */
    size_t size;
    char *saved;
    dp_arena *arena;
} attempt;

static dp_status resolve_typed_name(dp_reader *reader, const dp_type *type, dp_span name,
                                    const void **target)
{
    const dp_change *change = ((const attempt *)reader->context)->change;
    dp_error *error = reader->lexer.input.error;
    const dp_library *library = change->console->session->options.library;
    if (!library)
        return DP_FAIL(error, DP_NOT_FOUND, "the console has no library");
    return dp_library_resolve(library, change->pack, name, type, target, error);
}

static dp_status read_typed(attempt *trial, const dp_type *type, void *data, dp_span text)
{
    dp_source source = {.bytes = text.bytes, .size = text.length};
    dp_reader reader = {.arena = trial->arena,
                        .replaces_dictionaries = true,
                        .resolve = resolve_typed_name,
                        .context = trial,
                        .lexer.input = {.scratch = trial->arena, .error = trial->error}};
    return dp_read_whole(&reader, (dp_property){type, data, false}, &source, DP_CONSOLE_READING);
}

static bool write_to_arena(void *arena, const char *bytes, size_t count)
{
    char *room = dp_arena_keep(arena, count, 1);
    if (room)
        dp_memcpy(room, bytes, count);
    return room != NULL;
}

/* Bare text for a list stands for one item, which the reader takes as a JSON string. */
static dp_status read_quoted(attempt *trial, const dp_type *type, void *data, dp_span text)
{
    dp_arena *arena = trial->arena;
    dp_sink sink = {write_to_arena, arena};
    size_t start = dp_arena_kept(arena);
    write_to_arena(arena, "\"", 1);
    dp_write_escaped(sink, text);
    if (dp_arena_room(arena) < 6)
        return DP_FULL;
    write_to_arena(arena, "\"", 1);
    return read_typed(trial, type, data,
                      (dp_span){arena->bytes + start, dp_arena_kept(arena) - start});
}

static dp_status store_typed(attempt *trial, const dp_type *type, void *data, dp_span text)
{
    char first = text.bytes[0];
    bool is_null = dp_span_is(text, "null");
    dp_kind kind = (dp_kind)dp_shown_type(type)->kind;
    if (kind == DP_KIND_OPAQUE)
        return DP_FAIL(trial->error, DP_UNSUPPORTED, "an opaque value cannot be set");
    if (kind == DP_KIND_POLYMORPHIC && is_null) {
        dp_put_variant(data, (dp_variant){NULL, NULL});
        return DP_OK;
    }
    if (first == '"' || (first == '[' && kind == DP_KIND_FLAGS))
        return read_typed(trial, type, data, text);
    if (dp_type_is_number_or_text(dp_shown_type(type)))
        return dp_store_scalar(type, data, text, false, trial->arena, trial->error);
    if (kind == DP_KIND_REFERENCE ? is_null : first == '[' || first == '{')
        return read_typed(trial, type, data, text);
    if (is_null)
        return DP_FAIL(trial->error, DP_WRONG_TYPE, "it cannot be null");
    return read_quoted(trial, type, data, text);
}

/* Finds what was at the walk's place before the change. False if there was no such place. */
static bool find_before(const dp_walk *walk, dp_child *before)
{
    for (size_t level = 0; level < walk->depth; level++) {
        dp_child wanted = dp_walk_child(walk, level);
        dp_children children;
        if (!dp_children_open(&children, before->type, before->data))
            return false;
        do {
            if (!dp_children_next(&children, before))
                return false;
        } while (before->field != wanted.field ||
                 (wanted.key.bytes ? !dp_spans_equal(before->key, wanted.key)
                                   : before->index != wanted.index));
    }
    return true;
}

/* JSON may give a read-only field, as `get` prints it, but no other value for it. */
static DP_NOINLINE dp_status check_read_only(const attempt *trial)
{
    const dp_child *anchor = &trial->anchor;
    char *saved = trial->saved + ((char *)anchor->data - (char *)trial->bytes);
    dp_walk walk;
    for (dp_walk_start(&walk, anchor->type, anchor->data); dp_walk_next(&walk);) {
        dp_child before = {.type = anchor->type, .data = saved};
        if (walk.step == DP_STEP_CLOSE || !walk.at.field ||
            !(walk.at.field->flags & DP_FIELD_READ_ONLY_) || !find_before(&walk, &before) ||
            dp_values_equal(before.type, before.data, walk.at.data, 0))
            continue;
        (void)DP_FAIL(trial->error, DP_READ_ONLY, "the field is read-only");
        DP_MESSAGE(dp_walk_locate(&walk, trial->error));
        return DP_READ_ONLY;
    }
    return walk.step == DP_STEP_TOO_DEEP ? dp_walk_fail_too_deep(&walk, trial->error) : DP_OK;
}

static dp_status write_change_value(void *context, dp_arena *arena)
{
    attempt *trial = context;
    trial->arena = arena;
    /* An earlier turn may have run out of room halfway. */
    dp_memcpy(trial->bytes, trial->saved, trial->size);
    const dp_change *change = trial->change;
    dp_error *error = trial->error;
    dp_child at = trial->anchor;
    if (trial->rest.length > 0 || change->new_key.bytes)
        DP_TRY(dp_copy_value(at.type, at.data, at.data, trial->arena, error));
    for (dp_span rest = trial->rest; rest.length > 0;)
        DP_TRY(dp_path_step(at.type, at.data, &rest, &at, error));
    if (change->new_key.bytes) {
        const dp_field_ *key = dp_dict_key_field(at.type);
        const dp_field_ *value = dp_dict_value_field(at.type);
        void *entry;
        DP_TRY(dp_list_grow(at.type, at.data, trial->arena, &entry, error));
        DP_TRY(store_typed(trial, key->type, (char *)entry + key->offset, change->new_key));
        /* With quotes in it, a key can be spelt so that the path missed the entry that has it. */
        char *added = (char *)entry + value->offset;
        if (dp_dict_find(at.type, at.data, dp_entry_key(at.type, entry)) != added)
            return DP_FAIL(error, DP_DUPLICATE_KEY, "the key exists; write it as [\"KEY\"]");
        at = (dp_child){.type = value->type, .data = added};
    }
    return store_typed(trial, at.type, at.data, change->value);
}

/* The pool's hook that checks a definition and derives data from it, if there is one. */
static const dp_member_ *finisher_of(const dp_change *change)
{
    return change->pack ? dp_finisher_of(change->pack->library, change->dataport.type) : NULL;
}

static dp_status run_finish_hook(void *context, dp_arena *arena)
{
    const attempt *trial = context;
    void *object = dp_unconst(trial->change->dataport.object);
    return finisher_of(trial->change)->finish(object, arena, trial->error);
}

static void find_anchor(attempt *trial)
{
    dp_child *anchor = &trial->anchor;
    while (trial->rest.length > 0 && !dp_type_is_in_arena(anchor->type) &&
           anchor->type->kind != DP_KIND_POLYMORPHIC)
        (void)dp_path_step(anchor->type, anchor->data, &trial->rest, anchor, NULL);
}

/* Writes only to the dataport's own bytes and to new blocks, never to what they pointed at before:
 * that may be in ROM, and it is the original that `tweaks` compares with. */
static dp_status change_apply(const dp_change *change, dp_owner *owner)
{
    dp_console *console = change->console;
    const dp_type *type = change->dataport.type;
    void *object = dp_unconst(change->dataport.object);
    attempt trial = {.change = change,
                     .error = console->session->error,
                     .anchor = {.type = type, .data = object},
                     .rest = change->path};
    find_anchor(&trial);
    bool finishes = finisher_of(change) != NULL;
    trial.bytes = finishes ? object : trial.anchor.data;
    trial.size = finishes ? type->size : trial.anchor.type->size;
    void *saved = dp_block_take(console, trial.size, dp_type_align(type));
    if (!saved)
        return dp_block_fail(console);
    trial.saved = dp_memcpy(saved, trial.bytes, trial.size);

    dp_status status = dp_owner_run(owner, write_change_value, &trial);
    dp_span at_fault = change->path;
    if (status == DP_OK) {
        at_fault.length -= trial.rest.length;
        status = check_read_only(&trial);
    }
    if (status != DP_OK)
        dp_error_in_path(console->session->error, at_fault);
    if (status == DP_OK && finishes)
        status = dp_owner_run(owner, run_finish_hook, &trial);
    if (status == DP_FULL)
        (void)dp_block_fail(console);
    if (status != DP_OK)
        dp_memcpy(trial.bytes, saved, trial.size);
    dp_block_give(console, saved);
    return status;
}

/* `set`: what to change, and whether it may be ------------------------------------------------- */

/* A path through a reference changes the definition that it leads to. */
static dp_status follow_to_value(dp_change *change, dp_span path, dp_path_end *end)
{
    dp_console *console = change->console;
    DP_TRY(dp_follow_from(console, &change->dataport, path, end));
    change->path = path;
    if (!end->referent.type)
        return DP_OK;
    change->path = end->rest;
    if (!dp_find_object(console, end->referent.type, end->referent.data, &change->dataport))
        return DP_FAIL(console->session->error, DP_NOT_FOUND, "the reference leads to no dataport");
    return dp_follow_from(console, &change->dataport, change->path, end);
}

/* A dictionary takes a key that it does not have yet. */
static dp_status find_set_place(dp_change *change, char *path, dp_path_end *end)
{
    dp_status status = follow_to_value(change, dp_span_of(path), end);
    char *step = dp_last_step(path);
    size_t length = dp_strlen(step);
    bool is_quoted = step[0] == '[' && step[1] == '"' && step[length - 1] == ']';
    if (status != DP_NOT_FOUND || (step[0] == '[' && !is_quoted))
        return status;
    DP_TRY(follow_to_value(change, (dp_span){path, (size_t)(step - path)}, end));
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
        if (!dp_definition_is_patchable(&definition))
            return DP_FAIL(console->session->error, DP_READ_ONLY,
                           "\"%s\" is baked, so it is in ROM", name);
        if (!DP_CONFIG_TWEAKS)
            return DP_FAIL(console->session->error, DP_READ_ONLY,
                           "this build does not tweak definitions");
        change->pack = dp_top_layer(definition.pack, NULL, definition.object);
        change->dataport.type = definition.type;
    } else if (change->dataport.read_only) {
        return DP_FAIL(console->session->error, DP_READ_ONLY, "\"%s\" is read-only", name);
    }
    if (end->field_flags & DP_FIELD_READ_ONLY_)
        return DP_FAIL(console->session->error, DP_READ_ONLY, "the field is read-only");
    return DP_OK;
}

static dp_status apply_and_record(dp_change *change)
{
    dp_console *console = change->console;
    const dp_dataport *dataport = &change->dataport;
    dp_owner owner;
    DP_TRY(dp_owner_open(console, dataport, change->pack, &owner));
    dp_status status = change_apply(change, &owner);
    dp_owner_close(&owner, status == DP_OK);
    if (status == DP_OK)
        (void)dp_object_mark_changed(console->session->manager, dataport->object);
    return status;
}

static dp_span rest_of_line(const dp_console *console)
{
    dp_span rest = dp_span_of(console->session->unread);
    while (rest.length > 0 && dp_is_space_or_tab(rest.bytes[rest.length - 1]))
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
    if (!dp_type_is_scalar(change.dataport.type) ||
        (*dp_skip_spaces(word_end) &&
         (dp_span_starts_with(change.value, ". ") || dp_span_starts_with(change.value, "\"\" ")))) {
        path = dp_path_from_word(dp_console_raw_word(console));
        change.value = rest_of_line(console);
    }
    if (change.value.length == 0)
        return DP_FAIL(console->session->error, DP_MISSING, "usage: set NAME PATH VALUE");

    dp_path_end end;
    DP_TRY(find_set_place(&change, path, &end));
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
