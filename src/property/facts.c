/* The public facts about types and fields. */
#include <dataport/facts.h>

#include "collection.h"
#include "fields.h"

bool dp_type_field(const dp_type *type, size_t index, dp_field *field)
{
    dp_fields fields = dp_fields_of(type);
    do
        if (type->kind != DP_KIND_OBJECT || !dp_fields_next(&fields))
            return false;
    while (index-- > 0);
    const dp_field_ *found = fields.field;
    const dp_field_notes_ *notes = found->notes;
    *field = (dp_field){.key = found->key,
                        .type = found->type,
                        .doc = notes && notes->doc ? notes->doc : "",
                        .unit = notes && notes->unit ? notes->unit : "",
                        .is_required = found->flags & DP_FIELD_REQUIRED_,
                        .is_editable = !(found->flags & DP_FIELD_READ_ONLY_),
                        .is_saved = !(found->flags & DP_FIELD_NOT_SAVED_)};
    return true;
}

dp_kind dp_type_kind(const dp_type *type)
{
    return dp_kind_of(dp_shown_type(type));
}

const dp_type *dp_type_item(const dp_type *type)
{
    return type->kind == DP_KIND_DICT ? dp_dict_value_field(type)->type : dp_shown_type(type)->item;
}

size_t dp_type_capacity(const dp_type *type)
{
    return dp_type_is_collection(type) ? type->as.list.capacity : 0;
}

/* Integers are kept in 64 bits, whatever their own size. */
static dp_property view_constant(const dp_type *type, const void *constants, size_t index)
{
    size_t step = type->kind == DP_KIND_FLOAT ? type->size : sizeof(uint64_t);
    size_t offset = index * step + (dp_is_big_endian() ? step - type->size : 0);
    return (dp_property){type, (char *)dp_unconst(constants) + offset, true};
}

static dp_property view_range_end(const dp_type *type, size_t end)
{
    type = dp_shown_type(type);
    if (!dp_type_is_number(type) || !type->as.scalar.range)
        return (dp_property){NULL, NULL, true};
    return view_constant(type, type->as.scalar.range, end);
}

dp_property dp_type_low(const dp_type *type)
{
    return view_range_end(type, 0);
}

dp_property dp_type_high(const dp_type *type)
{
    return view_range_end(type, 1);
}

dp_property dp_type_default(const dp_type *type)
{
    static const uint64_t zero;
    type = dp_shown_type(type);
    if (type->kind == DP_KIND_STRING)
        return (dp_property){DP_TYPE(dp_text), dp_unconst(&type->as.scalar.initial), true};
    if (!dp_type_is_number(type))
        return (dp_property){NULL, NULL, true};
    if (type->as.scalar.initial)
        return view_constant(type, type->as.scalar.initial, 0);
    uint64_t start;
    dp_apply_defaults(type, &start);
    for (size_t end = 0; end < 2 && type->as.scalar.range; end++) {
        dp_property view = view_range_end(type, end);
        if (dp_memcmp(view.data, &start, type->size) == 0)
            return view;
    }
    return view_constant(type, &zero, 0);
}

const char *dp_type_enum_name(const dp_type *type, size_t index, int64_t *value)
{
    type = dp_shown_type(type);
    if (!dp_type_is_among(type, DP_KINDS(ENUM) | DP_KINDS(FLAGS)))
        return NULL;
    const dp_enum_value_ *each = type->as.scalar.values;
    for (; each->name && index > 0; index--)
        each++;
    if (each->name && value)
        dp_memcpy(value, &each->bits, sizeof *value);
    return each->name;
}
