#include "dot.h"

#include "control.h"
#include "text.h"

/* Graphviz refuses a longer run than 16 KiB, but joins "one" + "two". */
#define PIECE_MAX 2048

/* Labels give a meaning to backslashes and to character references. */
static const char *escape_for(const char *bytes, size_t width)
{
    char byte = *bytes;
    if (width == 0 || dp_control_width(bytes, width) > 0)
        return "?";
    return byte == '"' ? "\\\"" : byte == '\\' ? "\\\\" : byte == '&' ? "&amp;" : NULL;
}

bool dp_dot_quote(dp_sink sink, const char *text)
{
    bool is_ok = dp_sink_put(sink, "\"");
    for (size_t left = dp_strlen(text), count = 1; is_ok && left > 0; count++) {
        size_t width = dp_utf8_width(text, left);
        const char *escape = escape_for(text, width);
        width += width == 0;
        is_ok = escape ? dp_sink_put(sink, escape) : sink.write(sink.context, text, width);
        if (is_ok && count % PIECE_MAX == 0)
            is_ok = dp_sink_put(sink, "\" + \"");
        text += width;
        left -= width;
    }
    return is_ok && dp_sink_put(sink, "\"");
}
