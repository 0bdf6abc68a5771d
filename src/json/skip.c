/* Skipping, which packs and late type tags do much of. */
#include "plain.h"

#if DP_SHORT_CUTS

DP_INLINE const char *pass_digits(const char *at, const char *limit)
{
    if (!dp_is_digit(*at))
        return NULL;
    while (dp_is_digit(*++at) && at < limit) {
    }
    return at;
}

DP_INLINE const char *pass_scalar(const char *at, const char *limit)
{
    if (*at == '"') {
        at = dp_json_string_end(at, limit);
        return at ? at + 1 : NULL;
    }
    if (*at > '9') {
        bool is_false = *at == 'f';
        if (!dp_same_bytes(at + is_false, is_false ? "alse" : *at == 't' ? "true" : "null", 4))
            return NULL;
        at += 4 + is_false;
    } else {
        at += *at == '-';
        at = *at == '0' ? at + 1 : pass_digits(at, limit);
        if (at && *at == '.')
            at = pass_digits(at + 1, limit);
    }
    return at && dp_json_ends_word(at) ? at : NULL;
}

/* Each of these two moves the lexer on by a token, or returns false. */

DP_INLINE bool pass_value(dp_lexer *lexer, const char *limit)
{
    const char *at = lexer->input.cursor;
    if ((*at | 0x20) != '{') {
        at = pass_scalar(at, limit);
        if (at)
            dp_json_settle(lexer, at, DP_JSON_AFTER_VALUE);
        return at != NULL;
    }
    if (lexer->depth >= DP_CONFIG_MAX_DEPTH)
        return false;
    lexer->is_object[lexer->depth++] = *at == '{';
    dp_json_settle(lexer, at + 1, DP_JSON_JUST_OPENED);
    return true;
}

DP_INLINE bool pass_to_member(dp_lexer *lexer, const char *limit)
{
    bool is_object = lexer->is_object[lexer->depth - 1];
    char closer = (char)(is_object ? '}' : ']');
    const char *at = dp_json_next_member(lexer->input.cursor, limit,
                                         lexer->state == DP_JSON_JUST_OPENED, closer);
    if (at && *at == closer) {
        lexer->depth--;
        dp_json_settle(lexer, at + 1, DP_JSON_AFTER_VALUE);
        return true;
    }
    if (at && is_object) {
        at = *at == '"' ? dp_json_string_end(at, limit) : NULL;
        at = at ? dp_json_after_key(at, limit) : NULL;
    }
    /* A comment may hide the end of a list. */
    if (!at || *at == '/')
        return false;
    dp_json_settle(lexer, at, DP_JSON_BEFORE_VALUE);
    return true;
}

DP_INLINE bool pass_token(dp_lexer *lexer)
{
    dp_input *input = &lexer->input;
    if ((size_t)(input->end - input->cursor) <= DP_JSON_MARGIN + 1)
        return false;
    const char *limit = input->end - DP_JSON_MARGIN;
    if (lexer->state != DP_JSON_BEFORE_VALUE)
        return pass_to_member(lexer, limit);
    input->cursor += *input->cursor == ' ';
    return pass_value(lexer, limit);
}

#endif

dp_status dp_json_skip(dp_lexer *lexer)
{
    unsigned depth = lexer->depth;
    do {
#if DP_SHORT_CUTS
        if (DP_LIKELY(pass_token(lexer)))
            continue;
#endif
        DP_TRY(lexer->state == DP_JSON_BEFORE_VALUE ? dp_json_value(lexer) : dp_json_next(lexer));
    } while (lexer->depth > depth);
    return DP_OK;
}
