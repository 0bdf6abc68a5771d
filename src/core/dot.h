/* Graphviz's DOT language. */
#ifndef DP_CORE_DOT_H
#define DP_CORE_DOT_H

#include "base.h"

/* Writes a quoted label that shows exactly `text`, with '?' for control characters and bad UTF-8.
 * False if the sink refuses. */
bool dp_dot_quote(dp_sink sink, const char *text);

#endif
