#include "fast.h"

#if DP_CONFIG_FAST

const dp_field_ *dp_fast_search(const dp_frame *frame, const char *key, size_t length,
                                size_t *ordinal)
{
    const dp_field_ *expected = frame->as.object.expected;
    for (const dp_field_ *field = expected; field->key; field++) {
        if (DP_UNLIKELY(dp_fast_has_key(field, key, length))) {
            *ordinal = frame->as.object.ordinal + (size_t)(field - expected);
            return field;
        }
    }
    for (const dp_type *type = frame->type; type && type->kind == DP_KIND_OBJECT;
         type = type->parent) {
        const dp_field_ *first = type->as.object.fields;
        for (const dp_field_ *field = first; field->key; field++) {
            if (DP_UNLIKELY(dp_fast_has_key(field, key, length))) {
                *ordinal =
                    (type->parent ? dp_count_fields(type->parent) : 0) + (size_t)(field - first);
                return field;
            }
        }
    }
    return NULL;
}

const char *dp_fast_any_number(const dp_reader *reader, const dp_type *type, void *data,
                               const char *at, const char *end)
{
    unsigned kind = type->kind;
    if (kind != DP_KIND_INTEGER && kind != DP_KIND_FLOAT && kind != DP_KIND_FIXED &&
        (kind != DP_KIND_BOOL || reader->lexer.strict))
        return NULL;
    dp_decimal number;
    at = dp_decimal_scan_plain(at, end, &number);
    if (!at)
        return NULL;
    if (kind == DP_KIND_FLOAT || kind == DP_KIND_FIXED)
        return dp_store_decimal(type, data, &number, (dp_span){at, 0}, NULL) == DP_OK ? at : NULL;
    dp_integer whole = {number.digits, number.negative};
    return number.exponent == 0 && dp_try_integer(type, data, whole) ? at : NULL;
}

static bool store_name(const dp_type *type, void *data, const char *text, size_t length)
{
    for (const dp_enum_value_ *value = type->as.scalar.values; value->name; value++) {
        const char *name = value->name;
        size_t at = 0;
        while (at < length && name[at] == text[at])
            at++;
        if (at == length && name[at] == '\0')
            return dp_try_integer(type, data, dp_integer_of(type, value->bits));
    }
    return false;
}

bool dp_fast_text(dp_reader *reader, const dp_type *type, void *data, const char *text,
                  size_t length)
{
    if (type->kind != DP_KIND_STRING)
        return type->kind == DP_KIND_ENUM && store_name(type, data, text, length);
    if (!dp_fast_knows(type))
        return false;
    if (!dp_type_is_in_arena(type)) {
        if (length >= type->size)
            return false;
        dp_memcpy(dp_memset(data, 0, type->size), text, length);
        return true;
    }
    dp_arena *arena = reader->arena;
    if (DP_UNLIKELY(length == 0 || !arena || length + DP_STRIDE > dp_arena_room(arena)))
        return dp_store_clean_string(type, data, (dp_span){text, length}, arena, NULL) == DP_OK;
    char *copy = dp_arena_next(arena);
    dp_arena_keep_next(arena, length + 1);
    dp_put_pointer(data, copy);
    dp_copy_run(copy, text, length);
    copy[length] = '\0';
    return true;
}

/* Runs of numbers ------------------------------------------------------------------------------ */

typedef struct number_run {
    char *place, *end;
    ptrdiff_t step;
    int32_t low, high; /* for integers */
} number_run;

DP_INLINE bool is_gap(char byte, char gap)
{
    return DP_LIKELY(byte == gap) || (gap == ' ' && dp_is_blank(byte));
}

/* How many numbers of the type fit in `bytes`, on a processor that may have no division. */
DP_INLINE size_t numbers_in(const dp_type *type, size_t bytes)
{
    return bytes >> (type->size == 8 ? 3 : type->size / 2);
}

/* Digits go a byte at a time on every processor, since most of these numbers have one or two. */
DP_INLINE const char *take_integers(number_run *run, size_t size, const char *at, const char *limit,
                                    char gap)
{
    char *place = run->place;
    const uint32_t low = (uint32_t)run->low, span = (uint32_t)run->high - low;
    do {
        const char *start = at + 1;
        dp_short_number number;
        const char *end = dp_scan_short_bytes(start, false, &number);
        if (DP_UNLIKELY(!end)) {
            start = *start == ' ' && start[1] > ' ' ? start + 1 : dp_pass_blanks(start, limit);
            if (start >= limit)
                break;
            end = dp_scan_short_bytes(start + (*start == '-'), false, &number);
            if (!end)
                break;
            number.digits = *start == '-' ? 0 - number.digits : number.digits;
        }
        if (DP_UNLIKELY(end >= limit || !is_gap(*end, gap) || (uint32_t)number.digits - low > span))
            break;
        dp_put_bits_inline(place, size, number.digits);
        at = end;
    } while ((place += run->step) != run->end);
    run->place = place;
    return at;
}

static const char *take_reals(number_run *run, const dp_type *item, const char *at,
                              const char *limit, char gap)
{
    do {
        const char *start = at + 1 + (at[1] == ' ');
        if (DP_UNLIKELY((uint8_t)*start <= ' '))
            start = dp_pass_any_blanks(start, limit);
        const char *end = start < limit ? dp_short_real(item, run->place, start) : NULL;
        if (DP_UNLIKELY(!end || end >= limit || !is_gap(*end, gap)))
            break;
        at = end;
    } while ((run->place += run->step) != run->end);
    return at;
}

const char *dp_fast_numbers(dp_reader *reader, dp_frame *frame, const char *at, const char *limit,
                            char gap)
{
    const dp_type *item = frame->type->item;
    number_run run = {.place = dp_fast_place(reader, frame), .step = (ptrdiff_t)item->size};
    if (!is_gap(*at, gap) || at >= limit || !run.place ||
        (item->kind == DP_KIND_INTEGER &&
         (item->size > 4 || !dp_small_integer_bounds(item, &run.low, &run.high))))
        return at;
    size_t most = frame->type->as.list.capacity - frame->count;
    if (dp_type_is_in_arena(frame->type)) {
        size_t room = numbers_in(item, dp_arena_room(reader->lexer.input.scratch));
        /* The loop's pointer ends one item further, which must still be in the arena. */
        most = most < room - 1 ? most : room - 1;
        run.step = -run.step;
    }
    if (most == 0)
        return at;
    char *first = run.place;
    run.end = first + (ptrdiff_t)most * run.step;
    at = item->kind == DP_KIND_FLOAT ? take_reals(&run, item, at, limit, gap)
         : item->size == 4           ? take_integers(&run, 4, at, limit, gap)
         : item->size == 2           ? take_integers(&run, 2, at, limit, gap)
                                     : take_integers(&run, 1, at, limit, gap);
    dp_fast_add_many(
        reader, frame,
        numbers_in(item, (size_t)(run.step > 0 ? run.place - first : first - run.place)));
    return at;
}

#endif
