/* Looking through an object or element that has just been opened. */
#ifndef DP_SHAPES_LOOK_AHEAD_H
#define DP_SHAPES_LOOK_AHEAD_H

#include "../serial/frames.h"

/* As dp_lexer_next, but an <item> that has a _key is named by that, and is then *is_keyed. */
dp_status dp_next_key(dp_lexer *lexer, bool *is_keyed);

#endif
