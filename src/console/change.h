/* Writing one value, all or nothing. */
#ifndef DP_CONSOLE_CHANGE_H
#define DP_CONSOLE_CHANGE_H

#include "target.h"

typedef struct dp_change {
    dp_console *console;
    dp_dataport dataport;
    dp_pack *pack;   /* if it is a definition */
    dp_span path;    /* which is good, and leads through no reference */
    dp_span new_key; /* for the dictionary at `path`; `bytes` is NULL if the value goes there */
    dp_span value;
} dp_change;

/* Writes only to the dataport's own bytes and to new blocks, never to what they pointed at before:
 * that may be in ROM, and it is the original that `tweaks` compares with. */
dp_status dp_change_apply(const dp_change *change);

#endif
