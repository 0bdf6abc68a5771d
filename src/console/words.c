/* Splitting a line. Quotes may cover any part of a word, so ship:"ag systems" is one. */
#include "session.h"

static bool is_one_of(char byte, const char *set)
{
    while (*set && *set != byte)
        set++;
    return *set != '\0';
}

bool dp_needs_quotes(dp_span text, const char *set)
{
    for (size_t at = 0; at < text.length; at++)
        if ((unsigned char)text.bytes[at] < ' ' || is_one_of(text.bytes[at], set))
            return true;
    return text.length == 0;
}

char *dp_skip_blanks(const char *text)
{
    while (dp_is_blank(*text))
        text++;
    return dp_unconst(text);
}

char *dp_find_unquoted(const char *text, const char *set)
{
    bool in_quotes = false;
    for (; *text && (in_quotes || !is_one_of(*text, set)); text++) {
        if (*text == '"')
            in_quotes = !in_quotes;
        else if (in_quotes && *text == '\\' && text[1])
            text++;
    }
    return in_quotes ? NULL : dp_unconst(text);
}

char *dp_word_end(const char *text)
{
    char *end = dp_find_unquoted(text, " \t");
    return end ? end : dp_unconst(text + dp_strlen(text));
}

/* Besides quotes and backslashes, names are printed with \u00XX for control characters. */
static char take_escape(const char **cursor)
{
    const char *text = *cursor;
    if (dp_span_starts_with(dp_span_of(text), "u00") && (text[3] & ~1) == '0' && text[4]) {
        *cursor += 5;
        return (char)((text[3] & 1) << 4 | ((text[4] + (text[4] > '9' ? 9 : 0)) & 15));
    }
    ++*cursor;
    return (char)(*text == 'n' ? '\n' : *text == 't' ? '\t' : *text);
}

char *dp_unquote(char *word)
{
    char *to = word;
    bool in_quotes = false;
    for (const char *from = word; *from;) {
        char byte = *from++;
        if (byte == '"')
            in_quotes = !in_quotes;
        else if (in_quotes && byte == '\\' && *from)
            *to++ = take_escape(&from);
        else
            *to++ = byte;
    }
    *to = '\0';
    return word;
}

char *dp_console_raw_word(dp_console *console)
{
    char *word = console->session->unread;
    if (!word || *word == '\0')
        return NULL;
    char *end = dp_word_end(word);
    console->session->unread = dp_skip_blanks(end);
    *end = '\0';
    return word;
}

const char *dp_console_word(dp_console *console)
{
    char *word = dp_console_raw_word(console);
    return word ? dp_unquote(word) : NULL;
}
