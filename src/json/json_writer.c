#include "json_writer.h"

#include "../core/control.h"
#include "../serial/writer.h"

/* Room for the punctuation on both sides of a piece of text. */
#define MARGIN 4

DP_INLINE bool is_plain(char byte)
{
    return (uint8_t)(byte - ' ') < 0x7f - ' ' && byte != '"' && byte != '\\';
}

static void put_escape(dp_emitter *out, uint8_t byte)
{
    static const char pairs[] = "\"\"\\\\\nn\rr\tt\bb\ff";
    dp_emit_char(out, '\\');
    for (const char *pair = pairs; *pair; pair += 2) {
        if ((uint8_t)pair[0] == byte) {
            dp_emit_char(out, pair[1]);
            return;
        }
    }
    const char escape[] = DP_CONTROL_ESCAPE(byte);
    dp_emit_bytes(out, escape + 1, sizeof escape - 1);
}

/* Copies bytes up to the first that needs care, and returns how many. */
DP_INLINE size_t copy_plain(char *into, const char *bytes, size_t count)
{
    size_t at = 0;
    for (; at < count && is_plain(bytes[at]); at++)
        into[at] = bytes[at];
    return at;
}

/* Returns the cursor, with room for MARGIN - 1 more bytes. */
static DP_NOINLINE char *put_any_string(dp_emitter *out, const char *bytes, size_t left)
{
    char *at = dp_emit_reserve(out, 1 + MARGIN);
    *at++ = '"';
    for (;;) {
        size_t room = dp_emit_room(out, at) - MARGIN;
        size_t done = copy_plain(at, bytes, left < room ? left : room);
        at += done;
        if (DP_LIKELY(done == left))
            break;
        out->cursor = at;
        size_t control = dp_control_width(bytes + done, left - done);
        if ((uint8_t)bytes[done] >= 0x7f ? control == 0 || out->keeps_controls
                                         : is_plain(bytes[done])) {
            done += dp_emit_character(out, bytes + done, left - done);
        } else {
            done += control == 2;
            put_escape(out, (uint8_t)bytes[done++]);
        }
        bytes += done;
        left -= done;
        at = dp_emit_reserve(out, MARGIN);
    }
    *at++ = '"';
    return at;
}

#if !DP_CONFIG_FAST
#define put_json_string put_any_string
#else
#define EACH_BYTE(byte) (UINT64_C(0x0101010101010101) * (byte))

/* Some byte's top bit is set unless all eight are plain. */
DP_INLINE uint64_t doubts_about(uint64_t word)
{
    return (word + EACH_BYTE(1)) | (word - EACH_BYTE(' ')) |
           ((word ^ EACH_BYTE('"')) - EACH_BYTE(1)) | ((word ^ EACH_BYTE('\\')) - EACH_BYTE(1));
}

DP_INLINE uint64_t copy_word(char *into, const char *bytes)
{
    uint64_t word;
    dp_memcpy(&word, bytes, sizeof word);
    dp_memcpy(into, &word, sizeof word);
    return word;
}

DP_INLINE uint64_t copy_half(char *into, const char *bytes)
{
    uint32_t half;
    dp_memcpy(&half, bytes, sizeof half);
    dp_memcpy(into, &half, sizeof half);
    return half;
}

/* Copies in pieces that overlap, so nothing past the end is read. True if all was plain. */
DP_INLINE bool copy_if_plain(char *into, const char *bytes, size_t count)
{
    if (count < 4)
        return copy_plain(into, bytes, count) == count;
    uint64_t doubts;
    if (count <= 8) {
        doubts = doubts_about(copy_half(into, bytes) << 32 |
                              copy_half(into + count - 4, bytes + count - 4));
    } else {
        doubts = doubts_about(copy_word(into + count - 8, bytes + count - 8));
        for (size_t at = 0; at < count - 8; at += 8)
            doubts |= doubts_about(copy_word(into + at, bytes + at));
    }
    return (doubts & EACH_BYTE(0x80)) == 0;
}

DP_INLINE char *put_json_string(dp_emitter *out, const char *bytes, size_t count)
{
    char *at = out->cursor;
    if (DP_UNLIKELY(dp_emit_room(out, at) < count + 1 + MARGIN ||
                    !copy_if_plain(at + 1, bytes, count)))
        return put_any_string(out, bytes, count);
    at[0] = at[count + 1] = '"';
    return at + count + 2;
}
#endif

static void begin_json_value(dp_emitter *out, const dp_label *label)
{
    bool follows = out->has_members;
    out->has_members = true;
    if (follows) {
        char *at = dp_emit_reserve(out, 2);
        at[0] = ',';
        at[1] = ' ';
        out->cursor = at + 1 + (!out->compact && out->row_separator);
    }
    if (!out->compact && !out->row_separator && out->depth != 0)
        dp_emit_line(out);
    if (label->role != DP_ROLE_ITEM) {
        char *at = put_json_string(out, label->name, label->length);
        at[0] = ':';
        at[1] = ' ';
        out->cursor = at + 2 - out->compact;
    }
}

static void open_json_value(dp_emitter *out, const dp_label *label, dp_container container)
{
    begin_json_value(out, label);
    dp_emit_char(out, container == DP_CONTAINER_OBJECT ? '{' : '[');
    out->depth++;
    out->has_members = false;
    out->row_separator = container >= DP_CONTAINER_NUMBER_ROW ? ',' : '\0';
}

static void close_json_value(dp_emitter *out, const char *name, dp_role role,
                             dp_container container)
{
    (void)name;
    (void)role;
    out->depth--;
    if (!out->compact && out->has_members && !out->row_separator)
        dp_emit_line(out);
    dp_emit_char(out, container == DP_CONTAINER_OBJECT ? '}' : ']');
    out->has_members = true;
    out->row_separator = '\0';
}

static void put_json_scalar(dp_emitter *out, const dp_label *label, dp_span text,
                            dp_spelling spelling)
{
    begin_json_value(out, label);
    if (spelling == DP_SPELLING_BARE) {
        char *at = dp_emit_reserve(out, DP_EMIT_BARE_MAX);
        dp_memcpy(at, text.bytes, DP_EMIT_BARE_MAX);
        out->cursor = at + text.length;
    } else if (spelling == DP_SPELLING_STRING) {
        out->cursor = put_json_string(out, text.bytes, text.length);
    } else {
        dp_emit_text(out, "null");
    }
}

const dp_emit_syntax dp_json_emitter = {open_json_value, close_json_value, put_json_scalar};

const dp_write_format dp_json_writing = {.syntax = &dp_json_emitter,
                                         .number = dp_write_decimal,
                                         .shapes = DP_WRITES_TUPLES | DP_WRITES_INDEX_NAMES |
                                                   DP_WRITES_BASE64 | DP_WRITES_JSON};

dp_status dp_write_json(dp_property value, char *text, size_t size, size_t *length,
                        const dp_write_options *options, dp_error *error)
{
    return dp_write_to_buffer(&dp_json_writing, &value, text, size, length, options, error);
}

dp_status dp_write_json_to(dp_property value, dp_sink sink, const dp_write_options *options,
                           dp_error *error)
{
    return dp_write_to_sink(&dp_json_writing, &value, sink, options, error);
}
