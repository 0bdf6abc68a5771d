#include "error.h"

#include "control.h"

#include <stdarg.h>

#define STATUS_TEXT(constant, text) text,

const char *dp_status_text(dp_status status)
{
    static const char *const texts[] = {DP_STATUSES_(STATUS_TEXT)};
    return (size_t)status < sizeof texts / sizeof texts[0] ? texts[status] : "unknown status";
}

typedef struct text_line {
    char *next;
    char *end;
} text_line;

static void put_clean(text_line *out, const char *bytes, size_t length, size_t most)
{
    for (size_t at = 0; at < length;) {
        size_t width = dp_utf8_width(bytes + at, length - at);
        bool is_printable = width > 0 && dp_control_width(bytes + at, length - at) == 0;
        const char *shown = is_printable ? bytes + at : "?";
        at += width + (width == 0);
        width = is_printable ? width : 1;
        if (at > most) {
            shown = "...";
            width = 3;
            at = length;
        }
        if (width > (size_t)(out->end - out->next)) {
            out->end = out->next;
            return;
        }
        dp_memcpy(out->next, shown, width);
        out->next += width;
    }
}

static void put_count(text_line *out, size_t count)
{
    char digits[20];
    size_t first = sizeof digits;
    do {
        digits[--first] = (char)('0' + dp_divide(&count, 10));
    } while (count > 0);
    put_clean(out, digits + first, sizeof digits - first, SIZE_MAX);
}

static void print_text_list(char *text, size_t size, const char *format, va_list values)
{
    text_line out = {text, text + size - 1};
    for (; *format != '\0'; format++) {
        if (*format != '%' || *++format == '%') {
            put_clean(&out, format, 1, SIZE_MAX);
        } else if (*format == 's') {
            const char *whole = va_arg(values, const char *);
            put_clean(&out, whole, dp_strlen(whole), SIZE_MAX);
        } else if (*format == '.') {
            size_t length = (size_t)va_arg(values, int);
            put_clean(&out, va_arg(values, const char *), length, DP_QUOTED_MAX);
            format += 2;
        } else if (*format == 'c') {
            char letter = (char)va_arg(values, int);
            put_clean(&out, &letter, 1, SIZE_MAX);
        } else {
            DP_ASSERT(*format == 'z', "use only the formats that error.h lists");
            put_count(&out, va_arg(values, size_t));
            format++;
        }
    }
    *out.next = '\0';
}

void dp_print_text(char *text, size_t size, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    print_text_list(text, size, format, values);
    va_end(values);
}

void dp_error_set(dp_error *error, dp_status status)
{
    if (!error)
        return;
    error->status = status;
    error->file = NULL;
    error->line = 0;
    error->column = 0;
#if DP_CONFIG_MESSAGES
    error->path[0] = '\0';
    error->cause[0] = '\0';
#endif
}

#if DP_CONFIG_MESSAGES

void dp_error_say(dp_error *error, dp_status status, const char *format, ...)
{
    if (!error)
        return;
    dp_error_set(error, status);
    va_list values;
    va_start(values, format);
    print_text_list(error->cause, sizeof error->cause, format, values);
    va_end(values);
}

void dp_error_add(dp_error *error, const char *format, ...)
{
    if (!error)
        return;
    size_t used = dp_strlen(error->cause);
    va_list values;
    va_start(values, format);
    print_text_list(error->cause + used, sizeof error->cause - used, format, values);
    va_end(values);
}

/* A path that is too long loses its outer steps, since the line and column stand for those. */
static void put_in_front(dp_error *error, const char *step)
{
    static const char cut[] = "...";
    dp_span path = dp_span_of(error->path);
    if (dp_span_starts_with(path, cut))
        return;
    size_t length = dp_strlen(step);
    size_t dot = path.length > 0 && path.bytes[0] != '[';
    if (length + dot + path.length + sizeof cut > sizeof error->path) {
        step = cut;
        length = sizeof cut - 1;
        dot = 0;
    }
    dp_memmove(error->path + length + dot, error->path, path.length + 1);
    dp_memcpy(error->path, step, length);
    if (dot)
        error->path[length] = '.';
}

static bool needs_quotes(dp_span key)
{
    for (size_t at = 0; at < key.length; at++) {
        char byte = key.bytes[at];
        if (byte == '.' || byte == '[' || byte == ']' || byte == '"' || byte == ' ')
            return true;
    }
    return key.length == 0;
}

void dp_error_in_key(dp_error *error, dp_span key)
{
    if (!error)
        return;
    char step[DP_QUOTED_MAX + 8];
    dp_print_text(step, sizeof step, needs_quotes(key) ? "[\"%.*s\"]" : "%.*s", DP_SPAN_ARGS(key));
    put_in_front(error, step);
}

void dp_error_in_path(dp_error *error, dp_span path)
{
    path.length -= path.length > 0 && path.bytes[path.length - 1] == '.';
    if (!error || path.length == 0)
        return;
    char steps[DP_QUOTED_MAX + 8];
    dp_print_text(steps, sizeof steps, "%.*s", DP_SPAN_ARGS(path));
    put_in_front(error, steps);
}

void dp_error_in_item(dp_error *error, size_t index)
{
    if (!error)
        return;
    char step[24];
    dp_print_text(step, sizeof step, "[%zu]", index);
    put_in_front(error, step);
}

#endif

dp_status dp_error_print(const dp_error *error, dp_sink sink)
{
    char text[32] = "";
    if (error->line > 0)
        dp_print_text(text, sizeof text, ":%zu:%zu", (size_t)error->line, (size_t)error->column);
    bool written = true;
    if (error->file || error->line > 0)
        written = dp_sink_put(sink, error->file ? error->file : "input") &&
                  dp_sink_put(sink, text) && dp_sink_put(sink, ": ");
    written = written && dp_sink_put(sink, "error: ");
#if DP_CONFIG_MESSAGES
    if (error->path[0] != '\0')
        written = written && dp_sink_put(sink, error->path) && dp_sink_put(sink, ": ");
    written = written && dp_sink_put(sink, error->cause);
#else
    dp_print_text(text, sizeof text, "status %zu", (size_t)error->status);
    written = written && dp_sink_put(sink, text);
#endif
    return written && dp_sink_put(sink, "\n") ? DP_OK : DP_IO_FAILED;
}

/* The nearest name ---------------------------------------------------------------------------- */

#define COMPARED_MAX 64

static size_t least(size_t left, size_t right)
{
    return left < right ? left : right;
}

static bool same(dp_span left, size_t left_at, dp_span right, size_t right_at)
{
    return dp_fold(left.bytes[left_at]) == dp_fold(right.bytes[right_at]);
}

/* Edit distance with swaps, in one row: a swap is one edit, so it follows from a change that the
 * row before charged for, and `changed` remembers which of its cells were dearer than their
 * diagonal. */
static size_t distance(dp_span from, dp_span to)
{
    uint8_t row[COMPARED_MAX + 1];
    bool changed[COMPARED_MAX + 1] = {false};
    size_t rows = least(from.length, COMPARED_MAX), columns = least(to.length, COMPARED_MAX);
    for (size_t column = 0; column <= columns; column++)
        row[column] = (uint8_t)column;
    for (size_t at = 0; at < rows; at++) {
        size_t diagonal = row[0]++;
        bool diagonal_changed = false;
        for (size_t column = 0; column < columns; column++) {
            bool is_free =
                same(from, at, to, column) || (diagonal_changed && same(from, at - 1, to, column) &&
                                               same(from, at, to, column - 1));
            size_t cost = least(diagonal + !is_free, least(row[column], row[column + 1]) + 1);
            diagonal_changed = changed[column + 1];
            changed[column + 1] = cost > diagonal;
            diagonal = row[column + 1];
            row[column + 1] = (uint8_t)cost;
        }
    }
    return row[columns];
}

void dp_nearest_offer(dp_nearest *nearest, dp_span name)
{
    size_t edits = distance(nearest->wanted, name);
    if (edits < nearest->distance) {
        nearest->best = name;
        nearest->distance = edits;
    }
}

bool dp_nearest_is_close(const dp_nearest *nearest)
{
    return nearest->distance <= 1 + least(nearest->wanted.length, 16) / 4;
}

#if DP_CONFIG_MESSAGES
void dp_nearest_suggest(const dp_nearest *nearest, dp_error *error)
{
    if (dp_nearest_is_close(nearest))
        dp_error_add(error, "; did you mean \"%.*s\"?", DP_SPAN_ARGS(nearest->best));
    else if (nearest->best.bytes)
        dp_error_add(error, "; the nearest is \"%.*s\"", DP_SPAN_ARGS(nearest->best));
}
#endif
