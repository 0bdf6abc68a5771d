#include "build.h"

#include "../property/value.h"
#include "../serial/reader.h"
#include "../type/defaults.h"
#include "dict_merge.h"
#include "records.h"
#include "references.h"
#include "required.h"

static dp_status skip_reserved(dp_reader *reader, dp_span text)
{
    dp_load *load = reader->context;
    dp_reserved_key key = dp_classify_key(load, text);
    if (key == DP_RESERVED_COUNT) {
        load->odd_key_at = reader->lexer.input.token_offset;
        return DP_UNKNOWN_KEY;
    }
    /* Only an early read meets a key that the scan has not, and it then gives up. */
    if (!(load->keys_to_skip >> key & 1))
        return DP_UNSUPPORTED;
    load->keys_to_skip &= ~(1u << key);
    return dp_lexer_skip(&reader->lexer);
}

static dp_status note_given(dp_reader *reader, const dp_field_ *field, void *data)
{
    const dp_load *load = reader->context;
    dp_required_note(load->reading, field, data);
    return DP_OK;
}

void dp_load_start_reader(dp_load *load)
{
    dp_reader *reader = &load->reader;
    reader->arena = &load->arena;
    reader->skip_unknown = load->options->skip_unknown;
    reader->reserved = skip_reserved;
    reader->given = note_given;
    reader->context = load;
    reader->lexer.name_key = load->keys[DP_RESERVED_NAME].bytes;
    reader->lexer.strict = load->options->strict;
    reader->lexer.input.scratch = load->scratch;
    reader->lexer.input.error = load->error;
}

dp_status dp_read_rest(dp_load *load, dp_draft *draft, unsigned keys_to_skip)
{
    load->reading = draft;
    load->keys_to_skip = keys_to_skip;
    return dp_read_members(&load->reader, draft->cache->type, draft->data);
}

/* The reader suggests only fields, but a key one slip from a reserved one was meant for that. */
static void suggest_reserved(const dp_load *load)
{
    dp_span key = load->reader.lexer.input.text;
    dp_nearest nearest = dp_nearest_to(key);
    for (unsigned at = 0; at < DP_RESERVED_COUNT; at++)
        dp_nearest_offer(&nearest, load->keys[at]);
    if (nearest.distance > 1)
        return;
    dp_error_say(load->error, DP_UNKNOWN_KEY, "unknown key \"%.*s\"", DP_SPAN_ARGS(key));
    dp_nearest_suggest(&nearest, load->error);
}

static dp_status read_range(dp_load *load, dp_draft *draft, const dp_source_range *range)
{
    load->reader.resolve = dp_resolve_finally;
    load->odd_key_at = 0;
    DP_TRY(dp_reopen_range(load, range));
    dp_status status = dp_read_rest(load, draft, (1u << DP_RESERVED_COUNT) - 1);
    if (status == DP_UNKNOWN_KEY && load->odd_key_at == load->reader.lexer.input.token_offset)
        DP_MESSAGE(suggest_reserved(load));
    return status;
}

/* A pool's hook sees values and no text, so its failure comes with a path alone. This finds that
 * path in the definition's text. */

#if DP_CONFIG_MESSAGES

static bool open_next_value(dp_lexer *lexer)
{
    return dp_lexer_value(lexer) == DP_OK && lexer->token <= DP_TOKEN_ELEMENT;
}

static bool has_next(dp_lexer *lexer)
{
    return dp_lexer_next(lexer) == DP_OK && lexer->token != DP_TOKEN_END;
}

/* Goes on to the member that names that field, or any of the type's for NULL. */
static bool find_member(dp_lexer *lexer, const dp_type *type, const dp_field_ *wanted)
{
    while (has_next(lexer)) {
        size_t ordinal;
        const dp_field_ *field = lexer->token == DP_TOKEN_TEXT
                                     ? NULL
                                     : dp_find_field(type, lexer->input.text, false, &ordinal);
        if (field && (!wanted || field == wanted))
            return true;
        if (dp_lexer_skip(lexer) != DP_OK)
            break;
    }
    return false;
}

/* Opens an object in a list. Each member that names the list is one item or holds several. */
static bool open_item(dp_lexer *lexer, const dp_type *type, const dp_field_ *list, size_t index)
{
    while (find_member(lexer, type, list) && open_next_value(lexer)) {
        dp_lexer_position inside = dp_lexer_mark(lexer);
        bool is_item =
            lexer->token == DP_TOKEN_OBJECT ||
            (lexer->token == DP_TOKEN_ELEMENT && find_member(lexer, list->type->item, NULL));
        dp_lexer_rewind(lexer, &inside);
        if (is_item && index-- == 0)
            return true;
        while (has_next(lexer)) {
            if (!is_item && lexer->token != DP_TOKEN_KEY && index-- == 0)
                return open_next_value(lexer);
            if (dp_lexer_skip(lexer) != DP_OK)
                return false;
        }
    }
    return false;
}

static const dp_field_ *take_path_field(const dp_type *type, const char **path)
{
    dp_span key = {*path, 0};
    while (**path && **path != '.' && **path != '[')
        key.length = (size_t)(++*path - key.bytes);
    size_t ordinal;
    const dp_field_ *field = dp_find_field(type, key, true, &ordinal);
    return field && field->type ? field : NULL;
}

static bool take_index(const char **path, size_t *index)
{
    if (**path != '[')
        return false;
    for (*index = 0; *++*path >= '0' && **path <= '9';)
        *index = *index * 10 + (size_t)(**path - '0');
    return **path == ']' && ++*path;
}

/* Follows objects and lists of them from the open object. The result is the offset of the value,
 * or else of the last item on the way, or else 0. */
static size_t follow_error_path(dp_lexer *lexer, const dp_type *type, const char *path)
{
    size_t item_offset = 0;
    for (const dp_field_ *field; (field = take_path_field(type, &path)) != NULL; path++) {
        const dp_type *inner = field->type;
        size_t index;
        if (inner->kind != DP_KIND_DICT && inner->item && inner->item->kind == DP_KIND_OBJECT &&
            take_index(&path, &index)) {
            if (!open_item(lexer, type, field, index))
                break;
            item_offset = lexer->input.token_offset;
            inner = inner->item;
        } else if (!find_member(lexer, type, field) || dp_lexer_value(lexer) != DP_OK) {
            break;
        } else if (*path != '.' || inner->kind != DP_KIND_OBJECT ||
                   lexer->token > DP_TOKEN_ELEMENT) {
            return lexer->input.token_offset;
        }
        if (*path != '.')
            break;
        type = inner;
    }
    return item_offset;
}

/* Moves the place to where the draft's text or patches last give the value at the recorded
 * failure's path, if they do. Only a build with messages has paths, and so this. */
static void locate_path(dp_load *load, const dp_draft *draft, const dp_source **file,
                        size_t *offset)
{
    dp_lexer *lexer = &load->reader.lexer;
    if (!load->error || load->error->path[0] == '\0')
        return;
    lexer->input.error = NULL;
    for (const dp_source_range *range = &draft->text; range; range = range->next) {
        if (dp_reopen_range(load, range) != DP_OK)
            break;
        size_t found = follow_error_path(lexer, draft->cache->type, load->error->path);
        if (found > 0) {
            *file = range->file;
            *offset = found;
        }
    }
    lexer->input.error = load->error;
}

#endif

/* Nothing writes to what is already in an arena, so a child shares the strings and lists of a
 * parent in its own pack. Another pack's may move or go, and are copied. */
dp_status dp_inherit(dp_load *load, dp_draft *draft)
{
    const dp_row *parent = draft->parent;
    if (draft->record->parent) {
        dp_memcpy(draft->data, draft->record->parent->draft->data, parent->type->size);
    } else {
        DP_TRY(
            dp_check_references(load->library, load->pack, parent, &load->refers_out, load->error));
        DP_TRY(dp_copy_value(parent->type, draft->data, parent->object, &load->arena, load->error));
    }
    return dp_required_inherit(load, draft);
}

static dp_status apply_range(dp_load *load, dp_draft *draft, const dp_source_range *range,
                             size_t *fault_at)
{
    const dp_type *type = draft->cache->type;
    *fault_at = range->start;
    if (range->type && !dp_type_is_a(type, range->type))
        return DP_FAIL(load->error, DP_WRONG_TYPE, "a patch cannot change its type from %s to %s",
                       dp_type_name(type), dp_type_name(range->type));
    DP_TRY(dp_dict_merge_collect(load));
    dp_status status = read_range(load, draft, range);
    *fault_at = load->reader.lexer.input.token_offset;
    return status;
}

static void read_ranges(dp_load *load, dp_draft *draft)
{
    size_t staged = dp_arena_staged(load->scratch);
    const dp_source_range *faulty = &draft->text;
    size_t fault_at = faulty->start;
    bool has_many_patches = draft->text.next && draft->text.next->next;
    dp_status status = has_many_patches ? dp_dict_merge_open(load, draft) : DP_OK;
    for (const dp_source_range *range = draft->is_read ? draft->text.next : &draft->text;
         range && status == DP_OK; range = range->next)
        status = apply_range(load, draft, faulty = range, &fault_at);
    if (status == DP_OK && has_many_patches)
        status = dp_dict_merge_close(load);
    load->merges = NULL;
    load->reader.recall = NULL;
    dp_arena_rewind_staged(load->scratch, staged);
    if (status != DP_OK) {
        draft->state = DP_DRAFT_BAD;
        dp_load_report(load, status, faulty->file, fault_at, draft->record);
    }
}

/* Not if its parent has changed since. Nor if a reference is bad: reading it again then meets the
 * fault in its place in the file. */
static bool early_read_stands(dp_load *load, const dp_draft *draft)
{
    const dp_record *parent = draft->record->parent;
    if (parent && (!parent->draft->is_read || parent->draft->text.next))
        return false;
    return !draft->has_placeholders || dp_replace_placeholders(load, draft);
}

static void build_draft(dp_load *load, dp_draft *draft)
{
    const dp_record *parent = draft->record->parent;
    if (parent && parent->draft->state == DP_DRAFT_BAD) {
        draft->state = DP_DRAFT_BAD;
        return;
    }
    if (draft->is_read && !early_read_stands(load, draft)) {
        draft->is_read = false;
        dp_apply_defaults(draft->cache->type, draft->data);
    }
    dp_status status = draft->parent && !draft->is_read ? dp_inherit(load, draft) : DP_OK;
    if (status == DP_OK && (!draft->is_read || draft->text.next))
        read_ranges(load, draft);
    if (status == DP_OK && draft->state != DP_DRAFT_BAD && !draft->is_abstract)
        status = dp_required_check(draft, load->error);
    if (status != DP_OK)
        dp_draft_report(load, draft, status);
}

/* Hooks run last, so that children copy their parents as the files gave them. */
static void finish_draft(dp_load *load, dp_draft *draft)
{
    if (draft->state == DP_DRAFT_BAD || draft->is_abstract || !draft->cache->member->finish)
        return;
    dp_status status = draft->cache->member->finish(draft->data, &load->arena, load->error);
    if (status == DP_OK)
        return;
    const dp_source *file = draft->text.file;
    size_t offset = draft->text.start;
#if DP_CONFIG_MESSAGES
    locate_path(load, draft, &file, &offset);
#endif
    draft->state = DP_DRAFT_BAD;
    dp_load_report(load, status, file, offset, draft->record);
}

void dp_build_drafts(dp_load *load)
{
    for (dp_draft *draft = load->to_build; draft && !load->has_stopped;
         draft = draft->next_to_build)
        build_draft(load, draft);
    for (dp_draft *draft = load->drafts; draft && !load->has_stopped; draft = draft->next)
        finish_draft(load, draft);
}
