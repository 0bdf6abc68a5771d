/* Writing a JSON Schema (draft 7), with which editors complete and check a game's files. */
#ifndef DP_TOOL_SCHEMA_H
#define DP_TOOL_SCHEMA_H

#include <dataport/library.h>

#include "../core/base.h"

/* Describes packs of the family's types as `options` (may be NULL) would mount them, or with `root`
 * a file that is one value of that type. The scratch is left as it was. Fails with DP_FULL (the
 * scratch), DP_BAD_ENCODING (a key or doc text) or DP_IO_FAILED, after which the output is cut. */
dp_status dp_tool_schema(const dp_family *family, const dp_type *root,
                         const dp_mount_options *options, dp_arena *scratch, dp_sink out,
                         dp_error *error);

#endif
