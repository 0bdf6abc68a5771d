#include "emit.h"

#define INDENT 2

char *dp_emit_flush(dp_emitter *emitter)
{
    size_t count = (size_t)(emitter->cursor - emitter->buffer);
    if (count != 0 && emitter->status == DP_OK && emitter->sink.write &&
        !emitter->sink.write(emitter->sink.context, emitter->buffer, count))
        DP_EMIT_FAIL(emitter, DP_IO_FAILED, "the output could not be written");
    return emitter->cursor = emitter->buffer;
}

void dp_emit_char(dp_emitter *emitter, char byte)
{
    char *at = dp_emit_reserve(emitter, 1);
    emitter->cursor = at + 1;
    *at = byte;
}

void dp_emit_bytes(dp_emitter *emitter, const char *bytes, size_t count)
{
    for (size_t at = 0; at < count; at++)
        dp_emit_char(emitter, bytes[at]);
}

void dp_emit_text(dp_emitter *emitter, const char *text)
{
    while (*text)
        dp_emit_char(emitter, *text++);
}

void dp_emit_line(dp_emitter *emitter)
{
    /* Filling a whole step and keeping part of it costs less than counting spaces out. */
    const size_t step = 16;
    size_t left = (size_t)emitter->depth * INDENT;
    char *at = dp_emit_reserve(emitter, 1 + step);
    *at++ = '\n';
    for (;;) {
        dp_memset(at, ' ', step);
        if (left <= step)
            break;
        left -= step;
        emitter->cursor = at + step;
        at = dp_emit_reserve(emitter, step);
    }
    emitter->cursor = at + left;
}

size_t dp_emit_character(dp_emitter *emitter, const char *bytes, size_t available)
{
    size_t width = dp_utf8_width(bytes, available);
    if (width == 0) {
        DP_EMIT_FAIL(emitter, DP_BAD_ENCODING, "the text is not UTF-8");
        return 1;
    }
    dp_emit_bytes(emitter, bytes, width);
    return width;
}
