/* Reading text that holds several values. */
#ifndef DP_SHAPES_PIECES_H
#define DP_SHAPES_PIECES_H

#include "../serial/shape_steps.h"

typedef dp_status dp_text_reader(const dp_reader_steps *steps, dp_reader *reader, dp_span text);

/* Calls `read` for `input.text`, trimmed, and keeps that safe from what is stored meanwhile. */
dp_status dp_read_pieces(const dp_reader_steps *steps, dp_reader *reader, dp_text_reader *read);

bool dp_has_comma(dp_span text);

/* Takes the text up to a comma, or else up to white space, off the front of *text. */
dp_span dp_take_piece(dp_span *text, bool at_commas);

/* Stores a piece in a number, string, accessor or reference, or in an optional one. */
dp_status dp_store_piece(const dp_reader_steps *steps, dp_reader *reader, const dp_slot *slot,
                         dp_span piece);

#endif
