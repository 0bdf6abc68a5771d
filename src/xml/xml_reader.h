/* How XML spells objects and collections. */
#ifndef DP_XML_XML_READER_H
#define DP_XML_XML_READER_H

#include "../serial/frames.h"

/* As dp_read_format's `begin`. */
dp_status dp_xml_begin(dp_reader *reader, const dp_type *type, void *data, unsigned traits);

/* Reads one member of the innermost frame, or closes it. */
dp_status dp_xml_step(dp_reader *reader);

/* The same, for what `next` has just found. */
dp_status dp_xml_take_member(dp_reader *reader);

/* As dp_object_give, for a child that names a list: one that is given again is added to. */
dp_status dp_xml_give_list(dp_reader *reader, const dp_field_ *field, size_t ordinal,
                           dp_slot *slot);

/* Reads the value that comes next, or opens frames for it. */
dp_status dp_xml_enter(dp_reader *reader, dp_slot *slot);
dp_status dp_xml_close_frame(dp_reader *reader);

#endif
