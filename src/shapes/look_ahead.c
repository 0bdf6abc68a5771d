#include "look_ahead.h"

dp_status dp_next_key(dp_lexer *lexer, bool *is_keyed)
{
    *is_keyed = false;
    DP_TRY(dp_lexer_next(lexer));
    if (lexer->token != DP_TOKEN_CHILD || !dp_span_is(lexer->input.text, "item"))
        return DP_OK;
    dp_lexer_position named = dp_lexer_mark(lexer);
    DP_TRY(dp_lexer_value(lexer));
    for (;;) {
        DP_TRY(dp_lexer_next(lexer));
        if (lexer->token != DP_TOKEN_KEY)
            break;
        *is_keyed = dp_span_is(lexer->input.text, "_key");
        DP_TRY(dp_lexer_value(lexer));
        if (*is_keyed)
            break;
    }
    dp_lexer_rewind(lexer, &named);
    lexer->token = DP_TOKEN_CHILD;
    if (!*is_keyed)
        lexer->input.text = dp_span_of("item");
    return DP_OK;
}
