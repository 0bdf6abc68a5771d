/* Short cuts that both grammars take for the usual key and the usual value, straight from the
 * window. Each one declines whatever is unusual or wrong, having changed nothing that matters, and
 * the general path then reads the same text: so every rule and every message lives only there. */
#ifndef DP_SERIAL_READ_QUICK_H
#define DP_SERIAL_READ_QUICK_H

#include "../core/scan.h"
#include "frames.h"
#include "read_short_number.h"

/* Stages a frame with nothing yet given. With short cuts it is cleared member by member, which is
 * much faster than the call that a compiler makes of anything more. */
DP_INLINE dp_frame *dp_stage_frame(dp_reader *reader, const dp_type *type, unsigned traits)
{
    dp_input *input = &reader->lexer.input;
    dp_frame *frame;
#if DP_SHORT_CUTS
    if (type->kind == DP_KIND_OBJECT) {
        const dp_type_facts *facts = dp_facts_of(reader, type);
        frame = dp_frame_stage(input, dp_frame_size(facts->field_count), _Alignof(dp_frame));
        if (DP_UNLIKELY(!frame))
            return NULL;
        frame->as.object.expected = facts->first_field;
        frame->as.object.ordinal = 0;
        frame->as.object.tag = NULL;
        frame->as.object.paused = NULL;
        frame->as.object.may_lack_fields = facts->has_required & traits & DP_FRAME_CHECKS;
        frame->as.object.has_odd_keys = facts->has_odd_keys;
        frame->seen[0] = 0;
        if (DP_UNLIKELY(facts->field_count >= 32))
            dp_memset(frame->seen + 1, 0, facts->field_count / 32 * sizeof *frame->seen);
    } else {
        frame = dp_frame_stage(input, sizeof *frame, _Alignof(dp_frame));
        if (DP_UNLIKELY(!frame))
            return NULL;
        frame->as.items.run.earlier = NULL;
        frame->as.items.run.first = NULL;
        frame->as.items.run.count = 0;
        frame->as.items.prototype = NULL;
        frame->as.items.starts_as_zeros = false;
        frame->as.items.by.wrapper.name_offset = 0;
        frame->as.items.by.wrapper.name_length = 0;
    }
    frame->current = NULL;
    frame->count = 0;
    return frame;
#else
    (void)traits;
    size_t size = dp_frame_size(dp_count_fields(type));
    frame = dp_input_stage(input, size, _Alignof(dp_frame));
    return frame ? dp_memset(frame, 0, size) : NULL;
#endif
}

/* The body of dp_frame_open. */
DP_INLINE dp_status dp_quick_open(dp_reader *reader, const dp_type *type, void *data,
                                  unsigned traits)
{
    dp_frame *outer = reader->top;
    int depth = outer ? outer->depth + 1 : reader->lexer.depth + !reader->lexer.depth;
    if (DP_UNLIKELY(depth > DP_CONFIG_MAX_DEPTH))
        return dp_lexer_too_deep(&reader->lexer);
    size_t staged_before = reader->lexer.input.scratch->staged;
    dp_frame *frame = dp_stage_frame(reader, type, traits);
    if (DP_UNLIKELY(!frame))
        return DP_FULL;
    frame->traits = (uint8_t)traits;
    frame->depth = (uint8_t)depth;
    frame->outer = outer;
    frame->type = type;
    frame->data = data;
    frame->start = reader->lexer.input.token_offset;
    frame->staged_before = staged_before;
    reader->top = frame;
    return type->kind == DP_KIND_DICT ? dp_dict_start(reader) : DP_OK;
}

#if DP_SHORT_CUTS

DP_INLINE bool dp_quick_has_key(const dp_field_ *field, const char *key, size_t length)
{
    return field->key_length == length && field->type && dp_same_bytes(field->key, key, length);
}

/* Looks through all the fields, from the one expected. */
const dp_field_ *dp_quick_search(const dp_frame *frame, const char *key, size_t length,
                                 size_t *ordinal);

/* Whether the field is not yet given, and need not be reported. */
DP_INLINE bool dp_quick_may_give(const dp_frame *frame, const dp_field_ *field, size_t ordinal)
{
    return DP_LIKELY(!dp_object_has(frame, ordinal)) &&
           (DP_LIKELY(!(field->flags & DP_FIELD_REQUIRED_)) || !(frame->traits & DP_FRAME_REPORTS));
}

/* Stores the plain number at `at`, which is before `end`, and returns the byte after it; or NULL.
 * The caller checks that byte. Any type may be given. */
const char *dp_quick_any_number(const dp_reader *reader, const dp_type *type, void *data,
                                const char *at, const char *end);

/* The same, where DP_SHORT_NUMBER_SPAN bytes can be read whatever `end` is. */
DP_INLINE const char *dp_quick_number_with_room(const dp_reader *reader, const dp_type *type,
                                                void *data, const char *at, const char *end)
{
    const char *after = NULL;
    if (type->kind == DP_KIND_INTEGER)
        after = dp_short_integer(type, data, at);
    else if (type->kind == DP_KIND_FLOAT && DP_LIKELY(type->size == 4))
        after = dp_short_float(type, data, at);
    /* It stops at an exponent or a fraction that it does not take. */
    if (DP_LIKELY(after && ((uint8_t)*after <= ',' || (*after != '.' && (*after | 0x20) != 'e'))))
        return after;
    return dp_quick_any_number(reader, type, data, at, end);
}

/* Stores the `true` or `false` at `at`, where five bytes can be read, and returns the byte after
 * it; or NULL. The caller checks that byte. */
DP_INLINE const char *dp_quick_bool(const dp_type *type, void *data, const char *at)
{
    bool is_true = *at == 't';
    if (type->kind != DP_KIND_BOOL || type->as.scalar.range ||
        !dp_same_bytes(at + !is_true, is_true ? "true" : "alse", 4) || (!is_true && *at != 'f'))
        return NULL;
    dp_put_bits_inline(data, type->size, is_true);
    return at + 5 - is_true;
}

/* Stores a string, or an enum by its exact name. The text has no NUL and is UTF-8, and DP_STRIDE
 * bytes after it can be read. Any type may be given. */
bool dp_quick_text(dp_reader *reader, const dp_type *type, void *data, const char *text,
                   size_t length);

/* Where the next item of a list's frame goes, if it is a number or a string and there is room; or
 * NULL. Once it is stored there, dp_quick_add counts it. */
DP_INLINE char *dp_quick_place(const dp_reader *reader, const dp_frame *frame)
{
    const dp_type *type = frame->type;
    size_t size = type->item->size;
    if (frame->count == type->as.list.capacity)
        return NULL;
    if (!dp_type_is_in_arena(type))
        return frame->data + type->as.list.items_offset + frame->count * size;
    /* A string would be kept in the room that its item is about to take. */
    const dp_arena *scratch = reader->lexer.input.scratch;
    if (frame->as.items.run.count == 0 || size > dp_arena_room(scratch) ||
        (type->item->kind == DP_KIND_STRING && dp_type_is_in_arena(type->item)))
        return NULL;
    return scratch->bytes + scratch->size - scratch->staged - size;
}

DP_INLINE void dp_quick_add(dp_reader *reader, dp_frame *frame)
{
    frame->count++;
    if (dp_type_is_in_arena(frame->type)) {
        frame->as.items.run.count++;
        reader->lexer.input.scratch->staged += frame->type->item->size;
        dp_arena_note_peak(reader->lexer.input.scratch);
    }
}

#endif
#endif
