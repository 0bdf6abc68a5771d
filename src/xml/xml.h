/* XML as a format. */
#ifndef DP_XML_XML_H
#define DP_XML_XML_H

#include "../serial/format.h"

extern const dp_read_format dp_xml_reading;

bool dp_xml_recognise(dp_input *input);

#endif
