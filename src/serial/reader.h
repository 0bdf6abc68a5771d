/* The reader, as the library and the console use it. It goes from tokens to values with no
 * document tree and no recursion.
 *
 *     dp_reader reader = {.lexer = {.input = {.scratch = scratch, .error = error}}, .arena = kept};
 *     status = dp_reader_recognise(&reader, source, formats, &index);
 *     status = dp_reader_start(&reader, formats[index]->read);
 *     ... dp_lexer_value, dp_lexer_next, dp_lexer_skip, dp_read_members ... dp_lexer_finish
 *     if (status != DP_OK)
 *         status = dp_input_locate(&reader.lexer.input, status);
 *
 * To report a failure at a remembered place, open its source and call dp_input_blame.
 * Between calls the owner may stage in scratch, which may overwrite a spilled `input.text` unless
 * it is done with dp_input_stage. A failure leaves the value and the arenas for it to discard. */
#ifndef DP_SERIAL_READER_H
#define DP_SERIAL_READER_H

#include <dataport/reader.h>

#include "frames.h"

struct dp_salvager {
    /* In place of dp_read_value, for a whole source. The reader's `context` is its options. */
    dp_status (*read)(dp_reader *reader, const dp_type *type, void *data);
};

/* Opens a source, and sets *index to the first of the formats that recognises it. The first call
 * may stage a buffer, which stays in use until the reader is dropped. */
dp_status dp_reader_recognise(dp_reader *reader, const dp_source *source,
                              const dp_format *const *formats, size_t *index);

/* Takes what comes before the value of a source that is open. */
dp_status dp_reader_start(dp_reader *reader, const dp_read_format *format);

/* Reads the value that comes next over `data`, and checks its required fields. */
dp_status dp_read_value(dp_reader *reader, const dp_type *type, void *data);

/* The same with the slot's traits, which say whether those are checked. */
dp_status dp_read_slot(dp_reader *reader, const dp_slot *slot);

/* Reads the rest of an open object or element over `data`, an object. */
dp_status dp_read_members(dp_reader *reader, const dp_type *type, void *data);

/* Reads a whole source over a value, all or nothing, as dp_read does. The reader is not open. */
dp_status dp_read_whole(dp_reader *reader, dp_property value, const dp_source *source,
                        const dp_read_format *format);

/* Fills the whole reader from a public call's arguments. */
void dp_reader_set_up(dp_reader *reader, dp_arena *arena, const dp_read_options *options,
                      dp_error *error);

/* dp_read_syntax for a list of formats. */
dp_status dp_check_syntax(const dp_format *const *formats, const dp_source *source, dp_arena *arena,
                          const dp_read_options *options, dp_error *error);

#endif
