/* Having the reader fill a definition from its text. */
#include "../core/nearest.h"
#include "load.h"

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
    reader->lexer.strict = load->options->strict;
    reader->lexer.input.scratch = load->scratch;
    reader->lexer.input.error = load->error;
}

dp_status dp_load_open(dp_load *load, const dp_source *file)
{
    load->open_file = NULL;
    DP_TRY(dp_reader_open_any(&load->reader, file));
    load->open_file = file;
    return DP_OK;
}

dp_status dp_load_locate(dp_load *load, dp_status status, const dp_source *file, size_t offset)
{
    dp_input *input = &load->reader.lexer.input;
    if (input->source != file) {
        input->error = NULL;
        (void)dp_load_open(load, file);
        input->error = load->error;
    }
    input->token_offset = offset;
    status = dp_input_locate(input, status);
    if (input->has_failed)
        load->open_file = NULL;
    return status;
}

dp_status dp_read_rest(dp_load *load, dp_draft *draft, unsigned keys_to_skip)
{
    load->reading = draft;
    load->keys_to_skip = keys_to_skip;
    return dp_read_members(&load->reader, draft->outline->type, draft->body);
}

dp_status dp_reopen_part(dp_load *load, const dp_part *part)
{
    dp_lexer *lexer = &load->reader.lexer;
    if (load->open_file != part->file) {
        load->open_file = NULL;
        DP_TRY(dp_input_open(&lexer->input, part->file));
        load->open_file = part->file;
        lexer->input.encoding = part->dialect.encoding;
        load->reader.grammar = load->grammars[part->dialect.is_xml];
        lexer->syntax = load->reader.grammar->syntax;
    }
    dp_lexer_seek(lexer, part->value, 1);
    DP_TRY(dp_lexer_value(lexer));
    if (lexer->token != DP_TOKEN_OBJECT && lexer->token != DP_TOKEN_ELEMENT)
        return DP_FAIL(lexer->input.error, DP_IO_FAILED,
                       "the file changed while it was being read");
    return DP_OK;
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

dp_status dp_read_part(dp_load *load, dp_draft *draft, const dp_part *part)
{
    load->reader.resolve = dp_resolve_finally;
    load->odd_key_at = 0;
    DP_TRY(dp_reopen_part(load, part));
    dp_status status = dp_read_rest(load, draft, (1u << DP_RESERVED_COUNT) - 1);
    if (status == DP_UNKNOWN_KEY && load->odd_key_at == load->reader.lexer.input.token_offset)
        DP_MESSAGE(suggest_reserved(load));
    return status;
}
