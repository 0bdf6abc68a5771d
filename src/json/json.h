/* JSON as a format. */
#ifndef DP_JSON_JSON_H
#define DP_JSON_JSON_H

#include "../serial/format.h"

extern const dp_read_format dp_json_reading;

#endif
