/* What the public calls of each format share. */
#ifndef DP_SERIAL_READ_WHOLE_H
#define DP_SERIAL_READ_WHOLE_H

#include "reader.h"

/* Fills the whole reader from a public call's arguments. */
void dp_reader_set_up(dp_reader *reader, dp_arena *arena, const dp_read_options *options,
                      dp_error *error);

DP_INLINE dp_status dp_read_as(const dp_grammar *grammar, dp_property value,
                               const dp_source *source, dp_arena *arena,
                               const dp_read_options *options, dp_error *error)
{
    dp_reader reader;
    dp_reader_set_up(&reader, arena, options, error);
    return dp_read_whole(&reader, value, source, grammar);
}

#endif
