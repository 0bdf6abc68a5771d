#include "json_fast.h"

#include "../serial/fast.h"
#include "json_lexer.h"

#if DP_CONFIG_FAST

_Static_assert(DP_SHORT_NUMBER_SPAN + 1 <= DP_JSON_MARGIN, "a number must lie in the window");

/* Strings with escapes ------------------------------------------------------------------------- */

/* The value of four hexadecimal digits, all tested at once; or more than 0xffff. */
DP_INLINE uint32_t four_hex_digits(const char *at)
{
    const uint8_t *bytes = (const uint8_t *)at;
    const uint32_t each = 0x01010101, tops = 0x80 * each;
    uint32_t text =
        (uint32_t)bytes[0] << 24 | (uint32_t)bytes[1] << 16 | (uint32_t)bytes[2] << 8 | bytes[3];
    uint32_t lower = text | 0x20 * each;
    uint32_t digits = (text + (0x80 - '0') * each) & ~(text + (0x7f - '9') * each);
    uint32_t letters = (lower + (0x80 - 'a') * each) & ~(lower + (0x7f - 'f') * each) & tops;
    if (((digits | letters) & ~text & tops) != tops)
        return UINT32_MAX;
    uint32_t value = (text & 0x0f * each) + (letters >> 7) * 9;
    value = (value | value >> 4) & 0x00ff00ff;
    return (value | value >> 8) & 0xffff;
}

/* Writes what the escape at `at` stands for, and returns the byte after it; or NULL. */
DP_INLINE const char *decode_escape(const char *at, char **to)
{
    if (at[1] != 'u') {
        char letter = at[1];
        if (letter != '"' && letter != '\\' && letter != '/' && letter != 'n' && letter != 't' &&
            letter != 'r')
            return NULL;
        *(*to)++ = (char)(letter == 'n'   ? '\n'
                          : letter == 't' ? '\t'
                          : letter == 'r' ? '\r'
                                          : letter);
        return at + 2;
    }
    uint32_t character = four_hex_digits(at + 2);
    if (character - 0x80 < 0x800 - 0x80) {
        *(*to)++ = (char)(0xc0 | character >> 6);
    } else if (character - 0x800 < 0xd800 - 0x800) {
        *(*to)++ = (char)(0xe0 | character >> 12);
        *(*to)++ = (char)(0x80 | (character >> 6 & 0x3f));
    } else {
        uint32_t whole = character;
        if (character - 1 >= 0xffff)
            return NULL;
        if (character >> 11 == 0xd800 >> 11) {
            at += 6;
            if (at[0] != '\\' || at[1] != 'u' ||
                !dp_join_surrogates(&whole, four_hex_digits(at + 2)))
                return NULL;
        }
        *to += dp_utf8_encode(whole, *to);
        return at + 6;
    }
    *(*to)++ = (char)(0x80 | (character & 0x3f));
    return at + 6;
}

/* Decodes a string in the scratch's free space, as the lexer does, and stores it. `at` follows its
 * opening quote. Returns the byte after its closing one, or NULL. */
DP_NOINLINE static const char *take_escaped(dp_reader *reader, const dp_type *type, void *data,
                                            const char *at, const char *limit)
{
    dp_arena *scratch = reader->lexer.input.scratch;
    size_t room = dp_arena_room(scratch);
    if (type->kind != DP_KIND_STRING || !dp_fast_knows(type) || room <= DP_JSON_MARGIN ||
        at >= limit)
        return NULL;
    /* Text never grows, so what fits before it is decoded fits after. */
    if ((size_t)(limit - at) > room - DP_JSON_MARGIN)
        limit = at + (room - DP_JSON_MARGIN);
    char *text = dp_arena_next(scratch);
    char *to = text;
    while (*at != '"') {
        if (*at == '\\') {
            at = decode_escape(at, &to);
        } else {
            const char *from = at;
            at = dp_json_pass_text(at, limit);
            dp_copy_run(to, from, (size_t)(at - from));
            to += at - from;
            at = at != from ? at : NULL;
        }
        if (!at || at >= limit)
            return NULL;
    }
    dp_span decoded = {text, (size_t)(to - text)};
    dp_arena_note_peak(scratch, decoded.length);
    return dp_store_clean_string(type, data, decoded, reader->arena, NULL) == DP_OK ? at + 1 : NULL;
}

/* Values. Each call returns the byte after one that it stored, or NULL ------------------------- */

DP_NOINLINE static const char *take_rare_word(const dp_reader *reader, const dp_type *type,
                                              void *data, const char *at, const char *limit)
{
    at = *at <= '9' ? dp_fast_any_number(reader, type, data, at, limit + 1)
                    : dp_fast_bool(type, data, at);
    return at && dp_json_ends_word(at) ? at : NULL;
}

DP_SHARED const char *take_scalar(dp_reader *reader, const dp_type *type, void *data,
                                  const char *at, const char *limit)
{
    const char *end;
    if (type->kind == DP_KIND_FLOAT) {
        end = dp_short_real(type, data, at);
    } else if (type->kind == DP_KIND_INTEGER) {
        end = dp_short_integer(type, data, at);
    } else if (*at == '"') {
        end = dp_json_pass_text(++at, limit);
        if (DP_UNLIKELY(*end != '"' || end >= limit))
            return take_escaped(reader, type, data, at, limit);
        return dp_fast_text(reader, type, data, at, (size_t)(end - at)) ? end + 1 : NULL;
    } else if ((*at | 0x20) == '{') {
        return NULL;
    } else {
        end = NULL;
    }
    return DP_LIKELY(end && dp_json_ends_word(end)) ? end
                                                    : take_rare_word(reader, type, data, at, limit);
}

/* Members -------------------------------------------------------------------------------------- */

/* Why a run of members stopped. The lexer stands after the last that was read whole. */
typedef enum json_stop {
    STOPS_AT_VALUE, /* which goes in the slot */
    STOPS_AT_END,
    STOPS_AT_ODD_TEXT,
    STOPS_ON_FAILURE
} json_stop;

typedef struct json_run {
    const char *at;
    const char *limit;
    dp_slot slot;
    dp_status status;
} json_run;

DP_INLINE json_stop stop_at(json_run *run, const char *at, json_stop why)
{
    run->at = at;
    return why;
}

DP_INLINE void blame_byte(dp_input *input, const char *at)
{
    dp_input_blame(input, dp_input_offset_of(input, at));
}

/* Makes the field of the key that opens at `at` the expected one, and returns the key's closing
 * quote; or NULL. */
DP_NOINLINE static const char *expect_key(dp_frame *frame, const char *at, const char *limit)
{
    const char *end = dp_json_string_end(at, limit);
    size_t ordinal;
    const dp_field_ *field =
        end ? dp_fast_search(frame, at + 1, (size_t)(end - at - 1), &ordinal) : NULL;
    if (!field)
        return NULL;
    frame->as.object.expected = field;
    frame->as.object.ordinal = ordinal;
    return end;
}

#if DP_VECTORS
DP_INLINE dp_lead *lead_of(dp_reader *reader, const dp_field_ *field)
{
    return &reader->known.leads[(uintptr_t)field / sizeof *field % DP_LEADS_KEPT];
}

/* Where the field's value starts, if the text from `at` is what led up to it last time; or NULL. */
DP_INLINE const char *follow_lead(dp_reader *reader, const dp_field_ *field, const char *at,
                                  const char *limit)
{
    const dp_lead *lead = lead_of(reader, field);
    if (DP_UNLIKELY(!field->type || lead->key != field->key ||
                    limit - at <= (ptrdiff_t)lead->length))
        return NULL;
    const char *value = at + lead->length;
    uint32_t equal = dp_equal_bytes(at, lead->text) |
                     dp_equal_bytes(at + DP_STRIDE, lead->text + DP_STRIDE) << DP_STRIDE;
    return DP_LIKELY((equal | lead->unused) == UINT32_MAX && (uint8_t)*value > ' ') ? value : NULL;
}

DP_INLINE void learn_lead(dp_reader *reader, const dp_field_ *field, const char *at,
                          const char *value)
{
    dp_lead *lead = lead_of(reader, field);
    if ((size_t)(value - at) >= sizeof lead->text)
        return;
    dp_memcpy(lead->text, at, sizeof lead->text);
    lead->key = field->key;
    lead->length = (uint32_t)(value - at);
    lead->unused = UINT32_MAX << lead->length;
}
#else
#define follow_lead(reader, field, at, limit) NULL
#define learn_lead(reader, field, at, value) ((void)(at))
#endif

DP_INLINE json_stop run_json_object(dp_reader *reader, dp_frame *frame, json_run *run)
{
    dp_lexer *lexer = &reader->lexer;
    const char *limit = run->limit;
    if (DP_UNLIKELY(frame->as.object.has_odd_keys))
        return STOPS_AT_ODD_TEXT;
    const char *done = lexer->input.cursor;
    for (bool is_first = lexer->state == DP_JSON_JUST_OPENED;; is_first = false) {
        const dp_field_ *field = frame->as.object.expected;
        const char *lead = is_first ? done : done + 1;
        bool is_usual = DP_VECTORS && (is_first || *done == ',');
        const char *at = is_usual ? follow_lead(reader, field, lead, limit) : NULL;
        if (!at) {
            at = dp_json_next_member(done, limit, is_first, '}');
            if (!at || *at != '"')
                return at && *at == '}' ? stop_at(run, at, STOPS_AT_END) : STOPS_AT_ODD_TEXT;
            size_t length = field->key_length;
            if (DP_LIKELY(length < (size_t)(limit - at) && at[length + 1] == '"' && field->type &&
                          dp_same_bytes(field->key, at + 1, length))) {
                at += length + 1;
            } else {
                if ((at = expect_key(frame, at, limit)) == NULL)
                    return STOPS_AT_ODD_TEXT;
                field = frame->as.object.expected;
                is_usual = false;
            }
            if (DP_UNLIKELY((at = dp_json_after_key(at, limit)) == NULL))
                return STOPS_AT_ODD_TEXT;
            if (is_usual)
                learn_lead(reader, field, lead, at);
        }
        size_t ordinal = frame->as.object.ordinal;
        if (DP_UNLIKELY(!dp_fast_may_give(frame, field, ordinal)))
            return STOPS_AT_ODD_TEXT;
        dp_object_mark(frame, field, ordinal);
        done = take_scalar(reader, field->type, frame->data + field->offset, at, limit);
        if (!done) {
            run->slot = (dp_slot){field->type, frame->data + field->offset,
                                  frame->traits & DP_FRAME_INHERITED};
            return stop_at(run, at, STOPS_AT_VALUE);
        }
        dp_json_settle(lexer, done, DP_JSON_AFTER_VALUE);
    }
}

DP_INLINE json_stop run_json_list(dp_reader *reader, dp_frame *frame, json_run *run)
{
    dp_lexer *lexer = &reader->lexer;
    const char *limit = run->limit;
    const dp_type *item = frame->type->item;
    const char *at =
        dp_json_next_member(lexer->input.cursor, limit, lexer->state == DP_JSON_JUST_OPENED, ']');
    for (; at; at = dp_json_next_member(at, limit, false, ']')) {
        if (*at == ']')
            return stop_at(run, at, STOPS_AT_END);
        if (item->kind == DP_KIND_OBJECT) {
            if (*at == '{' && dp_fast_add_object(reader, frame, &run->slot))
                return stop_at(run, at, STOPS_AT_VALUE);
            break;
        }
        char *place = dp_fast_place(reader, frame);
        const char *end = place ? take_scalar(reader, item, place, at, limit) : NULL;
        if (!end)
            break;
        dp_fast_add(reader, frame);
        at = end;
        if (dp_is_long_run(frame))
            at = dp_fast_numbers(reader, frame, at, limit, ',');
        dp_json_settle(lexer, at, DP_JSON_AFTER_VALUE);
    }
    /* A comment may hide the list's end. */
    if (!at || *at == '/' || frame->count == frame->type->as.list.capacity)
        return STOPS_AT_ODD_TEXT;
    frame->current = NULL;
    blame_byte(&lexer->input, at);
    dp_slot slot;
    if ((run->status = dp_list_add(reader, &slot)) != DP_OK)
        return STOPS_ON_FAILURE;
    run->slot = slot;
    return stop_at(run, at, STOPS_AT_VALUE);
}

DP_INLINE json_stop run_json_dict(dp_reader *reader, dp_frame *frame, json_run *run)
{
    dp_lexer *lexer = &reader->lexer;
    const char *limit = run->limit;
    for (;;) {
        const char *key = dp_json_next_member(lexer->input.cursor, limit,
                                              lexer->state == DP_JSON_JUST_OPENED, '}');
        if (key && *key == '}')
            return stop_at(run, key, STOPS_AT_END);
        const char *end = key && *key == '"' ? dp_json_string_end(key, limit) : NULL;
        const char *at = end ? dp_json_after_key(end, limit) : NULL;
        if (!at || frame->count == frame->type->as.list.capacity)
            return STOPS_AT_ODD_TEXT;
        frame->current = NULL;
        blame_byte(&lexer->input, key);
        lexer->input.text = (dp_span){key + 1, (size_t)(end - key - 1)};
        lexer->token = DP_TOKEN_KEY;
        dp_json_settle(lexer, at, DP_JSON_BEFORE_VALUE);
        dp_slot slot;
        if ((run->status = dp_dict_add(reader, &slot)) != DP_OK)
            return STOPS_ON_FAILURE;
        run->slot = slot;
        if (*at == '{' || (end = take_scalar(reader, slot.type, slot.data, at, limit)) == NULL)
            return stop_at(run, at, STOPS_AT_VALUE);
        dp_json_settle(lexer, end, DP_JSON_AFTER_VALUE);
    }
}

/* Frames --------------------------------------------------------------------------------------- */

DP_INLINE bool opens_frame(const dp_lexer *lexer, const dp_type *type, char first)
{
    const unsigned in_braces = DP_KINDS(OBJECT) | DP_KINDS(DICT);
    const unsigned in_brackets = DP_KINDS(ARRAY) | DP_KINDS(LIST);
    return (first == '{' ? dp_type_is_among(type, in_braces)
                         : first == '[' && dp_type_is_among(type, in_brackets)) &&
           dp_fast_knows(type) && lexer->depth < DP_CONFIG_MAX_DEPTH;
}

dp_status dp_json_steps(dp_reader *reader)
{
    dp_lexer *lexer = &reader->lexer;
    dp_input *input = &lexer->input;
    if (DP_UNLIKELY((size_t)(input->end - input->cursor) <= DP_JSON_MARGIN))
        return dp_tokens_step(reader);
    json_run run = {.limit = input->end - DP_JSON_MARGIN};
    dp_input_release_text(input);
    for (;;) {
        dp_frame *frame = reader->top;
        const dp_type *type = frame->type;
        if (DP_UNLIKELY(frame->traits & DP_FRAME_SINGLE))
            return dp_tokens_step(reader);
        json_stop stop = type->kind == DP_KIND_OBJECT ? run_json_object(reader, frame, &run)
                         : type->kind != DP_KIND_DICT ? run_json_list(reader, frame, &run)
                                                      : run_json_dict(reader, frame, &run);
        if (stop == STOPS_AT_VALUE) {
            if (DP_UNLIKELY(!opens_frame(lexer, run.slot.type, *run.at))) {
                dp_slot slot = run.slot;
                dp_json_settle(lexer, run.at, DP_JSON_BEFORE_VALUE);
                return dp_tokens_read_slot(reader, &slot);
            }
            lexer->is_object[lexer->depth++] = *run.at == '{';
            blame_byte(input, run.at);
            dp_json_settle(lexer, run.at + 1, DP_JSON_JUST_OPENED);
            DP_TRY(dp_frame_open_inline(reader, run.slot.type, run.slot.data, run.slot.traits));
        } else if (stop == STOPS_AT_END) {
            lexer->depth--;
            dp_json_settle(lexer, run.at + 1, DP_JSON_AFTER_VALUE);
            if (!dp_fast_pop(reader, frame)) {
                lexer->token = DP_TOKEN_END;
                DP_TRY(dp_frame_close(reader));
            }
            if (reader->top == reader->base)
                return DP_OK;
        } else {
            return stop == STOPS_ON_FAILURE ? run.status : dp_tokens_step(reader);
        }
    }
}

#endif
