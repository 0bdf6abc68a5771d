/* Editing XML in place. */
#ifndef DP_XML_XML_EDITOR_H
#define DP_XML_XML_EDITOR_H

#include "../serial/edit.h"

extern const dp_editor dp_xml_editor;

#endif
