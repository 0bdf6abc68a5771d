/* The underscore keys of one definition or patch, and what a load makes of them. */
#ifndef DP_LIBRARY_HEADING_H
#define DP_LIBRARY_HEADING_H

#include "load.h"

typedef struct dp_heading {
    dp_part text;
    dp_record *record; /* NULL until the name is known */
    dp_record *extends;
    size_t extends_at;
    unsigned keys; /* a bit for each reserved key that it has */
    bool is_keyed; /* its name is a key of the pack's object */
    bool is_abstract;
    bool is_patch;
} dp_heading;

/* NULL if the family has none. */
const dp_type *dp_load_type_named(const dp_load *load, dp_span name);

/* Each takes the value of one key, or records why it cannot. */
dp_status dp_heading_name(dp_load *load, dp_heading *heading, dp_span name);
dp_status dp_heading_type(dp_load *load, dp_heading *heading, dp_span name);
dp_status dp_heading_extends(dp_load *load, dp_heading *heading, dp_span name);

/* Adds a whole heading to the load as a draft or a patch, or records why it cannot. `spare` is
 * NULL, or a staged draft that is not in use. */
dp_status dp_declare(dp_load *load, const dp_heading *heading, dp_draft *spare);

/* Keeps the name of a definition whose failure is reported, so that its users fail in silence. */
void dp_declare_bad(dp_load *load, const dp_heading *heading);

/* Fills in a draft from its heading; dp_list_draft then makes it the owner of its name. */
void dp_start_draft(dp_draft *draft, const dp_heading *heading);
void dp_list_draft(dp_load *load, dp_draft *draft);

#endif
