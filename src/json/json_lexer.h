/* JSON behind the token interface: RFC 8259, and unless strict also comments, trailing commas, a
 * byte order mark, UTF-16, hexadecimal, and true, false and null in any letter case. */
#ifndef DP_JSON_JSON_LEXER_H
#define DP_JSON_JSON_LEXER_H

#include "../core/scan.h"
#include "../serial/token.h"

/* dp_lexer.state */
enum {
    DP_JSON_BEFORE_VALUE,
    DP_JSON_JUST_OPENED,
    DP_JSON_AFTER_VALUE
};

extern const dp_syntax dp_json_syntax;

/* Whether a number or keyword may end here. The lexer takes a whole word, or refuses it. */
DP_INLINE bool dp_json_ends_word(const char *at)
{
    return DP_LIKELY((uint8_t)*at <= ',' && *at != '+') || (*at | 0x20) == '}';
}

/* Scanning the usual JSON with the cursor in a register. NULL means that the text is unusual or
 * wrong, and is left to the lexer. */

#if DP_CONFIG_FAST

/* No token starts at or past `limit`, which is this far from the window's end. That covers a short
 * token, the marks after it and the strides in which scans stop. */
#define DP_JSON_MARGIN (2 * DP_STRIDE + 16)

DP_INLINE void dp_json_settle(dp_lexer *lexer, const char *at, unsigned state)
{
    dp_input_move_to(&lexer->input, at);
    lexer->state = (uint8_t)state;
}

/* Passes the part of a string that needs no decoding. */
DP_INLINE const char *dp_json_pass_text(const char *at, const char *limit)
{
    at = dp_pass_plain(at, limit, '"', '\\', '"');
    return DP_LIKELY((uint8_t)*at < 0x80) ? at : dp_pass_text(at, limit, '"', '\\', '"');
}

/* The closing quote of the string that opens at `at`, if it needs no decoding; or NULL. */
DP_INLINE const char *dp_json_string_end(const char *at, const char *limit)
{
    at = dp_json_pass_text(at + 1, limit);
    return DP_LIKELY(*at == '"' && at < limit) ? at : NULL;
}

/* Where the member after `at` starts, or the frame's closing mark. */
DP_INLINE const char *dp_json_next_member(const char *at, const char *limit, bool is_first,
                                          char closer)
{
    if (DP_UNLIKELY(is_first || *at != ',')) {
        if ((at = dp_pass_blanks(at, limit)) >= limit)
            return NULL;
        if (DP_LIKELY(is_first || *at == closer))
            return at;
        if (*at != ',')
            return NULL;
    }
    at = dp_pass_blanks(at + 1, limit);
    return DP_LIKELY(at < limit && *at != closer) ? at : NULL;
}

/* Where the value starts, after the key that ends at `at`; or NULL. */
DP_INLINE const char *dp_json_after_key(const char *at, const char *limit)
{
    if (DP_UNLIKELY(*++at != ':')) {
        at = *at == ' ' && at[1] == ':' ? at + 1 : dp_pass_any_blanks(at, limit);
        if (*at != ':')
            return NULL;
    }
    if (DP_LIKELY(*++at == ' '))
        at++;
    if (DP_UNLIKELY((uint8_t)*at <= ' '))
        at = dp_pass_any_blanks(at, limit);
    return DP_LIKELY(at < limit) ? at : NULL;
}

#endif

#endif
