/* Reading values from tokens that tell objects, lists and scalars apart, as JSON's do. */
#ifndef DP_SERIAL_TOKEN_READER_H
#define DP_SERIAL_TOKEN_READER_H

#include "frames.h"

/* The members of a dp_read_format. */
dp_status dp_tokens_begin(dp_reader *reader, const dp_type *type, void *data, unsigned traits);
dp_status dp_tokens_text(dp_reader *reader, const dp_type *type);
dp_status dp_tokens_store_text(dp_reader *reader, const dp_type *type, void *data);

/* Whether the token is stored as a number, and never as a name, even where an enum has such names.
 */
DP_INLINE bool dp_token_is_plain_number(const dp_lexer *lexer, const dp_type *type)
{
    return lexer->token == DP_TOKEN_NUMBER && !lexer->strict &&
           (!DP_CONFIG_FULL_READER ||
            !dp_type_is_among(type, DP_KINDS(ACCESSOR) | DP_KINDS(FLAGS)));
}

/* Reads one member of the innermost frame, or closes it. */
dp_status dp_tokens_step(dp_reader *reader);

/* Reads the value that comes next into the innermost frame's current member. */
dp_status dp_tokens_read_slot(dp_reader *reader, dp_slot *slot);

/* Does to a value what null does, for a format that has another way to spell it. */
dp_status dp_read_null(dp_reader *reader, const dp_slot *slot);

#endif
