#include "reader.h"

dp_status dp_skip_value(dp_lexer *lexer, size_t depth)
{
    bool is_object[DP_CONFIG_MAX_DEPTH] = {0};
    size_t open = 0;
    do {
        dp_token token = DP_TOKEN_MORE;
        if (open > 0)
            token = is_object[open - 1] ? lexer->syntax->key(lexer) : lexer->syntax->item(lexer);
        if (token == DP_TOKEN_MORE)
            token = lexer->syntax->value(lexer);
        if (token == DP_TOKEN_FAILED)
            return lexer->status;
        if (token == DP_TOKEN_END) {
            open--;
        } else if (token == DP_TOKEN_OBJECT || token == DP_TOKEN_LIST) {
            if (depth + open >= DP_CONFIG_MAX_DEPTH)
                return DP_FAIL(lexer->error, DP_TOO_DEEP, "nested more than %zu deep",
                               (size_t)DP_CONFIG_MAX_DEPTH);
            is_object[open++] = token == DP_TOKEN_OBJECT;
        }
    } while (open > 0);
    return DP_OK;
}
