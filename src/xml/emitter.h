#ifndef DP_XML_EMITTER_H
#define DP_XML_EMITTER_H

#include "../core/emit.h"

extern const dp_emit_syntax dp_xml_emitter;

/* Whether the emitter would name an element or an attribute so. Any other key goes in `_key`. */
bool dp_xml_emits_name(const char *name);

#endif
