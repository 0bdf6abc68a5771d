/* Changing values that interrupts or threads are using, and hearing of such changes.
 *
 *     dp_staging staging = dp_staging_begin(&ports, &scratch);
 *     dp_property copy;
 *     if (dp_staging_add(&staging, DP_PROPERTY(motor, &live), &copy, &error) == DP_OK) {
 *         motor *next = copy.data;
 *         next->low = 900;
 *         next->high = 1200;
 *         dp_staging_commit(&staging, &error);
 *     }
 *
 * An interrupt that the port's lock holds off sees both new values or neither, and never one that
 * is refused. */
#ifndef DATAPORT_LIVE_H
#define DATAPORT_LIVE_H

#include <dataport/manager.h>
#include <dataport/property.h>

DP_BEGIN_C_

/* Copies of any number of values, to be changed and then committed as one. */
typedef struct dp_staging {
    dp_manager *manager_;
    dp_arena *scratch_;
    size_t mark_;
    struct dp_staged_ *first_;
} dp_staging;

/* Until it ends, the staging has the top of `scratch`; strings and lists may be kept there as
 * usual. `manager`, which may be NULL, is told of the change. */
dp_staging dp_staging_begin(dp_manager *manager, dp_arena *scratch);

/* Gives a copy of `value`, or the copy that it has already. That takes twice the value's size and
 * five words of scratch. The copy is shallow: replace a string or list that lies in an arena, and
 * do not write through its pointer. Fails with DP_FULL, DP_READ_ONLY or DP_NOT_FOUND (empty). */
#define dp_staging_add DP_LINKED_(dp_staging_add)
dp_status dp_staging_add(dp_staging *staging, dp_property value, dp_property *copy,
                         dp_error *error);

/* Holds the fields that changed to their ranges, and runs each DP_CHECK_FIELDS in the values. If
 * all is well it writes those fields, and no others, under one hold of the lock. Then, for each
 * value that changed, dp_link_changed is true and its change hooks run. The staging is empty
 * afterwards, whatever the result. */
#define dp_staging_commit DP_LINKED_(dp_staging_commit)
dp_status dp_staging_commit(dp_staging *staging, dp_error *error);

/* Drops the copies and gives back the scratch. */
void dp_staging_cancel(dp_staging *staging);

/* Hearing of changes -------------------------------------------------------------------------- */

/* Its members are public but for the last. */
typedef struct dp_change_hook {
    const void *object;
    void (*changed)(void *context);
    void *context;
    struct dp_change_hook *next_;
} dp_change_hook;

/* Calls the hook after each change that the library commits to its object, in the caller of that
 * change and without the lock. It must last until it is removed. Add and remove hooks only where
 * changes are made; a hook may remove itself. */
void dp_change_hook_add(dp_manager *manager, dp_change_hook *hook);
void dp_change_hook_remove(dp_manager *manager, dp_change_hook *hook);

DP_END_C_

#endif
