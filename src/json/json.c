#include "json.h"

#include "../property/store.h"
#include "../serial/reader.h"
#include "../serial/token_reader.h"
#include "json_fast.h"
#include "json_lexer.h"
#include "json_writer.h"

/* The lexer has scanned a number already. */
static dp_status store_json_token(dp_reader *reader, const dp_type *type, void *data)
{
    dp_lexer *lexer = &reader->lexer;
    if (!dp_token_is_plain_number(lexer, type))
        return dp_tokens_store_text(reader, type, data);
    dp_input_release_text(&lexer->input);
    return dp_store_decimal(type, data, &lexer->number, lexer->input.text, lexer->input.error);
}

const dp_read_format dp_json_reading = {.syntax = &dp_json_syntax,
                                        .begin = dp_tokens_begin,
                                        .step = dp_json_steps,
                                        .one_step = dp_tokens_step,
                                        .text = dp_tokens_text,
                                        .store = store_json_token};

dp_status dp_read_json(dp_property value, const dp_source *source, dp_arena *arena,
                       const dp_read_options *options, dp_error *error)
{
    dp_reader reader;
    dp_reader_set_up(&reader, arena, options, error);
    return dp_read_whole(&reader, value, source, &dp_json_reading);
}

const dp_format dp_json = {"json", &dp_json_reading, &dp_json_writing};
