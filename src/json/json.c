#include "json.h"

#include "../serial/fast.h"
#include "../serial/reader.h"
#include "../serial/token_reader.h"
#include "json_lexer.h"
#include "json_writer.h"

/* The usual JSON, read with the cursor in a register. The lexer is told where things stand only
 * when a shared step or the general path is called. */
#if DP_FAST_READING

_Static_assert(DP_SHORT_NUMBER_SPAN <= DP_JSON_MARGIN, "a number must lie in the window");

DP_INLINE void blame_byte(dp_input *input, const char *at)
{
    dp_input_blame(input, dp_input_offset_of(input, at));
}

/* The byte after a value that was stored, or NULL. */
DP_INLINE const char *take_scalar(dp_reader *reader, const dp_type *type, void *data,
                                  const char *at, const char *limit)
{
    if (*at == '"') {
        const char *end = dp_json_string_end(at, limit);
        if (!end || !dp_fast_text(reader, type, data, at + 1, (size_t)(end - at - 1)))
            return NULL;
        return end + 1;
    }
    at = *at <= '9' ? dp_fast_number_with_room(reader, type, data, at, limit + 1)
                    : dp_fast_bool(type, data, at);
    return at && dp_json_ends_word(at) ? at : NULL;
}

DP_INLINE bool opens(const dp_lexer *lexer, const dp_type *type, char first)
{
    const unsigned in_braces = DP_KINDS_STORED(MEMBERS) | DP_KINDS_SHAPED(MAP);
    return (first == '{' ? dp_type_is_among(type, in_braces)
                         : first == '[' && dp_type_is_sequence(type)) &&
           lexer->depth < DP_CONFIG_MAX_DEPTH && !type->shaping;
}

DP_NOINLINE static dp_status open_json_frame(dp_reader *reader, const dp_type *type, void *data,
                                             unsigned traits, const char *at)
{
    dp_lexer *lexer = &reader->lexer;
    lexer->is_object[lexer->depth++] = *at == '{';
    blame_byte(&lexer->input, at);
    dp_json_settle(lexer, at + 1, DP_JSON_JUST_OPENED);
    dp_input_release_text(&lexer->input);
    return dp_frame_open_inline(reader, type, data, traits);
}

/* Reads a value that take_scalar did not. */
DP_INLINE dp_status take_other(dp_reader *reader, const dp_type *type, void *data, unsigned traits,
                               const char *at)
{
    if (DP_LIKELY(opens(&reader->lexer, type, *at)))
        return open_json_frame(reader, type, data, traits, at);
    dp_json_settle(&reader->lexer, at, DP_JSON_BEFORE_VALUE);
    return dp_tokens_read_slot(reader, &(dp_slot){type, data, traits});
}

DP_INLINE dp_status close_json_frame(dp_reader *reader, const char *at)
{
    reader->lexer.depth--;
    dp_json_settle(&reader->lexer, at + 1, DP_JSON_AFTER_VALUE);
    const dp_frame *frame = reader->top;
    if (frame->type->kind != DP_KIND_OBJECT || frame->as.object.may_lack_fields)
        return dp_frame_close(reader);
    dp_frame_pop(reader);
    return DP_OK;
}

/* The field for the key that opens at *at, which then moves to its closing quote; or NULL. */
DP_INLINE const dp_field_ *match_key(const dp_frame *frame, const char **at, const char *limit,
                                     size_t *ordinal)
{
    const char *key = *at + 1;
    const dp_field_ *field = frame->as.object.expected;
    size_t length = field->key_length;
    *ordinal = frame->as.object.ordinal;
    if (DP_LIKELY(length < (size_t)(limit - *at) && key[length] == '"' && field->type &&
                  dp_same_bytes(field->key, key, length))) {
        *at = key + length;
        return field;
    }
    *at = dp_json_string_end(*at, limit);
    if (!*at)
        return NULL;
    size_t found;
    field = dp_fast_search(frame, key, (size_t)(*at - key), &found);
    *ordinal = found;
    return field;
}

/* Each of the next three reads members until a frame opens or closes, or one is unusual. */

DP_NOINLINE static dp_status run_json_object(dp_reader *reader, dp_frame *frame, const char *limit)
{
    if (DP_UNLIKELY(frame->as.object.has_odd_keys))
        return dp_tokens_step(reader);
    const char *at = dp_json_next_member(reader->lexer.input.cursor, limit,
                                         reader->lexer.state == DP_JSON_JUST_OPENED, '}');
    while (at && DP_LIKELY(*at == '"')) {
        size_t ordinal;
        const dp_field_ *field = match_key(frame, &at, limit, &ordinal);
        if (DP_UNLIKELY(!field || !dp_fast_may_give(frame, field, ordinal) ||
                        (at = dp_json_after_key(at, limit)) == NULL))
            return dp_tokens_step(reader);
        dp_object_mark(frame, field, ordinal);
        char *data = frame->data + field->offset;
        const char *done = take_scalar(reader, field->type, data, at, limit);
        if (!done)
            return take_other(reader, field->type, data, frame->traits & DP_FRAME_INHERITED, at);
        dp_json_settle(&reader->lexer, done, DP_JSON_AFTER_VALUE);
        at = dp_json_next_member(done, limit, false, '}');
    }
    return at && *at == '}' ? close_json_frame(reader, at) : dp_tokens_step(reader);
}

DP_NOINLINE static dp_status run_json_list(dp_reader *reader, dp_frame *frame, const char *limit)
{
    const dp_type *item = frame->type->item;
    const char *at = dp_json_next_member(reader->lexer.input.cursor, limit,
                                         reader->lexer.state == DP_JSON_JUST_OPENED, ']');
    for (; at; at = dp_json_next_member(at, limit, false, ']')) {
        if (*at == ']')
            return close_json_frame(reader, at);
        if (opens(&reader->lexer, item, *at)) {
            dp_slot slot;
            frame->current = NULL;
            blame_byte(&reader->lexer.input, at);
            DP_TRY(dp_list_add(reader, &slot));
            return open_json_frame(reader, item, slot.data, slot.traits, at);
        }
        char *place = dp_fast_place(reader, frame);
        if (!place || (at = take_scalar(reader, item, place, at, limit)) == NULL)
            break;
        dp_fast_add(reader, frame);
        dp_json_settle(&reader->lexer, at, DP_JSON_AFTER_VALUE);
    }
    return dp_tokens_step(reader);
}

DP_NOINLINE static dp_status run_json_dict(dp_reader *reader, dp_frame *frame, const char *limit)
{
    dp_input *input = &reader->lexer.input;
    const char *key =
        dp_json_next_member(input->cursor, limit, reader->lexer.state == DP_JSON_JUST_OPENED, '}');
    const char *end = key && *key == '"' ? dp_json_string_end(key, limit) : NULL;
    const char *at = end ? dp_json_after_key(end, limit) : NULL;
    if (!at)
        return dp_tokens_step(reader);
    frame->current = NULL;
    blame_byte(input, key);
    input->text = (dp_span){key + 1, (size_t)(end - key - 1)};
    dp_slot slot;
    DP_TRY(dp_dict_add(reader, &slot));
    end = take_scalar(reader, slot.type, slot.data, at, limit);
    if (!end)
        return take_other(reader, slot.type, slot.data, slot.traits, at);
    dp_json_settle(&reader->lexer, end, DP_JSON_AFTER_VALUE);
    return DP_OK;
}

/* Takes as many steps as it can by fast paths, and then one without. */
static dp_status json_fast_steps(dp_reader *reader)
{
    dp_input *input = &reader->lexer.input;
    dp_frame *frame = reader->top;
    do {
        if (DP_UNLIKELY((size_t)(input->end - input->cursor) <= DP_JSON_MARGIN ||
                        frame->traits & DP_FRAME_SINGLE))
            return dp_tokens_step(reader);
        const char *limit = input->end - DP_JSON_MARGIN;
        dp_input_release_text(input);
        if (frame->type->kind == DP_KIND_OBJECT)
            DP_TRY(run_json_object(reader, frame, limit));
        else if (frame->type->kind != DP_KIND_DICT)
            DP_TRY(run_json_list(reader, frame, limit));
        else
            DP_TRY(run_json_dict(reader, frame, limit));
        frame = reader->top;
    } while (frame != reader->base);
    return DP_OK;
}

#else
#define json_fast_steps dp_tokens_step
#endif

const dp_read_format dp_json_reading = {.syntax = &dp_json_syntax,
                                        .begin = dp_tokens_begin,
                                        .step = json_fast_steps,
                                        .text = dp_tokens_text,
                                        .store = dp_tokens_store_text};

dp_status dp_read_json(dp_property value, const dp_source *source, dp_arena *arena,
                       const dp_read_options *options, dp_error *error)
{
    dp_reader reader;
    dp_reader_set_up(&reader, arena, options, error);
    return dp_read_whole(&reader, value, source, &dp_json_reading);
}

const dp_format dp_json = {"json", &dp_json_reading, &dp_json_writing};
