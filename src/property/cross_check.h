/* Running the checks across fields that types declare with DP_CHECK_FIELDS. */
#ifndef DP_PROPERTY_CROSS_CHECK_H
#define DP_PROPERTY_CROSS_CHECK_H

#include <dataport/type.h>

#include "../core/base.h"

/* Whether an object's type or an ancestor has one. */
bool dp_type_has_cross_check(const dp_type *type);

/* The checks of one object's type and its ancestors. Any other kind has none. */
dp_status dp_cross_check_object(const dp_type *type, const void *data, dp_error *error);

/* Those of every object in a value, the innermost first. */
dp_status dp_cross_check(const dp_type *type, const void *data, dp_error *error);

#endif
