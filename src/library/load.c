#include "load.h"

#include "../serial/reader.h"
#include "../type/type.h"

#define MOST_FAILURES 1000

static dp_status load_locate(dp_load *load, dp_status status, const dp_source *file, size_t offset);

void dp_load_report(dp_load *load, dp_status status, const dp_source *file, size_t offset,
                    const dp_record *record)
{
    if (file)
        status = load_locate(load, status, file, offset);
    if (record)
        (void)dp_in_definition(load->error, record->row.name, status);
    if (load->failures++ == 0) {
        load->status = status;
        if (load->first_error && load->first_error != load->error)
            *load->first_error = *load->error;
    }
    if (load->options->on_error)
        load->options->on_error(load->options->context, load->error);
    load->has_stopped =
        !load->options->on_error || status == DP_FULL || load->failures == MOST_FAILURES;
}

void dp_draft_report(dp_load *load, dp_draft *draft, dp_status status)
{
    draft->state = DP_DRAFT_BAD;
    dp_load_report(load, status, draft->text.file, draft->text.start, draft->record);
}

void *dp_load_stage(dp_load *load, size_t size, size_t align)
{
    void *room = dp_arena_stage(load->scratch, size, align);
    if (!room)
        (void)dp_arena_fail(load->scratch, load->error);
    return room;
}

dp_type_cache *dp_load_cache(dp_load *load, const dp_type *type)
{
    dp_type_cache **place = &load->caches;
    while (*place && (*place)->type != type)
        place = &(*place)->next;
    dp_type_cache *cache = *place;
    if (cache) {
        *place = cache->next;
    } else {
        cache = dp_load_stage(load, sizeof *cache, _Alignof(dp_type_cache));
        if (!cache)
            return NULL;
        *cache =
            (dp_type_cache){.type = type, .member = dp_family_member(load->library->family, type)};
        for (unsigned key = 0; type->kind == DP_KIND_OBJECT && key < DP_RESERVED_COUNT; key++) {
            size_t ordinal;
            if (dp_find_field(type, load->keys[key], load->options->strict, &ordinal))
                cache->shared_keys |= (uint16_t)(1u << key);
        }
    }
    /* Files tend to keep the definitions of a type together. */
    cache->next = load->caches;
    return load->caches = cache;
}

dp_reserved_key dp_classify_key(const dp_load *load, dp_span key)
{
    unsigned at = 0;
    while (at < DP_RESERVED_COUNT &&
           (key.length != load->keys[at].length ||
            (!dp_span_is(key, load->keys[at].bytes) &&
             (load->options->strict || !dp_span_is_folded(key, load->keys[at].bytes)))))
        at++;
    return (dp_reserved_key)at;
}

dp_status dp_load_open(dp_load *load, const dp_source *file)
{
    load->open_file = NULL;
    dp_reader *reader = &load->reader;
    DP_TRY(dp_reader_recognise(reader, file, load->formats, &load->open_format));
    reader->lexer.own = load->lexer_states[load->open_format];
    dp_status status = dp_reader_start(reader, load->formats[load->open_format]->read);
    load->lexer_states[load->open_format] = reader->lexer.own;
    DP_TRY(status);
    load->open_file = file;
    return DP_OK;
}

/* Places at even steps through a file, so that each failure's line is counted from near it. */
typedef struct dp_line_marks {
    struct dp_line_marks *next;
    const dp_source *file;
    size_t step;
    size_t known; /* the first is the start */
    dp_text_place places[];
} line_marks;

#define LEAST_STEP 256

/* A load that has failed keeps nothing, so these take a little of the room that it has left. */
static line_marks *marks_of(dp_load *load, const dp_source *file)
{
    line_marks *marks = load->line_marks;
    while (marks && marks->file != file)
        marks = marks->next;
    if (marks || load->failures == 0)
        return marks;
    size_t step = LEAST_STEP, most = dp_arena_room(&load->arena) / (16 * sizeof(dp_text_place));
    while (most > 0 && file->size / step > most)
        step *= 2;
    marks = most == 0
                ? NULL
                : dp_arena_keep(&load->arena,
                                sizeof *marks + (file->size / step + 1) * sizeof(dp_text_place),
                                _Alignof(line_marks));
    if (marks) {
        *marks = (line_marks){load->line_marks, file, step, 1};
        marks->places[0] = (dp_text_place){0};
        load->line_marks = marks;
    }
    return marks;
}

static dp_text_place place_before(dp_load *load, const dp_source *file, size_t offset)
{
    line_marks *marks = offset < file->size ? marks_of(load, file) : NULL;
    if (!marks)
        return (dp_text_place){0};
    size_t wanted = offset / marks->step;
    for (dp_text_place *place; marks->known <= wanted; marks->known++) {
        place = &marks->places[marks->known];
        *place = place[-1];
        dp_input_count_to(&load->reader.lexer.input, place, marks->known * marks->step);
    }
    return marks->places[wanted];
}

/* As dp_input_locate, for a byte of any of the files. */
static dp_status load_locate(dp_load *load, dp_status status, const dp_source *file, size_t offset)
{
    dp_input *input = &load->reader.lexer.input;
    if (input->source != file) {
        input->error = NULL;
        (void)dp_load_open(load, file);
        input->error = load->error;
    }
    dp_input_blame(input, offset);
    dp_text_place place = place_before(load, file, offset);
    status = dp_input_locate_from(input, &place, status);
    if (input->has_failed)
        load->open_file = NULL;
    return status;
}

dp_status dp_reopen_range(dp_load *load, const dp_source_range *range)
{
    dp_lexer *lexer = &load->reader.lexer;
    if (load->open_file != range->file) {
        load->open_file = NULL;
        DP_TRY(dp_input_open(&lexer->input, range->file));
        load->open_file = range->file;
        lexer->input.encoding = range->encoding;
        load->reader.format = load->formats[range->format]->read;
        lexer->syntax = load->reader.format->syntax;
        lexer->own = load->lexer_states[range->format];
    }
    dp_lexer_seek(lexer, range->value, 1);
    DP_TRY(dp_lexer_value(lexer));
    if (lexer->token != DP_TOKEN_OBJECT && lexer->token != DP_TOKEN_ELEMENT)
        return DP_FAIL(lexer->input.error, DP_IO_FAILED,
                       "the file changed while it was being read");
    return DP_OK;
}

void dp_fill_reserved_keys(dp_mount_options *options)
{
    options->type_key = options->type_key ? options->type_key : "_type";
    options->name_key = options->name_key ? options->name_key : "_name";
    options->extends_key = options->extends_key ? options->extends_key : "_extends";
    options->abstract_key = options->abstract_key ? options->abstract_key : "_abstract";
    options->patch_key = options->patch_key ? options->patch_key : "_patch";
    options->replace_key = options->replace_key ? options->replace_key : "_replace";
    options->remove_key = options->remove_key ? options->remove_key : "_remove";
    options->append_key = options->append_key ? options->append_key : "_append";
    options->multiply_key = options->multiply_key ? options->multiply_key : "_multiply";
    options->add_key = options->add_key ? options->add_key : "_add";
    options->optional_key = options->optional_key ? options->optional_key : "_optional";
}
