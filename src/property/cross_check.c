#include "cross_check.h"

#include "../core/error.h"
#include "collection.h"
#include "light_walk.h"

bool dp_type_has_cross_check(const dp_type *type)
{
    for (; type && type->kind == DP_KIND_OBJECT; type = type->parent)
        for (const dp_field_ *field = type->as.object.fields; field->key; field++)
            if (field->flags & DP_FIELD_CROSS_CHECK_)
                return true;
    return false;
}

dp_status dp_cross_check_object(const dp_type *type, const void *data, dp_error *error)
{
    const char *reason = NULL;
    for (; type && type->kind == DP_KIND_OBJECT; type = type->parent)
        for (const dp_field_ *field = type->as.object.fields; field->key && !reason; field++)
            if (field->flags & DP_FIELD_CROSS_CHECK_)
                reason = ((const dp_cross_check_ *)(const void *)field->notes)->check(data);
    return reason ? DP_FAIL(error, DP_BAD_VALUE, "%s", reason) : DP_OK;
}

dp_status dp_cross_check(const dp_type *type, const void *data, dp_error *error)
{
    dp_status status = DP_OK;
    dp_light_walk walk;
    for (dp_light_walk_start(&walk, type, data); status == DP_OK && dp_light_walk_next(&walk);) {
        dp_children inside;
        if (walk.step == DP_STEP_CLOSE && dp_children_open(&inside, walk.at.type, walk.at.data))
            status = dp_cross_check_object(inside.fields.type, inside.base, error);
        else if (dp_type_is_sequence(walk.at.type) && dp_type_is_scalar(walk.at.type->item))
            dp_light_walk_skip(&walk);
    }
    return dp_light_walk_end(&walk, status, error);
}
