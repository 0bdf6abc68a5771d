/* The usual XML in memory, read with the cursor in a register. */
#ifndef DP_XML_XML_FAST_H
#define DP_XML_XML_FAST_H

#include "xml_reader.h"

#if DP_CONFIG_FAST
/* As dp_read_format's `step`: as many steps as fast paths can take, and then one without. */
dp_status dp_xml_steps(dp_reader *reader);
#else
#define dp_xml_steps dp_xml_step
#endif

#endif
