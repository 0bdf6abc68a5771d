/* A scalar that stands for an object with one field given. */
#ifndef DP_SHAPES_SHORTHAND_H
#define DP_SHAPES_SHORTHAND_H

#include "pieces.h"

/* An adapter's `take`, for a type that has a shorthand. */
dp_status dp_take_shorthand(const dp_reader_steps *steps, dp_reader *reader, dp_slot *slot,
                            unsigned token);

/* Gives the text to that field of the innermost frame. */
dp_status dp_read_shorthand(const dp_reader_steps *steps, dp_reader *reader, dp_span text);

#endif
