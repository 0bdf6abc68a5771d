#include "../core/format.h"
#include "session.h"

static void pass_on(dp_session_ *session, const char *bytes, size_t count)
{
    if (count > 0 && !session->output_failed)
        session->output_failed = !session->output.write(session->output.context, bytes, count);
}

void dp_console_write(dp_console *console, const char *bytes, size_t count)
{
    dp_session_ *session = console->session;
    size_t start = 0;
    for (size_t at = 0; at < count; at++) {
        session->is_mid_line = bytes[at] != '\n';
        if (!session->is_mid_line && session->options.is_terminal) {
            pass_on(session, bytes + start, at - start);
            pass_on(session, "\r", 1);
            start = at;
        }
    }
    pass_on(session, bytes + start, count - start);
}

void dp_console_print(dp_console *console, const char *text)
{
    dp_console_write(console, text, dp_strlen(text));
}

static bool write_to_console(void *context, const char *bytes, size_t count)
{
    dp_console *console = context;
    dp_console_write(console, bytes, count);
    return !console->session->output_failed;
}

dp_sink dp_console_sink(dp_console *console)
{
    return (dp_sink){write_to_console, console};
}

void dp_console_say(dp_console *console, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    for (; *format; format++) {
        if (*format != '%') {
            dp_console_write(console, format, 1);
        } else if (*++format == 's') {
            dp_console_print(console, va_arg(values, const char *));
        } else {
            char digits[24];
            dp_format(digits, sizeof digits, "%zu", va_arg(values, size_t));
            dp_console_print(console, digits);
            format++;
        }
    }
    va_end(values);
}

void dp_write_escaped(dp_sink sink, dp_span text)
{
    for (size_t at = 0; at < text.length; at++) {
        unsigned char byte = (unsigned char)text.bytes[at];
        if (byte < ' ') {
            char low = "0123456789abcdef"[byte & 15];
            sink.write(sink.context, byte < 16 ? "\\u000" : "\\u001", 5);
            sink.write(sink.context, &low, 1);
            continue;
        }
        if (byte == '"' || byte == '\\')
            sink.write(sink.context, "\\", 1);
        sink.write(sink.context, text.bytes + at, 1);
    }
}

void dp_console_print_name(dp_console *console, const char *name)
{
    dp_span text = dp_span_of(name);
    size_t quotes = dp_needs_quotes(text, " \"\\");
    dp_console_write(console, "\"", quotes);
    dp_write_escaped(dp_console_sink(console), text);
    dp_console_write(console, "\"", quotes);
}

void dp_console_describe(dp_console *console, const dp_dataport *dataport)
{
    const char *type = dp_type_name(dataport->type);
    if (*dataport->name)
        dp_console_print_name(console, dataport->name);
    else
        dp_console_say(console, "%s:", type);
    dp_console_say(console, "  %s", type);
    if (dataport->links > 0)
        dp_console_say(console, "  %zu link%s", dataport->links, dataport->links > 1 ? "s" : "");
}

void dp_console_report(dp_console *console, dp_status status)
{
    dp_error *error = console->session->error;
    const char *cause = "";
    if (console->session->is_mid_line)
        dp_console_print(console, "\n");
    dp_console_print(console, "error: ");
    if (error->file && error->line > 0)
        dp_console_say(console, "%s:%zu:%zu: ", error->file, (size_t)error->line,
                       (size_t)error->column);
#if DP_CONFIG_MESSAGES
    if (error->path[0] != '\0')
        dp_console_say(console, "%s: ", error->path);
    cause = error->cause;
#endif
    dp_console_say(console, "%s\n", *cause ? cause : dp_status_text(status));
    dp_error_set(error, DP_OK);
}

dp_status dp_console_fail(dp_console *console, dp_status status, const char *cause)
{
    return DP_DECLINE(console, status, "%s", cause);
}
