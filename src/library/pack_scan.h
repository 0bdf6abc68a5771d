/* The one pass through a file that finds its definitions and patches. */
#ifndef DP_LIBRARY_PACK_SCAN_H
#define DP_LIBRARY_PACK_SCAN_H

#include "load.h"

/* It reports its own failures. */
void dp_scan_file(dp_load *load, const dp_source *file);

#endif
