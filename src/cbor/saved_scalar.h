/* Storing the numbers, names and strings of a save. */
#ifndef DP_CBOR_SAVED_SCALAR_H
#define DP_CBOR_SAVED_SCALAR_H

#include "save_table.h"

/* Stores the item whose head has been taken. With salvage, one that can be made to fit is stored
 * so, and *repair is set to the failure that was recorded. */
dp_status dp_load_scalar(dp_loader *loader, const dp_type *type, void *data, dp_form form,
                         dp_status *repair);

/* Records DP_WRONG_TYPE. */
dp_status dp_fail_saved_shape(dp_loader *loader);

#endif
