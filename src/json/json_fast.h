/* The usual JSON in any layout, read with the cursor in a register. */
#ifndef DP_JSON_JSON_FAST_H
#define DP_JSON_JSON_FAST_H

#include "../serial/token_reader.h"

#if DP_CONFIG_FAST
/* As dp_read_format's `step`: as many steps as fast paths can take, and then one without. */
dp_status dp_json_steps(dp_reader *reader);
#else
#define dp_json_steps dp_tokens_step
#endif

#endif
