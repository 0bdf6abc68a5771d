/* Looking at a file's text, and making a new text from it and some splices. */
#include "../core/scan.h"
#include "edit.h"

typedef struct dp_splice {
    struct dp_splice *previous; /* in the order of the file */
    size_t start;
    size_t end;
    dp_span text;
} dp_splice;

static size_t unit_size(const dp_document *document)
{
    return document->encoding == DP_UTF16_LITTLE || document->encoding == DP_UTF16_BIG ? 2 : 1;
}

unsigned dp_edit_unit(const dp_document *document, size_t offset)
{
    const uint8_t *bytes = document->source.bytes;
    if (offset >= document->source.size / unit_size(document))
        return 0;
    if (unit_size(document) == 1)
        return bytes[offset];
    bool is_big = document->encoding == DP_UTF16_BIG;
    return (unsigned)bytes[2 * offset + !is_big] << 8 | bytes[2 * offset + is_big];
}

bool dp_edit_has(const dp_document *document, size_t offset, const char *word)
{
    while (*word && dp_edit_unit(document, offset++) == (unsigned)*word)
        word++;
    return !*word;
}

static bool is_space_at(const dp_document *document, size_t offset, bool or_line_end)
{
    unsigned unit = dp_edit_unit(document, offset);
    return or_line_end ? dp_is_blank((int)unit) : unit == ' ' || unit == '\t';
}

size_t dp_edit_pass_spaces(const dp_document *document, size_t offset, bool passes_lines)
{
    while (is_space_at(document, offset, passes_lines))
        offset++;
    return offset;
}

size_t dp_edit_back_spaces(const dp_document *document, size_t offset, bool passes_lines)
{
    while (offset > 0 && is_space_at(document, offset - 1, passes_lines))
        offset--;
    return offset;
}

bool dp_edit_ends_line(const dp_document *document, size_t offset)
{
    return dp_edit_has(document, offset, "\n") || dp_edit_has(document, offset, "\r");
}

bool dp_edit_starts_line(const dp_document *document, size_t offset)
{
    offset = dp_edit_back_spaces(document, offset, false);
    return offset > 0 && dp_edit_ends_line(document, offset - 1);
}

/* Putting a splice together -------------------------------------------------------------------- */

dp_span dp_edit_spell(dp_document *document, const dp_write_format *format, const dp_type *type,
                      const void *data)
{
    dp_arena *scratch = document->scratch;
    dp_span text = {dp_arena_next(scratch), 0};
    if (document->status == DP_OK)
        document->status = dp_write_to_buffer(format, &(dp_property){type, dp_unconst(data), true},
                                              dp_arena_next(scratch), dp_arena_room(scratch),
                                              &text.length, &document->writing, document->error);
    if (document->status != DP_OK)
        return dp_span_of("");
    dp_arena_keep_next(scratch, text.length);
    return text;
}

void dp_edit_put_span(dp_document *document, dp_span text)
{
    if (document->status != DP_OK)
        return;
    char *room = dp_keep_or_fail(document->scratch, text.length, 1, document->error);
    if (!room) {
        document->status = DP_FULL;
        return;
    }
    dp_memcpy(room, text.bytes, text.length);
    document->text = document->text ? document->text : room;
}

void dp_edit_put(dp_document *document, const char *text)
{
    dp_edit_put_span(document, dp_span_of(text));
}

void dp_edit_put_own(dp_document *document, size_t start, size_t end)
{
    for (; start < end; start++)
        dp_edit_put_span(document, (dp_span){&(char){(char)dp_edit_unit(document, start)}, 1});
}

void dp_edit_put_line_end(dp_document *document)
{
    size_t at = 0;
    while (dp_edit_unit(document, at) != 0 && !dp_edit_ends_line(document, at))
        at++;
    dp_edit_put(document, dp_edit_has(document, at, "\r\n") ? "\r\n"
                          : dp_edit_has(document, at, "\r") ? "\r"
                                                            : "\n");
}

void dp_edit_put_line_like(dp_document *document, size_t offset)
{
    while (offset > document->first && !dp_edit_ends_line(document, offset - 1))
        offset--;
    if (offset <= document->first)
        dp_edit_put_line_end(document);
    else
        dp_edit_put_own(document, offset - 1 - dp_edit_has(document, offset - 2, "\r\n"), offset);
    dp_edit_put_own(document, offset, dp_edit_pass_spaces(document, offset, false));
}

void dp_edit_splice(dp_document *document, size_t start, size_t end)
{
    dp_edit_put(document, "");
    if (document->status != DP_OK)
        return;
    dp_span text = {document->text, (size_t)(dp_arena_next(document->scratch) - document->text)};
    document->text = NULL;
    dp_splice *splice =
        dp_keep_or_fail(document->scratch, sizeof *splice, _Alignof(dp_splice), document->error);
    if (!splice) {
        document->status = DP_FULL;
        return;
    }
    dp_splice **place = &document->last_splice;
    while (*place && ((*place)->start > start || ((*place)->start == start && (*place)->end > end)))
        place = &(*place)->previous;
    *splice = (dp_splice){*place, start, end, text};
    *place = splice;
}

void dp_edit_cut(dp_document *document, size_t start, size_t end)
{
    size_t before = dp_edit_back_spaces(document, start, false);
    size_t after = dp_edit_pass_spaces(document, end, false);
    if (!dp_edit_starts_line(document, start))
        dp_edit_splice(document, before, end);
    else if (dp_edit_ends_line(document, after))
        dp_edit_splice(document, before, after + 1 + dp_edit_has(document, after, "\r\n"));
    else
        dp_edit_splice(document, start, end);
}

/* Making the new text -------------------------------------------------------------------------- */

static size_t encode_unit(const dp_document *document, uint32_t unit, char *into)
{
    bool is_big = document->encoding == DP_UTF16_BIG;
    into[is_big] = (char)(unit & 0xff);
    into[!is_big] = (char)(unit >> 8 & 0xff);
    return 2;
}

/* Only XML comes in Latin-1 or ASCII, and it has references for the other characters. */
static size_t encode_character(const dp_document *document, uint32_t point, char into[12])
{
    if (document->encoding == DP_UTF8)
        return dp_utf8_encode(point, into);
    if (unit_size(document) == 2 && point < 0x10000)
        return encode_unit(document, point, into);
    if (unit_size(document) == 2)
        return encode_unit(document, 0xd800 + ((point - 0x10000) >> 10), into) +
               encode_unit(document, 0xdc00 + (point & 0x3ff), into + 2);
    if (point < (document->encoding == DP_LATIN1 ? 0x100u : 0x80u)) {
        into[0] = (char)point;
        return 1;
    }
    dp_print_text(into, 12, "&#%zu;", (size_t)point);
    return dp_strlen(into);
}

/* With no `into` it only measures. */
static size_t encode_splice(const dp_document *document, dp_span text, char *into)
{
    size_t size = 0;
    for (size_t at = 0, width; at < text.length; at += width) {
        width = dp_utf8_width(text.bytes + at, text.length - at);
        width += width == 0;
        uint32_t point = (uint8_t)text.bytes[at] & (width > 1 ? 0x7fu >> width : 0x7fu);
        for (size_t more = 1; more < width; more++)
            point = point << 6 | ((uint8_t)text.bytes[at + more] & 0x3fu);
        char bytes[12];
        size_t count = encode_character(document, point, bytes);
        if (into)
            dp_memcpy(into + size, bytes, count);
        size += count;
    }
    return size;
}

dp_status dp_edit_finish(dp_document *document)
{
    const dp_splice *last = document->last_splice;
    document->last_splice = NULL;
    if (document->status != DP_OK || !last)
        return document->status;
    const char *old = document->source.bytes;
    size_t unit = unit_size(document), size = document->source.size, rest = size;
    for (const dp_splice *splice = last; splice; splice = splice->previous) {
        if (splice->previous && splice->previous->end > splice->start)
            return DP_FAIL(document->error, DP_UNSUPPORTED, "two of the changes overlap");
        size += encode_splice(document, splice->text, NULL) - (splice->end - splice->start) * unit;
    }
    char *bytes = dp_arena_stage(document->scratch, size, 1);
    if (!bytes)
        return dp_arena_fail(document->scratch, document->error);
    char *at = bytes + size;
    for (const dp_splice *splice = last; splice; splice = splice->previous) {
        at -= rest - splice->end * unit;
        dp_memcpy(at, old + splice->end * unit, rest - splice->end * unit);
        at -= encode_splice(document, splice->text, NULL);
        (void)encode_splice(document, splice->text, at);
        rest = splice->start * unit;
    }
    dp_memcpy(bytes, old, rest);
    document->source.bytes = bytes;
    document->source.size = size;
    return DP_OK;
}
