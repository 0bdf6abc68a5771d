#include "error.h"

#include <stdarg.h>

#include "format.h"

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
    dp_format_list(error->cause, sizeof error->cause, format, values);
    va_end(values);
}

void dp_error_add(dp_error *error, const char *format, ...)
{
    if (!error)
        return;
    size_t used = dp_strlen(error->cause);
    va_list values;
    va_start(values, format);
    dp_format_list(error->cause + used, sizeof error->cause - used, format, values);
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
    char step[DP_FORMAT_QUOTE_MAX + 8];
    dp_format(step, sizeof step, needs_quotes(key) ? "[\"%.*s\"]" : "%.*s", DP_SPAN_ARGS(key));
    put_in_front(error, step);
}

void dp_error_in_item(dp_error *error, size_t index)
{
    if (!error)
        return;
    char step[24];
    dp_format(step, sizeof step, "[%zu]", index);
    put_in_front(error, step);
}

#endif

static bool put(dp_sink sink, const char *text)
{
    return sink.write(sink.context, text, dp_strlen(text));
}

dp_status dp_error_print(const dp_error *error, dp_sink sink)
{
    char text[32] = "";
    if (error->line > 0)
        dp_format(text, sizeof text, ":%zu:%zu", (size_t)error->line, (size_t)error->column);
    bool written = true;
    if (error->file || error->line > 0)
        written =
            put(sink, error->file ? error->file : "input") && put(sink, text) && put(sink, ": ");
    written = written && put(sink, "error: ");
#if DP_CONFIG_MESSAGES
    if (error->path[0] != '\0')
        written = written && put(sink, error->path) && put(sink, ": ");
    written = written && put(sink, error->cause);
#else
    dp_format(text, sizeof text, "status %zu", (size_t)error->status);
    written = written && put(sink, text);
#endif
    return written && put(sink, "\n") ? DP_OK : DP_IO_FAILED;
}
