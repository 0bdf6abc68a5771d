/* Checking the descriptions of several types, each once however often it is reached. */
#ifndef DP_PROPERTY_TYPE_CHECK_H
#define DP_PROPERTY_TYPE_CHECK_H

#include <dataport/facts.h>

/* The caller sets the first four and zeroes the rest. It keeps nothing in `scratch` between calls,
 * and rewinds that at the end. */
typedef struct dp_type_checker {
    dp_arena *scratch;
    dp_error_hook *report;
    void *context;
    dp_error *error;
    dp_status status;      /* the first failure's */
    const dp_type **types; /* all that have been reached */
    size_t count;
} dp_type_checker;

void dp_check_description(dp_type_checker *checker, const dp_type *type);

#endif
