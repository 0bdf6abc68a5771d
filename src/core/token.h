/* The token interface: what the one reader asks of a syntax. */
#ifndef DP_CORE_TOKEN_H
#define DP_CORE_TOKEN_H

#include "arena.h"

typedef enum dp_token {
    DP_TOKEN_FAILED, /* the lexer's `status` says why */
    DP_TOKEN_END,    /* of the object or list */
    DP_TOKEN_MORE,   /* a key, or the start of an item */
    DP_TOKEN_OBJECT,
    DP_TOKEN_LIST,
    DP_TOKEN_STRING,
    DP_TOKEN_NUMBER,
    DP_TOKEN_TRUE,
    DP_TOKEN_FALSE,
    DP_TOKEN_NULL
} dp_token;

typedef struct dp_lexer dp_lexer;

typedef struct dp_syntax {
    dp_token (*value)(dp_lexer *lexer);
    dp_token (*key)(dp_lexer *lexer);
    dp_token (*item)(dp_lexer *lexer);
    dp_token (*finish)(dp_lexer *lexer);
} dp_syntax;

struct dp_lexer {
    const char *cursor;
    const char *end;
    const char *token_start;
    dp_span text; /* of the last key, string or number, until scratch is next used */
    const dp_syntax *syntax;
    const dp_source *source;
    dp_arena *scratch;
    dp_error *error;
    dp_status status;
    bool strict;
    bool just_opened;
};

dp_status dp_lexer_open(dp_lexer *lexer, const dp_syntax *syntax, const dp_source *source);

/* Gives the recorded failure the position of the last token. Lines are counted only here. */
void dp_lexer_locate(const dp_lexer *lexer);

#endif
