/* The public calls that get and set scalars, and the checks that all calls on properties share. */
#ifndef DP_PROPERTY_ACCESS_H
#define DP_PROPERTY_ACCESS_H

#include <dataport/type.h>

#include "../core/base.h"

/* Whether the property is there and shows one of the kinds. */
dp_status dp_check_kind(const dp_property *property, unsigned kinds);

/* The same, and whether it may be written. `wanted` names the kinds in the cause. */
dp_status dp_check_write(const dp_property *property, unsigned kinds, const char *wanted,
                         dp_error *error);

#endif
