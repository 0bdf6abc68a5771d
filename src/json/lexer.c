#include "json.h"

#include "../core/utf8.h"

#define END_OF_FILE (-1)
#define FAIL(lexer, why, ...) \
    ((lexer)->status = DP_FAIL((lexer)->error, why, __VA_ARGS__), DP_TOKEN_FAILED)

static int peek(const dp_lexer *lexer)
{
    return lexer->cursor < lexer->end ? (uint8_t)*lexer->cursor : END_OF_FILE;
}

static bool take(dp_lexer *lexer, const char *text)
{
    bool is_there =
        dp_span_starts_with((dp_span){lexer->cursor, (size_t)(lexer->end - lexer->cursor)}, text);
    if (is_there)
        lexer->cursor += dp_strlen(text);
    return is_there;
}

/* Steps over white space and comments to the next token, and returns its first byte. */
static int start_token(dp_lexer *lexer)
{
    for (;;) {
        lexer->token_start = lexer->cursor;
        int next = peek(lexer);
        if (next == ' ' || next == '\n' || next == '\r' || next == '\t') {
            lexer->cursor++;
        } else if (!lexer->strict && take(lexer, "//")) {
            while (peek(lexer) != END_OF_FILE && peek(lexer) != '\n' && peek(lexer) != '\r')
                lexer->cursor++;
        } else if (!lexer->strict && take(lexer, "/*")) {
            for (; !take(lexer, "*/"); lexer->cursor++)
                if (peek(lexer) == END_OF_FILE)
                    return '/';
        } else {
            return next;
        }
    }
}

static dp_token expected(dp_lexer *lexer, const char *what)
{
    return FAIL(lexer, DP_BAD_SYNTAX, "expected %s%s", what,
                peek(lexer) == END_OF_FILE ? ", but the file ends" : "");
}

static bool take_hex(dp_lexer *lexer, uint32_t *unit)
{
    *unit = 0;
    for (int count = 0; count < 4; count++, lexer->cursor++) {
        uint32_t digit = (uint32_t)peek(lexer) - '0';
        uint32_t letter = ((uint32_t)peek(lexer) | 0x20) - 'a';
        if (digit > 9 && letter > 5)
            return false;
        *unit = *unit << 4 | (digit <= 9 ? digit : letter + 10);
    }
    return true;
}

/* Reads what follows a backslash into `bytes`, and returns their number or 0. */
static size_t take_escape(dp_lexer *lexer, char *bytes)
{
    static const char pairs[] = "\"\"\\\\//b\bf\fn\nr\rt\t";
    for (const char *pair = pairs; *pair != '\0'; pair += 2) {
        if (peek(lexer) == pair[0]) {
            lexer->cursor++;
            return dp_utf8_encode((uint8_t)pair[1], bytes);
        }
    }
    uint32_t high;
    uint32_t low;
    if (!take(lexer, "u") || !take_hex(lexer, &high))
        return 0;
    if (high < 0xd800 || high > 0xdfff)
        return dp_utf8_encode(high, bytes);
    if (high > 0xdbff || !take(lexer, "\\u") || !take_hex(lexer, &low) || low >> 10 != 0xdc00 >> 10)
        return 0;
    return dp_utf8_encode(0x10000 + ((high & 0x3ff) << 10 | (low & 0x3ff)), bytes);
}

/* Decodes into the scratch's free middle, from where a kept string need not move. */
static dp_token read_string(dp_lexer *lexer, dp_token token)
{
    char *text = lexer->scratch->bytes + lexer->scratch->kept;
    size_t length = 0;
    for (lexer->cursor++; !take(lexer, "\"");) {
        char bytes[4];
        size_t width;
        if (peek(lexer) < ' ')
            return expected(lexer, "a closing quote");
        if (take(lexer, "\\")) {
            width = take_escape(lexer, bytes);
            if (width == 0)
                return expected(lexer, "a valid escape after the backslash");
        } else {
            width = dp_utf8_width(lexer->cursor, (size_t)(lexer->end - lexer->cursor));
            if (width == 0)
                return FAIL(lexer, DP_BAD_ENCODING, "the text is not UTF-8");
            dp_memcpy(bytes, lexer->cursor, width);
            lexer->cursor += width;
        }
        if (length + width > dp_arena_room(lexer->scratch)) {
            lexer->status = dp_arena_fail(lexer->scratch, lexer->error);
            return DP_TOKEN_FAILED;
        }
        dp_memcpy(text + length, bytes, width);
        length += width;
    }
    lexer->text = (dp_span){text, length};
    return token;
}

static bool take_digits(dp_lexer *lexer)
{
    const char *start = lexer->cursor;
    while (peek(lexer) >= '0' && peek(lexer) <= '9')
        lexer->cursor++;
    return lexer->cursor > start;
}

static dp_token read_number(dp_lexer *lexer)
{
    take(lexer, "-");
    bool is_good = take(lexer, "0") || take_digits(lexer);
    if (is_good && take(lexer, "."))
        is_good = take_digits(lexer);
    if (is_good && (take(lexer, "e") || take(lexer, "E"))) {
        if (!take(lexer, "+"))
            take(lexer, "-");
        is_good = take_digits(lexer);
    }
    lexer->text = (dp_span){lexer->token_start, (size_t)(lexer->cursor - lexer->token_start)};
    return is_good ? DP_TOKEN_NUMBER : expected(lexer, "a value");
}

static dp_token read_value(dp_lexer *lexer)
{
    int first = start_token(lexer);
    if (first == '"')
        return read_string(lexer, DP_TOKEN_STRING);
    if (take(lexer, "{") || take(lexer, "[")) {
        lexer->just_opened = true;
        return first == '{' ? DP_TOKEN_OBJECT : DP_TOKEN_LIST;
    }
    if (take(lexer, "true"))
        return DP_TOKEN_TRUE;
    if (take(lexer, "false"))
        return DP_TOKEN_FALSE;
    return take(lexer, "null") ? DP_TOKEN_NULL : read_number(lexer);
}

static dp_token read_separator(dp_lexer *lexer, const char *closer)
{
    bool is_first = lexer->just_opened;
    lexer->just_opened = false;
    start_token(lexer);
    if (take(lexer, closer))
        return DP_TOKEN_END;
    if (is_first)
        return DP_TOKEN_MORE;
    if (!take(lexer, ","))
        return expected(lexer, "a comma or a closing bracket");
    start_token(lexer);
    return !lexer->strict && take(lexer, closer) ? DP_TOKEN_END : DP_TOKEN_MORE;
}

static dp_token read_key(dp_lexer *lexer)
{
    dp_token token = read_separator(lexer, "}");
    if (token != DP_TOKEN_MORE)
        return token;
    if (peek(lexer) != '"')
        return expected(lexer, "a key in double quotes");
    const char *key_start = lexer->token_start;
    if (read_string(lexer, DP_TOKEN_MORE) == DP_TOKEN_FAILED)
        return DP_TOKEN_FAILED;
    start_token(lexer);
    if (!take(lexer, ":"))
        return expected(lexer, "a colon");
    lexer->token_start = key_start;
    return DP_TOKEN_MORE;
}

static dp_token read_item(dp_lexer *lexer)
{
    return read_separator(lexer, "]");
}

static dp_token finish(dp_lexer *lexer)
{
    return start_token(lexer) == END_OF_FILE ? DP_TOKEN_END : expected(lexer, "nothing more");
}

const dp_syntax dp_json_syntax = {read_value, read_key, read_item, finish};
