#include "defaults.h"

#include "type.h"

/* Sign bits alone tell which end of a range is nearest to zero, for integers and reals alike. */
static bool is_negative(const char *number, size_t size)
{
    return (uint8_t)number[dp_is_big_endian() ? 0 : size - 1] >> 7;
}

void dp_start_scalar(const dp_type *type, void *data)
{
    const char *initial = type->as.scalar.initial;
    if (type->kind == DP_KIND_STRING) {
        initial = initial ? initial : "";
        if (dp_type_is_in_arena(type))
            dp_memcpy(data, &initial, sizeof initial);
        else
            dp_memcpy(data, initial, dp_strlen(initial));
        return;
    }
    bool is_float = type->kind == DP_KIND_FLOAT;
    size_t step = is_float ? type->size : sizeof(uint64_t);
    if (!initial) {
        initial = type->as.scalar.range;
        if (!initial)
            return;
        if ((is_float || dp_type_is_signed(type)) && is_negative(initial, step)) {
            initial += step;
            if (!is_negative(initial, step))
                return;
        }
    }
    dp_memcpy(data, initial + (dp_is_big_endian() ? step - type->size : 0), type->size);
}

/* Apart, so that only types with accessors pay for the buffer's stack. */
DP_NOINLINE static void start_accessor(const dp_type *type, char *data)
{
    if (!type->item->as.scalar.initial && !type->item->as.scalar.range)
        return;
    dp_shown shown;
    dp_memset(&shown, 0, sizeof shown);
    dp_start_scalar(type->item, shown.bytes);
    bool is_taken = type->as.accessor.set(data, &shown);
    DP_ASSERT(is_taken || !type->item->as.scalar.initial, "a setter must take its own default");
}

/* Returns the type to go on with, or NULL if the value is complete. */
static const dp_type *start_shaped(const dp_type *type, char *data)
{
    const dp_shaping_ *shaping = type->shaping;
    if (shaping->initial) {
        dp_memcpy(data, shaping->initial, type->size);
        return NULL;
    }
    return shaping->adapter && shaping->adapter->start ? shaping->adapter->start(type, data) : type;
}

/* Most fields are such numbers, and are cleared with their object. */
DP_INLINE bool starts_as_zero(const dp_type *type)
{
    return dp_type_is_number(type) && !type->as.scalar.initial && !type->as.scalar.range &&
           !type->shaping;
}

/* An object, and its next field; or an array, which has none. */
typedef struct level {
    const dp_type *type;
    const dp_field_ *field;
} level;

/* Finds the next value inside the open levels, closing those that are finished. */
static const dp_type *next_value(const level *bottom, level **top, char **data)
{
    for (; *top != bottom; --*top) {
        level *open = *top - 1;
        if (!open->field) {
            /* The first item is ready, and the rest are copies. */
            size_t step = open->type->item->size;
            for (size_t at = step; at < open->type->size; at += step)
                dp_memcpy(*data + at, *data, step);
            continue;
        }
        if (open->field != open->type->as.object.fields)
            *data -= open->field[-1].offset;
        for (;;) {
            const dp_field_ *field = open->field++;
            if (field->type && !starts_as_zero(field->type)) {
                *data += field->offset;
                return field->type;
            }
            if (field->key)
                continue;
            open->type = open->type->parent;
            if (!open->type || open->type->kind != DP_KIND_OBJECT)
                break;
            if (open->type->shaping && open->type->shaping->initial) {
                (void)start_shaped(open->type, *data);
                break;
            }
            open->field = open->type->as.object.fields;
        }
    }
    return NULL;
}

void dp_apply_defaults(const dp_type *type, void *data)
{
    char *at = data;
    if (dp_type_is_counted(type) && !type->name) {
        dp_memset(at + type->as.list.count_offset, 0, type->detail);
        if (dp_type_is_in_arena(type))
            dp_memset(at + type->as.list.items_offset, 0, sizeof(void *));
        return;
    }
    if (!(type->traits & DP_TRAIT_IN_OWNER_))
        dp_memset(at, 0, type->size);
    level levels[DP_DEFAULTS_DEPTH];
    level *top = levels;
    while (type) {
        if (type->shaping && (type = start_shaped(type, at)) == NULL) {
            type = next_value(levels, &top, &at);
            continue;
        }
        if (type->kind == DP_KIND_OBJECT || type->kind == DP_KIND_ARRAY) {
            DP_ASSERT(top != levels + DP_DEFAULTS_DEPTH, "raise DP_CONFIG_MAX_DEPTH for this type");
            if (top != levels + DP_DEFAULTS_DEPTH) {
                bool is_array = type->kind == DP_KIND_ARRAY;
                *top++ = (level){type, is_array ? NULL : type->as.object.fields};
                if (is_array) {
                    type = type->item;
                    continue;
                }
            }
        } else if (type->kind == DP_KIND_ACCESSOR) {
            start_accessor(type, at);
        } else if (dp_type_is_number_or_text(type)) {
            dp_start_scalar(type, at);
        }
        type = next_value(levels, &top, &at);
    }
}
