/* Storing the numbers, names and strings of a save. */
#ifndef DP_CBOR_SAVED_SCALAR_H
#define DP_CBOR_SAVED_SCALAR_H

#include "save_table.h"

/* Stores the item whose head has been taken. With salvage, one that can be made to fit is stored
 * so, and *repair is set to the failure that was recorded. */
dp_status dp_load_scalar(dp_loader *loader, const dp_type *type, void *data, dp_form form,
                         dp_status *repair);

/* Records DP_WRONG_TYPE. */
dp_status dp_fail_saved_shape(dp_loader *loader);

/* Whether an enum's entry is known to give each name the number that it still has. */
DP_INLINE bool dp_is_same_enum(const dp_loader *loader, const dp_type *type, dp_form form)
{
    const dp_bound_entry *binding = form - DP_FORM_ENTRY < loader->entry_count
                                        ? loader->entries[form - DP_FORM_ENTRY].bindings
                                        : NULL;
    return binding && binding->reader == type->as.scalar.values && !binding->names;
}

/* The fast path: stores a number of up to 32 bits that needs no converting and is good, and returns
 * the byte after it. NULL for anything else. Five bytes at `at` can be read. */
DP_INLINE const uint8_t *dp_load_unchanged(const dp_loader *loader, const dp_type *type, void *data,
                                           dp_form form, const uint8_t *at)
{
    unsigned first = at[0], kind = type->kind;
    if (first == DP_CBOR_FLOAT) {
        uint32_t bits = dp_cbor_four(at + 1);
        return kind == DP_KIND_FLOAT && type->size == 4 && form == DP_FORM_PLAIN &&
                       dp_try_float(type, data, bits)
                   ? at + 5
                   : NULL;
    }
    if (first >= DP_CBOR_BYTES) {
        if (kind != DP_KIND_BOOL || form != DP_FORM_PLAIN || (first | 1) != DP_CBOR_TRUE)
            return NULL;
        *(uint8_t *)data = first & 1;
        return at + 1;
    }
    if (!(kind == DP_KIND_INTEGER ? form == DP_FORM_PLAIN
          : kind == DP_KIND_FIXED ? form == DP_FORM_FIXED + type->detail
                                  : kind == DP_KIND_ENUM && dp_is_same_enum(loader, type, form)))
        return NULL;
    uint32_t argument;
    bool is_negative = first >= DP_CBOR_NEGATIVE;
    at = dp_cbor_short_argument(at, &argument);
    return at && argument < INT32_MAX &&
                   dp_try_integer(type, data, (dp_integer){argument + is_negative, is_negative})
               ? at
               : NULL;
}

#endif
