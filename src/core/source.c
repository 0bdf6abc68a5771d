#include "token.h"

dp_source dp_source_from_text(const char *name, const char *text)
{
    return (dp_source){.name = name, .bytes = text, .size = dp_strlen(text)};
}

dp_status dp_lexer_open(dp_lexer *lexer, const dp_syntax *syntax, const dp_source *source)
{
    static const char byte_order_mark[] = "\xef\xbb\xbf";
    lexer->syntax = syntax;
    lexer->source = source;
    lexer->token_start = NULL;
    if (!source->bytes)
        return DP_FAIL(lexer->error, DP_UNSUPPORTED, "the source is not in memory");
    lexer->cursor = source->bytes;
    lexer->end = lexer->cursor + source->size;
    if (!lexer->strict &&
        dp_span_starts_with((dp_span){lexer->cursor, source->size}, byte_order_mark))
        lexer->cursor += sizeof byte_order_mark - 1;
    return DP_OK;
}

void dp_lexer_locate(const dp_lexer *lexer)
{
    dp_error *error = lexer->error;
    if (!error)
        return;
    error->file = lexer->source->name;
    error->line = 1;
    error->column = 1;
    for (const char *at = lexer->source->bytes; lexer->token_start && at < lexer->token_start;
         at++) {
        if (*at == '\n' || (*at == '\r' && (at + 1 == lexer->end || at[1] != '\n'))) {
            error->line++;
            error->column = 1;
        } else if (((uint8_t)*at & 0xc0) != 0x80) {
            error->column++;
        }
    }
}
