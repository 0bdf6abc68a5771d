/* Memory for a store, on a board whose board.mk names a BOARD_STORAGE file. */
#ifndef BOARD_STORAGE_H
#define BOARD_STORAGE_H

#include <dataport/store.h>

extern const dp_device board_storage;

#endif
