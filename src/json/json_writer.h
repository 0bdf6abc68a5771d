/* Writing JSON. */
#ifndef DP_JSON_JSON_WRITER_H
#define DP_JSON_JSON_WRITER_H

#include "../serial/format.h"

extern const dp_emit_syntax dp_json_emitter;

extern const dp_write_format dp_json_writing;

#endif
