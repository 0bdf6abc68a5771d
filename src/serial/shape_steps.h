/* Where the readers hand a value to its shape's adapter. */
#ifndef DP_SERIAL_SHAPE_STEPS_H
#define DP_SERIAL_SHAPE_STEPS_H

#include "frames.h"

/* The steps of frames.h, which an adapter would link by naming them. */
typedef struct dp_reader_steps {
    dp_status (*open)(dp_reader *reader, const dp_type *type, void *data, unsigned traits);
    dp_status (*close)(dp_reader *reader);
    dp_status (*add)(dp_reader *reader, dp_slot *slot);
    dp_status (*give)(dp_reader *reader, const dp_field_ *field, size_t ordinal, dp_slot *slot);
    dp_status (*report)(dp_reader *reader, const dp_field_ *field);
    dp_status (*reference)(dp_reader *reader, const dp_type *type, void *data);
    dp_status (*mismatch)(dp_reader *reader, const dp_type *type);
} dp_reader_steps;

extern const dp_reader_steps dp_shape_steps;

/* Runs the `take` of each shape in turn, until the slot holds what the reader itself reads, or its
 * type is NULL. */
dp_status dp_shape_take(dp_reader *reader, dp_slot *slot, unsigned token);

#endif
