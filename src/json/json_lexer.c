#include "json_lexer.h"

#include "../number/number.h"

static dp_status skip_comment(dp_lexer *lexer)
{
    dp_input *input = &lexer->input;
    bool is_block = dp_input_take(input, "/*");
    if (!is_block && !dp_input_take(input, "//"))
        return dp_input_unexpected(input, "JSON or a comment");
    if (lexer->strict)
        return DP_FAIL(dp_input_error(input), DP_BAD_SYNTAX, "strict JSON has no comments");
    for (;;) {
        int next = dp_input_peek(input);
        if (is_block ? dp_input_take(input, "*/")
                     : next == '\n' || next == '\r' || next == DP_INPUT_END)
            return DP_OK;
        if (next == DP_INPUT_END)
            return DP_FAIL(dp_input_error(input), DP_BAD_SYNTAX,
                           "the file is cut off: this comment has no */");
        uint32_t ignored;
        DP_TRY(dp_input_decode(input, &ignored));
    }
}

/* Takes white space and comments, up to where the next token starts. */
static dp_status skip_space(dp_lexer *lexer)
{
    for (;;) {
        int next = dp_input_skip_blanks(&lexer->input);
        dp_input_blame_cursor(&lexer->input);
        if (DP_LIKELY(next != '/'))
            return DP_OK;
        DP_TRY(skip_comment(lexer));
    }
}

/* Takes the mark that was peeked. Inside a spreadsheet's cell, a quote is written twice. */
DP_NOINLINE static void take_mark(dp_lexer *lexer)
{
    dp_input *input = &lexer->input;
    bool is_doubled = DP_CONFIG_FULL_READER && lexer->doubles_quotes && *input->cursor == '"';
    dp_input_advance(input);
    if (DP_UNLIKELY(is_doubled))
        (void)dp_input_take(input, "\"");
}

static dp_status take_hex(dp_input *input, uint32_t *unit)
{
    *unit = 0;
    for (int left = 4; left > 0; left--, dp_input_advance(input)) {
        unsigned digit = dp_hex_value(dp_input_peek(input));
        if (digit > 15)
            return dp_input_unexpected(input, "four hexadecimal digits after \\u");
        *unit = *unit << 4 | digit;
    }
    return DP_OK;
}

static dp_status take_json_escape(dp_lexer *lexer, uint32_t *character)
{
    dp_input *input = &lexer->input;
    static const char pairs[] = "\"\"\\\\//b\bf\fn\nr\rt\t";
    size_t start = dp_input_offset(input);
    dp_input_advance(input);
    int letter = dp_input_peek(input);
    for (const char *pair = pairs; *pair != '\0'; pair += 2) {
        if (*pair == letter) {
            take_mark(lexer);
            *character = (uint8_t)pair[1];
            return DP_OK;
        }
    }
    if (letter != 'u')
        return dp_input_unexpected(input, "an escape such as \\n, or \\\\ for a backslash");
    dp_input_advance(input);
    DP_TRY(take_hex(input, character));
    if (*character >> 11 != 0xd800 >> 11)
        return DP_OK;
    uint32_t low = 0;
    if (dp_input_take(input, "\\u"))
        DP_TRY(take_hex(input, &low));
    if (dp_join_surrogates(character, low))
        return DP_OK;
    dp_input_blame(input, start);
    return DP_FAIL(dp_input_error(input), DP_BAD_ENCODING,
                   "this \\u escape is half of a surrogate pair, which UTF-8 cannot hold");
}

static dp_status take_string(dp_lexer *lexer)
{
    dp_input *input = &lexer->input;
    take_mark(lexer);
    dp_input_release_text(input);
    for (bool is_whole = !dp_input_is_buffered(input);; is_whole = false) {
        const char *stop = dp_scan_plain(input->cursor, input->end, '"', '\\', '"');
        if (lexer->discards || (is_whole && stop != input->end && *stop == '"'))
            dp_input_borrow_run(input, stop);
        else
            DP_TRY(dp_input_take_run(input, stop));
        int next = dp_input_peek(input);
        if (next == '"') {
            take_mark(lexer);
            return DP_OK;
        }
        if (next < ' ')
            return dp_input_unexpected(input, "the rest of the string, up to its closing '\"'");
        uint32_t character;
        DP_TRY(next == '\\' ? take_json_escape(lexer, &character)
                            : dp_input_decode(input, &character));
        if (!lexer->discards)
            DP_TRY(dp_input_spill_character(input, character));
    }
}

static bool is_in_word(int unit)
{
    return dp_is_digit(unit) || ((unsigned)unit | 0x20) - 'a' < 26 || unit == '.' || unit == '-' ||
           unit == '+';
}

/* Takes what may be a number or a keyword, so that a message can show the whole of it. */
static dp_status take_word(dp_input *input)
{
    dp_input_release_text(input);
    do {
        const char *stop = input->cursor;
        while (stop != input->end && is_in_word(*stop))
            stop++;
        if (dp_input_is_buffered(input))
            DP_TRY(dp_input_take_run(input, stop));
        else
            dp_input_borrow_run(input, stop);
    } while (is_in_word(dp_input_peek(input)));
    return DP_OK;
}

/* NULL if there are none. */
static const char *pass_digits(const char *at, const char *end)
{
    const char *start = at;
    while (at != end && dp_is_digit(*at))
        at++;
    return at != start ? at : NULL;
}

static bool is_number(dp_span word)
{
    const char *end = word.bytes + word.length;
    const char *whole = word.bytes + (*word.bytes == '-');
    const char *at = pass_digits(whole, end);
    if (!at || (*whole == '0' && at != whole + 1))
        return false;
    if (at != end && *at == '.')
        at = pass_digits(at + 1, end);
    if (at && end - at > 1 && (*at | 0x20) == 'e')
        at = pass_digits(at + 1 + (at[1] == '+' || at[1] == '-'), end);
    return at == end;
}

static dp_status tell_word(dp_lexer *lexer)
{
    static const char keywords[][6] = {"true", "false", "null"};
    dp_span word = lexer->input.text;
    lexer->token = DP_TOKEN_NUMBER;
    dp_decimal number;
    if (is_number(word) || (!lexer->strict && dp_parse_hex(word, &number) == DP_OK))
        return DP_OK;
    while (++lexer->token <= DP_TOKEN_NULL) {
        const char *keyword = keywords[lexer->token - DP_TOKEN_TRUE];
        if (lexer->strict ? dp_span_is(word, keyword) : dp_span_is_folded(word, keyword))
            return DP_OK;
    }
    return DP_FAIL(dp_input_error(&lexer->input), DP_BAD_SYNTAX, "%.*s is not a JSON value: %s",
                   DP_SPAN_ARGS(word),
                   *word.bytes > '9' ? "text needs double quotes, and a number must be finite"
                                     : "a number is written as 12, -0.5 or 1e3");
}

static dp_status json_value(dp_lexer *lexer)
{
    dp_input *input = &lexer->input;
    DP_TRY(skip_space(lexer));
    int next = dp_input_peek(input);
    lexer->state = DP_JSON_AFTER_VALUE;
    if (next == '"') {
        lexer->token = DP_TOKEN_STRING;
        return take_string(lexer);
    }
    if (next == '{' || next == '[') {
        if (lexer->depth >= DP_CONFIG_MAX_DEPTH)
            return dp_lexer_too_deep(lexer);
        dp_input_advance(input);
        lexer->is_object[lexer->depth++] = next == '{';
        lexer->state = DP_JSON_JUST_OPENED;
        lexer->token = next == '{' ? DP_TOKEN_OBJECT : DP_TOKEN_LIST;
        return DP_OK;
    }
    if (!is_in_word(next))
        return dp_input_unexpected(input, "a value");
    DP_TRY(take_word(input));
    return tell_word(lexer);
}

static dp_status take_json_key(dp_lexer *lexer)
{
    dp_input *input = &lexer->input;
    size_t start = input->token_offset;
    if (dp_input_peek(input) != '"')
        return dp_input_unexpected(input, "a key in double quotes");
    DP_TRY(take_string(lexer));
    DP_TRY(skip_space(lexer));
    if (dp_input_peek(input) != ':')
        return dp_input_unexpected(input, "':' after the key");
    dp_input_advance(input);
    dp_input_blame(input, start);
    lexer->token = DP_TOKEN_KEY;
    return DP_OK;
}

static dp_status json_next(dp_lexer *lexer)
{
    dp_input *input = &lexer->input;
    bool is_object = lexer->is_object[lexer->depth - 1];
    int closer = is_object ? '}' : ']';
    DP_TRY(skip_space(lexer));
    int next = dp_input_peek(input);
    if (next != closer && lexer->state == DP_JSON_AFTER_VALUE) {
        if (next != ',')
            return dp_input_unexpected(input, is_object ? "a comma or '}'" : "a comma or ']'");
        dp_input_advance(input);
        DP_TRY(skip_space(lexer));
        next = dp_input_peek(input);
        if (next == closer && lexer->strict)
            return DP_FAIL(dp_input_error(input), DP_BAD_SYNTAX,
                           "strict JSON has no trailing comma");
    }
    if (next == closer) {
        dp_input_advance(input);
        lexer->depth--;
        lexer->state = DP_JSON_AFTER_VALUE;
        lexer->token = DP_TOKEN_END;
        return DP_OK;
    }
    lexer->state = DP_JSON_BEFORE_VALUE;
    lexer->token = DP_TOKEN_ITEM;
    return is_object ? take_json_key(lexer) : DP_OK;
}

static dp_status start_json(dp_lexer *lexer)
{
    dp_input *input = &lexer->input;
    if (lexer->strict && (input->first > 0 || dp_input_is_wide(input)))
        return DP_FAIL(dp_input_error(input), DP_BAD_ENCODING,
                       "strict JSON is UTF-8, with no byte order mark (BOM) and no UTF-16");
    DP_TRY(skip_space(lexer));
    if (dp_input_peek(input) != DP_INPUT_END)
        return DP_OK;
    dp_input_blame(input, 0);
    return DP_FAIL(dp_input_error(input), DP_BAD_SYNTAX, "the file is empty");
}

static dp_status json_skip(dp_lexer *lexer);

static bool is_schema_key(dp_span key)
{
    return dp_span_is(key, "$schema");
}

const dp_syntax dp_json_syntax = {start_json, json_value, json_next,
                                  skip_space, json_skip,  is_schema_key};

/* Skipping, which packs and late type tags do much of ------------------------------------------ */

#if DP_CONFIG_FAST

DP_INLINE const char *pass_fast_digits(const char *at, const char *limit)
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
        at = *at == '0' ? at + 1 : pass_fast_digits(at, limit);
        if (at && *at == '.')
            at = pass_fast_digits(at + 1, limit);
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
    dp_input_move_to(input, input->cursor + (*input->cursor == ' '));
    return pass_value(lexer, limit);
}

#endif

static dp_status json_skip(dp_lexer *lexer)
{
    unsigned depth = lexer->depth;
    do {
#if DP_CONFIG_FAST
        if (DP_LIKELY(pass_token(lexer)))
            continue;
#endif
        DP_TRY(lexer->state == DP_JSON_BEFORE_VALUE ? json_value(lexer) : json_next(lexer));
    } while (lexer->depth > depth);
    return DP_OK;
}
