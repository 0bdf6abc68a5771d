/* Resetting a value that an interrupt may be reading. dp_apply_defaults starts by zeroing, so it
 * works in a buffer here, on parts that are small enough for one. */
#include <dataport/property.h>

#include "../type/shapes.h"
#include "access.h"
#include "light_walk.h"
#include "store.h"

#define RESET_BUFFER_SIZE 256

static DP_NOINLINE void reset_through_buffer(const dp_type *type, void *data)
{
    _Alignas(max_align_t) char buffer[RESET_BUFFER_SIZE];
    dp_apply_defaults(type, buffer);
    dp_copy_whole(data, buffer, type->size);
}

/* Zeroes what an object's fields do not cover. Empty lists and absent optionals are zeros too. */
static void zero_undescribed(const dp_type *type, char *data)
{
    for (size_t at = 0, end; at < type->size; at = end) {
        size_t covered_to = at;
        unsigned kept_bits = 0;
        end = type->size;
        for (dp_fields fields = dp_fields_of(type); dp_fields_next(&fields);) {
            const dp_type *held = fields.field->type;
            size_t start = fields.field->offset;
            if (dp_type_is_bit_field(held)) {
                kept_bits |= at < held->size ? ((const uint8_t *)held->shaping->with.bits)[at] : 0u;
                end = at + 1;
            } else if (dp_type_shares_owner(held)) {
                continue;
            } else if (start > at) {
                end = start < end ? start : end;
            } else if (start + held->size > covered_to) {
                covered_to = start + held->size;
            }
        }
        if (covered_to > at)
            end = covered_to;
        else if (kept_bits != 0)
            data[at] = (char)((uint8_t)data[at] & kept_bits);
        else
            dp_memset(data + at, 0, end - at);
    }
}

/* Whether each part has its own default, whatever the others hold. */
static bool resets_by_parts(const dp_type *type)
{
    bool by_parts = dp_type_is_divisible(type);
    for (; by_parts && type; type = type->parent)
        by_parts = !type->shaping || !(type->shaping->initial || dp_type_is_union(type));
    return by_parts;
}

static void reset_large(const dp_type *type, void *data)
{
    const char *text = type->kind == DP_KIND_STRING ? type->as.scalar.initial : NULL;
    if (type->shaping && type->shaping->initial)
        dp_copy_whole(data, type->shaping->initial, type->size);
    else if (text)
        (void)dp_store_clean_string(type, data, dp_span_of(text), NULL, NULL);
    else
        dp_apply_defaults(type, data);
}

dp_status dp_property_reset(dp_property property, dp_error *error)
{
    DP_TRY(dp_check_write(&property, ~0u, "", error));
    dp_light_walk walk;
    for (dp_light_walk_start(&walk, property.type, property.data);;) {
        if (!dp_light_walk_next(&walk) && walk.step == DP_STEP_DONE)
            return DP_OK;
        const dp_type *type = walk.at.type;
        if (walk.step == DP_STEP_CLOSE) {
            if (type->kind == DP_KIND_OBJECT)
                zero_undescribed(type, walk.at.data);
            continue;
        }
        if (dp_type_shares_owner(type))
            dp_apply_defaults(type, walk.at.data);
        else if (type->size <= RESET_BUFFER_SIZE && dp_type_align(type) <= _Alignof(max_align_t))
            reset_through_buffer(type, walk.at.data);
        else if (walk.step == DP_STEP_OPEN && resets_by_parts(type))
            continue;
        else
            reset_large(type, walk.at.data);
        dp_light_walk_skip(&walk);
    }
}
