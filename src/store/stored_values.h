/* Saves as records. They have no checksum of their own, since a record has one. */
#ifndef DP_STORE_STORED_VALUES_H
#define DP_STORE_STORED_VALUES_H

#include <dataport/store.h>

#include "../cbor/saver.h"

dp_status dp_store_save_job(dp_store *store, const char *name, const dp_save_job *job,
                            const dp_save_options *options, dp_error *error);

/* Finds the record to load, and tells the `report` hook if it is not the last that was saved. */
dp_status dp_store_find_save(dp_store *store, const char *name, dp_store_record *record,
                             const dp_load_options *options, dp_error *error);

#endif
