#include "editor.h"

#define CONTROL(letter) ((letter)&0x1f)
#define ESCAPE 0x1b
#define RUB_OUT 0x7f
#define DELETE_KEY 0x100

/* What is drawn of a long line, so that it fits one row of a terminal of unknown width. */
#define COLUMNS 78

enum {
    NO_ESCAPE,
    AFTER_ESCAPE,
    IN_SEQUENCE,
    IN_MODIFIERS
};

void dp_line_insert(dp_console *console, char byte)
{
    dp_line_ *line = &console->session->line;
    if (line->length == console->line_size) {
        line->fault = DP_TOO_LONG;
        return;
    }
    char *at = console->text + line->cursor;
    dp_memmove(at + 1, at, line->length++ - line->cursor++);
    *at = byte;
}

void dp_line_cut_to(dp_console *console, size_t place)
{
    dp_line_ *line = &console->session->line;
    size_t end = place > line->cursor ? place : line->cursor;
    if (place < line->cursor)
        line->cursor = place;
    dp_memmove(console->text + line->cursor, console->text + end, line->length - end);
    line->length -= end - line->cursor;
    if (line->length == 0)
        line->fault = DP_OK;
}

void dp_line_reset(dp_console *console)
{
    dp_line_ *line = &console->session->line;
    *line = (dp_line_){.history_length = line->history_length, .after_return = line->after_return};
}

/* The place `count` characters to the right, or to the left if it is negative. */
static size_t step(const dp_console *console, size_t place, int count)
{
    size_t length = console->session->line.length;
    while (count < 0 && place > 0)
        count += (console->text[--place] & 0xc0) != 0x80;
    while (count > 0 && place < length)
        count -= ++place == length || (console->text[place] & 0xc0) != 0x80;
    return place;
}

void dp_line_draw(dp_console *console)
{
    const char *prompt = console->session->options.prompt;
    size_t cursor = console->session->line.cursor;
    size_t taken = dp_strlen(prompt);
    int columns = COLUMNS - (int)(taken < COLUMNS / 2 ? taken : COLUMNS / 2);
    size_t start = step(console, step(console, cursor, COLUMNS / 4), -columns);
    size_t end = step(console, start, columns);
    dp_console_say(console, "\r%s", prompt);
    dp_console_write(console, console->text + start, end - start);
    dp_console_print(console, "\x1b[K");
    for (; end > cursor; end = step(console, end, -1))
        dp_console_print(console, "\b");
}

static char *history_of(const dp_console *console)
{
    return console->text + console->line_size + 1;
}

void dp_line_remember(dp_console *console)
{
    dp_line_ *line = &console->session->line;
    char *history = history_of(console);
    size_t size = line->length + 1;
    if (line->length == 0 ||
        (size <= line->history_length && dp_memcmp(history, console->text, size) == 0))
        return;
    size_t kept = line->history_length;
    while (kept > 0 && (kept + size > console->line_size + 1 || history[kept - 1] != '\0'))
        kept--;
    dp_memmove(history + size, history, kept);
    dp_memcpy(history, console->text, size);
    line->history_length = kept + size;
}

/* The start of the remembered line that ends at `end`, or 0. */
static size_t start_of_entry(const char *history, size_t end)
{
    if (end > 0)
        end--;
    while (end > 0 && history[end - 1] != '\0')
        end--;
    return end;
}

static void recall(dp_console *console, bool older)
{
    dp_line_ *line = &console->session->line;
    const char *history = history_of(console);
    size_t end = line->recalled;
    if (end == (older ? line->history_length : 0))
        return;
    end = older ? end + dp_strlen(history + end) + 1 : start_of_entry(history, end);
    dp_line_reset(console);
    line->recalled = end;
    for (size_t at = start_of_entry(history, end); at + 1 < end; at++)
        dp_line_insert(console, history[at]);
}

static size_t start_of_word(const char *text, size_t place)
{
    while (place > 0 && text[place - 1] == ' ')
        place--;
    while (place > 0 && text[place - 1] != ' ')
        place--;
    return place;
}

/* Turns arrows, Home, End and Delete into the keys that do the same. 0 is no key. */
static int decode(dp_line_ *line, unsigned char byte)
{
    static const char keys[] = "A\020B\016C\006D\002H\001F\0051\0017\0014\0058\005";
    unsigned state = line->escape;
    line->escape = NO_ESCAPE;
    if (byte == ESCAPE) {
        line->escape = AFTER_ESCAPE;
        line->escape_number = 0;
        return 0;
    }
    if (state == NO_ESCAPE || byte < ' ' || (state == AFTER_ESCAPE && byte != '[' && byte != 'O'))
        return byte;
    if (state == AFTER_ESCAPE || byte < '@') {
        if (state == IN_SEQUENCE && byte != ';')
            line->escape_number = line->escape_number ? '?' : byte;
        line->escape = byte == ';' || state == IN_MODIFIERS ? IN_MODIFIERS : IN_SEQUENCE;
        return 0;
    }
    if (byte == '~')
        byte = line->escape_number;
    for (const char *key = keys; *key; key += 2)
        if (*key == (char)byte)
            return key[1];
    return byte == '3' ? DELETE_KEY : 0;
}

/* Returns whether the line must be drawn again. */
static bool press(dp_console *console, int key)
{
    dp_line_ *line = &console->session->line;
    size_t place = line->cursor;
    switch (key) {
    case CONTROL('A'):
    case CONTROL('U'):
        place = 0;
        break;
    case CONTROL('E'):
    case CONTROL('K'):
        place = line->length;
        break;
    case CONTROL('B'):
    case CONTROL('H'):
    case RUB_OUT:
        place = step(console, place, -1);
        break;
    case CONTROL('F'):
    case CONTROL('D'):
    case DELETE_KEY:
        place = step(console, place, 1);
        break;
    case CONTROL('W'):
        place = start_of_word(console->text, place);
        break;
    case CONTROL('P'):
    case CONTROL('N'):
        recall(console, key == CONTROL('P'));
        return true;
    case CONTROL('I'):
        dp_line_complete(console);
        return true;
    case CONTROL('C'):
        dp_console_print(console, "^C\n");
        dp_line_reset(console);
        return true;
    default:
        return key == CONTROL('L');
    }
    if (key <= CONTROL('F') && key != CONTROL('D'))
        line->cursor = place;
    else
        dp_line_cut_to(console, place);
    return true;
}

void dp_line_edit(dp_console *console, char byte)
{
    dp_line_ *line = &console->session->line;
    int key = decode(line, (unsigned char)byte);
    if (key == CONTROL('D') && line->length == 0) {
        dp_console_print(console, "\n");
        console->session->is_open = false;
    } else if (key < ' ' || key == RUB_OUT || key == DELETE_KEY) {
        if (press(console, key))
            dp_line_draw(console);
    } else {
        bool fits = line->length < console->line_size;
        dp_line_insert(console, byte);
        if (fits && line->cursor < line->length)
            dp_line_draw(console);
        else
            dp_console_write(console, fits ? &byte : "\a", 1);
    }
}
