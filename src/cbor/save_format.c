#include "save_format.h"

#include "../property/collection.h"

void dp_error_in_saved_item(dp_error *error, const dp_type *type, const char *items, size_t index,
                            size_t number)
{
    const char *name = dp_index_name(type, index);
    if (type->kind == DP_KIND_DICT)
        dp_error_in_key(error, dp_entry_key(type, items + index * type->item->size));
    else if (name)
        dp_error_in_key(error, dp_span_of(name));
    else
        dp_error_in_item(error, number);
}
