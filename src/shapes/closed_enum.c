/* An enum that holds only values with a name. */
#include "../property/scalar.h"

/* Where zero has no name and there is no default, it starts as its first name. */
static const dp_type *start_closed(const dp_type *type, void *data)
{
    dp_start_scalar(type, data);
    if (!dp_enum_name(type, dp_load_bits(type, data)))
        dp_put_bits(data, type->size, type->as.scalar.values->bits);
    return NULL;
}

static const dp_adapter closed_enum_adapter = {.start = start_closed, .name = dp_enum_name};

const dp_shaping_ dp_closed_enum_ = {.form = DP_FORM_CLOSED_, .adapter = &closed_enum_adapter};
