/* Short cuts that both grammars take for the usual key and the usual value, straight from the
 * window. Each one declines whatever is unusual or wrong, having changed nothing that matters, and
 * the general path then reads the same text: so every rule and every message lives only there. */
#ifndef DP_SERIAL_READ_QUICK_H
#define DP_SERIAL_READ_QUICK_H

#include "../core/scan.h"
#include "frames.h"

#if DP_SHORT_CUTS

DP_INLINE bool dp_quick_has_key(const dp_field_ *field, const char *key, size_t length)
{
    return field->key_length == length && field->type && dp_same_bytes(field->key, key, length);
}

/* Looks through all the fields, from the one expected. */
const dp_field_ *dp_quick_search(const dp_frame *frame, const char *key, size_t length,
                                 size_t *ordinal);

/* The field of an object's frame that has exactly this key, if it is not yet given and need not be
 * reported. dp_object_mark gives it. */
DP_INLINE const dp_field_ *dp_quick_field(const dp_frame *frame, const char *key, size_t length,
                                          size_t *ordinal)
{
    const dp_field_ *field = frame->as.object.expected;
    *ordinal = frame->as.object.ordinal;
    if (DP_UNLIKELY(!dp_quick_has_key(field, key, length))) {
        size_t found;
        field = dp_quick_search(frame, key, length, &found);
        if (!field)
            return NULL;
        *ordinal = found;
    }
    if (DP_UNLIKELY(dp_object_has(frame, *ordinal)) ||
        (DP_UNLIKELY(field->flags & DP_FIELD_REQUIRED_) && frame->traits & DP_FRAME_REPORTS))
        return NULL;
    return field;
}

DP_INLINE bool dp_quick_whole(const dp_type *type, void *data, size_t magnitude, bool is_negative)
{
    size_t size = type->size;
    unsigned is_signed = dp_type_is_signed(type);
    if (DP_UNLIKELY(size > sizeof magnitude || is_negative || type->kind == DP_KIND_BOOL))
        return dp_store_integer(type, data, (dp_integer){magnitude, is_negative}, NULL) == DP_OK;
    if (DP_UNLIKELY(magnitude >> (size * 8 - 1 - is_signed) > 1))
        return false;
    const uint64_t *range = type->as.scalar.range;
    if (range && (is_signed ? (int64_t)magnitude < (int64_t)range[0] ||
                                  (int64_t)magnitude > (int64_t)range[1]
                            : magnitude < range[0] || magnitude > range[1]))
        return false;
    dp_put_bits_inline(data, size, magnitude);
    return true;
}

/* Stores the plain number at `at`, which is before `end`, and returns the byte after it; or NULL.
 * The caller checks that byte. Any type may be given. */
DP_INLINE const char *dp_quick_number(const dp_reader *reader, const dp_type *type, void *data,
                                      const char *at, const char *end)
{
    dp_decimal number;
    at = dp_decimal_scan_plain(at, end, &number);
    if (DP_UNLIKELY(!at))
        return NULL;
    unsigned kind = type->kind;
    if (kind == DP_KIND_INTEGER && DP_LIKELY(number.exponent == 0))
        return dp_quick_whole(type, data, (size_t)number.digits, number.negative) ? at : NULL;
    /* Only a copy has its address taken, so that a whole number stays in registers. */
    dp_decimal copy = {number.digits, number.exponent, number.negative, true, {NULL, 0}};
    if (kind == DP_KIND_FLOAT && type->size == 4) {
        uint32_t bits;
        if (dp_decimal_to_float(&copy, &bits) != DP_OK ||
            (type->as.scalar.range && !dp_is_in_range(type, bits)))
            return NULL;
        dp_memcpy(data, &bits, sizeof bits);
        return at;
    }
    if (kind != DP_KIND_FLOAT && kind != DP_KIND_FIXED &&
        (kind != DP_KIND_BOOL || reader->lexer.strict))
        return NULL;
    return dp_store_decimal(type, data, &copy, (dp_span){at, 0}, NULL) == DP_OK ? at : NULL;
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
