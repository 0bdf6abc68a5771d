/* Writing XML. */
#ifndef DP_XML_XML_WRITER_H
#define DP_XML_XML_WRITER_H

#include "../serial/format.h"

extern const dp_write_format dp_xml_writing;

#endif
