/* The inline halves of the commonest calls on properties. They keep a property in registers, where
 * a 64-bit processor would pass it through memory. */
#ifndef DATAPORT_PRIVATE_PROPERTY_H
#define DATAPORT_PRIVATE_PROPERTY_H

DP_BEGIN_C_

/* Finds only an object's field, and only by its own key. */
const dp_field_ *dp_field_by_key_(const dp_type *type, const char *key);
dp_property dp_property_search_(const dp_type *parent, void *data, bool read_only, const char *key);
dp_status dp_property_get_int_(const dp_type *type, void *data, int64_t *value);

DP_INLINE dp_property dp_property_by_key(dp_property property, const char *key)
{
    const dp_field_ *field = dp_field_by_key_(property.type, key);
    if (!field)
        return dp_property_search_(property.type, property.data, property.read_only, key);
    dp_property child = {field->type, (char *)property.data + field->offset,
                         property.read_only || (field->flags & DP_FIELD_READ_ONLY_) != 0};
    return child;
}

DP_INLINE dp_status dp_property_get_int(dp_property property, int64_t *value)
{
    return dp_property_get_int_(property.type, property.data, value);
}

DP_END_C_

#endif
