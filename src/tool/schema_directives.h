/* The directives that a definition's schema allows. */
#ifndef DP_TOOL_SCHEMA_DIRECTIVES_H
#define DP_TOOL_SCHEMA_DIRECTIVES_H

#include "schema_text.h"

/* Writes members of the definition's "properties". `put_value` writes the keys of a value's schema.
 */
void dp_schema_directives(dp_schema *schema, const dp_type *type,
                          void (*put_value)(dp_schema *schema, const dp_type *type));

#endif
