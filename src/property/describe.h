/* The wording of the value layer's longer causes. Call these inside DP_MESSAGE. */
#ifndef DP_PROPERTY_DESCRIBE_H
#define DP_PROPERTY_DESCRIBE_H

#include "scalar.h"

/* Each is the whole cause, added to an error that has none yet. */
void dp_explain_range(const dp_type *type, dp_span text, dp_error *error);
void dp_explain_integer(const dp_type *type, dp_integer value, dp_error *error);
void dp_explain_float(const dp_type *type, uint64_t bits, dp_error *error);
void dp_explain_text(const dp_type *type, dp_span text, dp_error *error);
void dp_explain_refusal(const dp_type *shown_type, const dp_shown *shown, dp_error *error);

/* The low (0) or high (1) end of the type's DP_RANGE, as dp_load_bits would give it. */
DP_INLINE uint64_t dp_range_end(const dp_type *type, size_t end)
{
    if (type->kind != DP_KIND_FLOAT)
        return ((const uint64_t *)type->as.scalar.range)[end];
    return dp_get_bits((const char *)type->as.scalar.range + end * type->size, type->size);
}

#endif
