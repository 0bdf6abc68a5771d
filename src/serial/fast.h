/* Fast paths that text formats take for the usual key and the usual value, straight from the
 * window. Each one declines whatever is unusual or wrong, having changed nothing that matters, and
 * the general path then reads the same text: so every rule and every message lives only there. */
#ifndef DP_SERIAL_FAST_H
#define DP_SERIAL_FAST_H

#include "../core/scan.h"
#include "../number/short.h"
#include "../property/store.h"
#include "frames.h"

#if DP_CONFIG_FAST

/* Whether the type is no more than its kind says. Numbers and bools always are. */
DP_INLINE bool dp_fast_knows(const dp_type *type)
{
    return DP_LIKELY(!type->shaping);
}

/* Keys ----------------------------------------------------------------------------------------- */

DP_INLINE bool dp_fast_has_key(const dp_field_ *field, const char *key, size_t length)
{
    return field->key_length == length && field->type && dp_same_bytes(field->key, key, length);
}

/* Looks through all the fields, from the one expected. */
const dp_field_ *dp_fast_search(const dp_frame *frame, const char *key, size_t length,
                                size_t *ordinal);

/* Whether the field is not yet given, and need not be reported. */
DP_INLINE bool dp_fast_may_give(const dp_frame *frame, const dp_field_ *field, size_t ordinal)
{
    return DP_LIKELY(!dp_object_has(frame, ordinal)) &&
           (DP_LIKELY(!(field->flags & DP_FIELD_REQUIRED_)) || !(frame->traits & DP_FRAME_REPORTS));
}

/* Numbers. Each call stores the one at `at` and returns the byte after it, which is no digit; or
 * NULL. The caller checks that byte, and the general path may then store over the number. */

/* `at` has a sign's room and DP_SHORT_NUMBER_SPAN bytes after it, as it has for the next. */
DP_INLINE const char *dp_short_integer(const dp_type *type, void *data, const char *at)
{
    dp_short_number number;
    if (DP_UNLIKELY(*at == '-')) {
        at = dp_scan_short(at + 1, false, &number);
        return at && dp_try_small_integer(type, data, -(int32_t)number.digits) ? at : NULL;
    }
    at = dp_scan_short(at, false, &number);
    return DP_LIKELY(at && dp_try_small_integer(type, data, (int32_t)(number.digits & INT32_MAX)))
               ? at
               : NULL;
}

/* For a float, or a double where the processor divides them. */
DP_INLINE const char *dp_short_real(const dp_type *type, void *data, const char *at)
{
    uint32_t is_negative = *at == '-';
    dp_short_number number;
    uint32_t bits;
    if (!DP_CONFIG_FLOATS || (!DP_DIVIDES_DOUBLES && type->size != sizeof bits))
        return NULL;
    at = dp_scan_short(at + is_negative, true, &number);
    if (DP_UNLIKELY(!at))
        return NULL;
#if DP_DIVIDES_DOUBLES
    if (DP_UNLIKELY(type->size != sizeof bits)) {
        uint64_t wide;
        dp_memcpy(&wide, &(double){dp_short_to_double(number)}, sizeof wide);
        return dp_try_float(type, data, wide | (uint64_t)is_negative << 63) ? at : NULL;
    }
#endif
    if (DP_UNLIKELY(!dp_short_to_float(number, &bits)))
        return NULL;
    bits |= is_negative << 31;
    if (DP_UNLIKELY(type->as.scalar.range) && !dp_is_in_range(type, bits))
        return NULL;
    dp_put_bits_inline(data, sizeof bits, bits);
    return at;
}

/* Any plain number that ends before `end`, for any type. */
const char *dp_fast_any_number(const dp_reader *reader, const dp_type *type, void *data,
                               const char *at, const char *end);

/* The same, where DP_SHORT_NUMBER_SPAN bytes can be read whatever `end` is. */
DP_INLINE const char *dp_fast_number_with_room(const dp_reader *reader, const dp_type *type,
                                               void *data, const char *at, const char *end)
{
    const char *after = NULL;
    if (type->kind == DP_KIND_INTEGER)
        after = dp_short_integer(type, data, at);
    else if (type->kind == DP_KIND_FLOAT)
        after = dp_short_real(type, data, at);
    /* It stops at an exponent or a fraction that it does not take. */
    if (DP_LIKELY(after && ((uint8_t)*after <= ',' || (*after != '.' && (*after | 0x20) != 'e'))))
        return after;
    return dp_fast_any_number(reader, type, data, at, end);
}

/* Other values --------------------------------------------------------------------------------- */

/* Stores the `true` or `false` at `at`, where five bytes can be read, and returns the byte after
 * it; or NULL. The caller checks that byte. */
DP_INLINE const char *dp_fast_bool(const dp_type *type, void *data, const char *at)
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
bool dp_fast_text(dp_reader *reader, const dp_type *type, void *data, const char *text,
                  size_t length);

/* Lists ---------------------------------------------------------------------------------------- */

/* Where the next item of a list's frame goes, if there is room; or NULL. Once it is stored or
 * started there, dp_fast_add counts it. */
DP_INLINE char *dp_fast_place(const dp_reader *reader, const dp_frame *frame)
{
    const dp_type *type = frame->type;
    size_t size = type->item->size;
    if (DP_UNLIKELY(frame->count == type->as.list.capacity))
        return NULL;
    if (!dp_type_is_in_arena(type))
        return frame->data + type->as.list.items_offset + frame->count * size;
    /* A string would be kept in the room that its item is about to take. */
    const dp_arena *scratch = reader->lexer.input.scratch;
    if (frame->as.items.run.count == 0 || size > dp_arena_room(scratch) ||
        (type->item->kind == DP_KIND_STRING && dp_type_is_in_arena(type->item)))
        return NULL;
    return scratch->bytes + scratch->size - dp_arena_staged(scratch) - size;
}

DP_INLINE void dp_fast_add_many(dp_reader *reader, dp_frame *frame, size_t count)
{
    frame->count += count;
    if (dp_type_is_in_arena(frame->type)) {
        frame->as.items.run.count += count;
        dp_arena_stage_next(reader->lexer.input.scratch, count * frame->type->item->size);
    }
}

DP_INLINE void dp_fast_add(dp_reader *reader, dp_frame *frame)
{
    dp_fast_add_many(reader, frame, 1);
}

/* dp_list_add for an item that is an object. False if the general path must add it. */
DP_INLINE bool dp_fast_add_object(dp_reader *reader, dp_frame *frame, dp_slot *slot)
{
    char *place = dp_fast_place(reader, frame);
    if (!place)
        return false;
    *slot = (dp_slot){frame->type->item, place, DP_FRAME_CHECKS};
    dp_start_object(&reader->known, slot->type, place);
    dp_fast_add(reader, frame);
    frame->current = place;
    return true;
}

/* Whether the frame's list is of integers or floats, and long enough to be worth the next call. */
DP_INLINE bool dp_is_long_run(const dp_frame *frame)
{
    return frame->count > 4 &&
           dp_type_is_among(frame->type->item, DP_KINDS(INTEGER) | DP_KINDS(FLOAT));
}

/* Adds a run of numbers to a list's frame. `at` follows an item. Each step takes the `gap`, a
 * comma or else any blank, then white space and a number that has the gap after it too. Returns
 * where the last number ends, which is before `limit` unless it is `at`. */
const char *dp_fast_numbers(dp_reader *reader, dp_frame *frame, const char *at, const char *limit,
                            char gap);

/* Closes an object or an array that has nothing left to check or to store. */
DP_INLINE bool dp_fast_pop(dp_reader *reader, const dp_frame *frame)
{
    const dp_type *type = frame->type;
    if (type->kind == DP_KIND_OBJECT
            ? frame->as.object.may_lack_fields
            : type->kind != DP_KIND_ARRAY || frame->count != type->as.list.capacity)
        return false;
    dp_frame_pop(reader);
    return true;
}

#endif

#endif
