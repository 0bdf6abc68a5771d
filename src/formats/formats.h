/* The formats of the calls that name none. */
#ifndef DP_FORMATS_FORMATS_H
#define DP_FORMATS_FORMATS_H

#include "../json/json.h"
#include "../json/json_writer.h"

/* What dp_read, dp_mount and dp_reload take. It links no writing. */
extern const dp_format *const dp_default_formats[];

/* What the tool reads and writes.  */
extern const dp_format *const dp_tool_formats[];

/* What values are typed and shown in at a console. */
#define DP_CONSOLE_READING (&dp_json_reading)
#define DP_CONSOLE_WRITING (&dp_json_writing)

#endif
