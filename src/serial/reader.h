/* The one reader: it walks a type and a syntax together, with no document tree. */
#ifndef DP_SERIAL_READER_H
#define DP_SERIAL_READER_H

#include "../core/token.h"
#include "../property/value.h"

typedef struct dp_reader {
    dp_lexer lexer;
    dp_arena *arena;
    bool skip_unknown;
    bool skip_type_tag; /* the outermost object is a definition, whose "_type" is already known */
} dp_reader;

/* Reads the members of an object whose opening token has been taken. A failure leaves `data` and
 * the arena part-written, for the caller to discard, and the lexer at the fault. */
dp_status dp_read_members(dp_reader *reader, const dp_type *type, void *data);

/* Steps over the next value, checking its syntax. `depth` containers are already open. */
dp_status dp_skip_value(dp_lexer *lexer, size_t depth);

#endif
