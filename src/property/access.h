/* The checks that the public calls on properties share. */
#ifndef DP_PROPERTY_ACCESS_H
#define DP_PROPERTY_ACCESS_H

#include <dataport/property.h>

#include "value.h"

/* A set of kinds has one bit for each. */
#define DP_KINDS(kind) (1u << DP_KIND_##kind)

/* Whether the property is there and shows one of the kinds. */
dp_status dp_check_kind(const dp_property *property, unsigned kinds);

/* The same, and whether it may be written. `wanted` names the kinds in the cause. */
dp_status dp_check_write(const dp_property *property, unsigned kinds, const char *wanted,
                         dp_error *error);

/* The number that a property of one of the kinds shows, as dp_load_bits gives it. */
dp_status dp_read_shown(const dp_property *property, unsigned kinds, uint64_t *bits);

/* dp_store_integer, through the accessor if there is one. */
dp_status dp_write_integer_to(const dp_property *property, dp_integer value, dp_error *error);

/* magnitude * 2^shift, rounded to nearest with ties to even. False if that passes 64 bits. */
bool dp_rescale(uint64_t *magnitude, int shift);

#endif
