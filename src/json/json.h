/* JSON behind the token interface: RFC 8259, and unless strict also comments, trailing commas, a
 * byte order mark, UTF-16, and true, false and null in any letter case. */
#ifndef DP_JSON_JSON_H
#define DP_JSON_JSON_H

#include "../core/token.h"

/* dp_lexer.state */
enum {
    DP_JSON_BEFORE_VALUE,
    DP_JSON_JUST_OPENED,
    DP_JSON_AFTER_VALUE
};

extern const dp_syntax dp_json_syntax;

dp_status dp_json_value(dp_lexer *lexer);
dp_status dp_json_next(dp_lexer *lexer);
dp_status dp_json_skip(dp_lexer *lexer);

#endif
