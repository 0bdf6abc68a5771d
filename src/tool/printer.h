/* Text to a sink, which gets no more once it has refused some. */
#ifndef DP_TOOL_PRINTER_H
#define DP_TOOL_PRINTER_H

#include "../core/base.h"

typedef struct dp_printer {
    dp_sink sink;
    bool is_refused;
} dp_printer;

DP_INLINE void dp_printer_put(dp_printer *out, const char *text)
{
    if (!out->is_refused)
        out->is_refused = !out->sink.write(out->sink.context, text, dp_strlen(text));
}

#endif
