#ifndef DP_JSON_EMITTER_H
#define DP_JSON_EMITTER_H

#include "../core/emit.h"

extern const dp_emit_syntax dp_json_emitter;

#endif
