/* Values at a descriptor and an address: the layer under properties, the reader and the library.
 * Every write goes through here, which is why ranges hold everywhere. */
#ifndef DP_PROPERTY_VALUE_H
#define DP_PROPERTY_VALUE_H

#include "../core/arena.h"
#include "../number/number.h"
#include "../type/type.h"

/* A bool, integer, fixed-point number, enum or flags, sign-extended. */
uint64_t dp_load_bits(const dp_type *type, const void *data);

/* These check the value, and on failure write nothing and record the cause. */
dp_status dp_store_integer(const dp_type *type, void *data, dp_integer value, dp_error *error);
dp_status dp_store_string(const dp_type *type, void *data, dp_span text, dp_arena *arena,
                          dp_error *error);

/* From the text of a bool, a number or an enum. Unless `strict`, letter case is forgiven. */
dp_status dp_store_text(const dp_type *type, void *data, dp_span text, bool strict,
                        dp_error *error);

/* Adds the flags that the text names, split on '|' or ','. */
dp_status dp_add_flags(const dp_type *type, void *data, dp_span text, bool strict, dp_error *error);

/* Gives a new value its defaults. */
void dp_apply_defaults(const dp_type *type, void *data);

/* The field with that key or alias, inherited ones included, or NULL. *ordinal is different for
 * each of the type's fields, and less than dp_count_fields. */
const dp_field_ *dp_find_field(const dp_type *type, dp_span key, bool strict, size_t *ordinal);
size_t dp_count_fields(const dp_type *type);

#endif
