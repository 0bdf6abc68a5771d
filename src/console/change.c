#include "change.h"

#include "../core/format.h"
#include "../library/tweak.h"
#include "../serial/reader.h"

typedef struct attempt {
    const dp_change *change;
    dp_child anchor; /* the last value on the path that lies in the dataport's own bytes */
    dp_span rest;    /* of the path */
    void *bytes;     /* all that may be written to */
    size_t size;
    char *saved;
    dp_arena arena;
} attempt;

static dp_error *error_of(const attempt *trial)
{
    return trial->change->console->session->error;
}

static dp_status resolve(dp_reader *reader, const dp_type *type, dp_span name, const void **target)
{
    const dp_change *change = ((const attempt *)reader->context)->change;
    dp_error *error = error_of(reader->context);
    const dp_library *library = change->console->session->options.library;
    if (!library)
        return DP_FAIL(error, DP_NOT_FOUND, "the console has no library");
    return dp_library_resolve(library, change->pack, name, type, target, error);
}

static dp_status read_json(attempt *trial, const dp_type *type, void *data, dp_span text)
{
    dp_source source = {.bytes = text.bytes, .size = text.length};
    dp_reader reader = {.arena = &trial->arena,
                        .replaces_dictionaries = true,
                        .resolve = resolve,
                        .context = trial,
                        .lexer.input = {.scratch = &trial->arena, .error = error_of(trial)}};
    return dp_read_whole(&reader, (dp_property){type, data, false}, &source, &dp_json_grammar);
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
    dp_arena *arena = &trial->arena;
    dp_sink sink = {write_to_arena, arena};
    size_t start = arena->kept;
    write_to_arena(arena, "\"", 1);
    dp_write_escaped(sink, text);
    if (dp_arena_room(arena) < 6)
        return DP_FULL;
    write_to_arena(arena, "\"", 1);
    return read_json(trial, type, data, (dp_span){arena->bytes + start, arena->kept - start});
}

static dp_status store(attempt *trial, const dp_type *type, void *data, dp_span text)
{
    char first = text.bytes[0];
    bool is_null = dp_span_is(text, "null");
    dp_kind kind = (dp_kind)dp_shown_type(type)->kind;
    if (kind == DP_KIND_OPAQUE)
        return DP_FAIL(error_of(trial), DP_UNSUPPORTED, "an opaque value cannot be set");
    if (kind == DP_KIND_POLYMORPHIC && is_null) {
        dp_put_variant(data, (dp_variant){NULL, NULL});
        return DP_OK;
    }
    if (first == '"' || (first == '[' && kind == DP_KIND_FLAGS))
        return read_json(trial, type, data, text);
    if (kind <= DP_KIND_STRING)
        return dp_store_scalar(type, data, text, false, &trial->arena, error_of(trial));
    if (kind == DP_KIND_REFERENCE ? is_null : first == '[' || first == '{')
        return read_json(trial, type, data, text);
    if (is_null)
        return DP_FAIL(error_of(trial), DP_WRONG_TYPE, "it cannot be null");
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
        (void)DP_FAIL(error_of(trial), DP_READ_ONLY, "the field is read-only");
        DP_MESSAGE(dp_walk_locate(&walk, error_of(trial)));
        return DP_READ_ONLY;
    }
    return walk.step == DP_STEP_TOO_DEEP ? dp_walk_fail_too_deep(&walk, error_of(trial)) : DP_OK;
}

static dp_status write_value(attempt *trial)
{
    const dp_change *change = trial->change;
    dp_error *error = error_of(trial);
    dp_child at = trial->anchor;
    if (trial->rest.length > 0 || change->new_key.bytes)
        DP_TRY(dp_copy_value(at.type, at.data, at.data, &trial->arena, error));
    for (dp_span rest = trial->rest; rest.length > 0;)
        DP_TRY(dp_path_step(at.type, at.data, &rest, &at, error));
    if (change->new_key.bytes) {
        const dp_field_ *key = dp_dict_key_field(at.type);
        const dp_field_ *value = dp_dict_value_field(at.type);
        void *entry;
        DP_TRY(dp_list_grow(at.type, at.data, &trial->arena, &entry, error));
        DP_TRY(store(trial, key->type, (char *)entry + key->offset, change->new_key));
        /* With quotes in it, a key can be spelt so that the path missed the entry that has it. */
        char *added = (char *)entry + value->offset;
        if (dp_dict_find(at.type, at.data, dp_entry_key(at.type, entry)) != added)
            return DP_FAIL(error, DP_DUPLICATE_KEY, "the key exists; write it as [\"KEY\"]");
        at = (dp_child){.type = value->type, .data = added};
    }
    return store(trial, at.type, at.data, change->value);
}

/* The pool's hook that checks a definition and derives data from it, if there is one. */
static const dp_member_ *finisher_of(const dp_change *change)
{
    if (!change->pack)
        return NULL;
    const dp_family *family = change->console->session->options.library->family;
    const dp_member_ *member = dp_family_member(family, change->dataport.type);
    return member->finish ? member : NULL;
}

static dp_status finish(attempt *trial)
{
    void *object = dp_unconst(trial->change->dataport.object);
    return finisher_of(trial->change)->finish(object, &trial->arena, error_of(trial));
}

/* Nobody knows what a step needs until it has run, so it gets each gap in turn until one will do.
 * A failed turn may leave the value part-written. */
static dp_status run_in_a_gap(attempt *trial, dp_status (*step)(attempt *), bool may_undo)
{
    dp_console *console = trial->change->console;
    for (size_t size = 0;; size++) {
        dp_block *block = dp_block_take_gap(console, size);
        if (!block && size > 0)
            return dp_block_fail(console);
        size = block ? block->size : 0;
        trial->arena = dp_arena_over("console", block ? dp_block_bytes(block) : NULL, size);
        dp_status status = step(trial);
        if (block) {
            dp_block_trim(console, block, trial->arena.kept, trial->arena.peak);
            if (status == DP_OK && trial->arena.kept > 0)
                dp_block_assign(console, trial->arena.bytes, &trial->change->dataport,
                                DP_BLOCK_VALUE);
            else
                dp_block_give(console, trial->arena.bytes);
        }
        if (status != DP_FULL)
            return status;
        if (may_undo)
            dp_memcpy(trial->bytes, trial->saved, trial->size);
    }
}

/* Puts the path that was typed in front of the error's. */
static void blame(dp_span path, dp_error *error)
{
#if DP_CONFIG_MESSAGES
    char inner[sizeof error->path];
    dp_memcpy(inner, error->path, sizeof inner);
    path.length -= path.length > 0 && path.bytes[path.length - 1] == '.';
    bool has_dot = path.length > 0 && inner[0] != '\0' && inner[0] != '[';
    dp_format(error->path, sizeof inner, "%.*s%s%s", DP_SPAN_ARGS(path), has_dot ? "." : "", inner);
#else
    (void)path;
    (void)error;
#endif
}

static void find_anchor(attempt *trial)
{
    dp_child *anchor = &trial->anchor;
    while (trial->rest.length > 0 && !dp_type_is_in_arena(anchor->type) &&
           anchor->type->kind != DP_KIND_POLYMORPHIC)
        (void)dp_path_step(anchor->type, anchor->data, &trial->rest, anchor, NULL);
}

dp_status dp_change_apply(const dp_change *change)
{
    dp_console *console = change->console;
    const dp_type *type = change->dataport.type;
    void *object = dp_unconst(change->dataport.object);
    attempt trial = {
        .change = change, .anchor = {.type = type, .data = object}, .rest = change->path};
    find_anchor(&trial);
    bool finishes = finisher_of(change) != NULL;
    trial.bytes = finishes ? object : trial.anchor.data;
    trial.size = finishes ? type->size : trial.anchor.type->size;
    void *saved = dp_block_take(console, trial.size, dp_type_align(type));
    if (!saved)
        return dp_block_fail(console);
    trial.saved = dp_memcpy(saved, trial.bytes, trial.size);

    dp_status status = run_in_a_gap(&trial, write_value, true);
    dp_span at_fault = change->path;
    if (status == DP_OK) {
        at_fault.length -= trial.rest.length;
        status = check_read_only(&trial);
    }
    if (status != DP_OK)
        blame(at_fault, error_of(&trial));
    if (status == DP_OK && finishes)
        status = run_in_a_gap(&trial, finish, false);
    if (status != DP_OK)
        dp_memcpy(trial.bytes, saved, trial.size);
    dp_block_give(console, saved);
    dp_block_collect(console, object, type, type->size);
    return status;
}
