/* What the JSON grammar and its short cut share. */
#ifndef DP_SERIAL_READ_JSON_H
#define DP_SERIAL_READ_JSON_H

#include "../json/json.h"
#include "frames.h"

/* Reads one member of the innermost frame, or closes it. */
dp_status dp_json_step(dp_reader *reader);

/* Reads the value that comes next into the innermost frame's current member. */
dp_status dp_json_read_slot(dp_reader *reader, dp_slot *slot);

/* Takes as many steps as it can by short cuts, and then one without. */
dp_status dp_json_quick_steps(dp_reader *reader);

#endif
