/* What a format is. Each has a folder, and one constant that a program names.
 *
 * Its halves are apart so that a call which only reads, or only writes, links that half alone. */
#ifndef DP_SERIAL_FORMAT_H
#define DP_SERIAL_FORMAT_H

#include <dataport/reader.h>
#include <dataport/writer.h>

#include "emit.h"
#include "token.h"

typedef struct dp_reader dp_reader;
typedef struct dp_writer dp_writer;
struct dp_write_frame;

typedef struct dp_read_format {
    const dp_syntax *syntax;

    /* Whether the source is in this format, by its name or its content. It may move the input.
     * NULL takes any source. */
    bool (*recognise)(dp_input *input);

    /* A format whose tokens tell objects from lists takes these three from token_reader.h.
     * `begin` stores the value that comes next, or opens a frame for it with these traits.
     * `step` reads one or more members of the innermost frame, or closes it.
     * `text` takes the value that comes next as one token, if it can be. `type` is for errors. */
    dp_status (*begin)(dp_reader *reader, const dp_type *type, void *data, unsigned traits);
    dp_status (*step)(dp_reader *reader);
    dp_status (*text)(dp_reader *reader, const dp_type *type);

    /* Stores the token just taken in a number, a string or an accessor: dp_tokens_store_text where
     * numbers are decimal. A binary format passes them to dp_try_integer and dp_try_float. */
    dp_status (*store)(dp_reader *reader, const dp_type *type, void *data);
    /* Whether the child that `next` has named states its type in the format's own way. That, or
     * else the child's name, is then in `input.text`. NULL if the format has no such way. */
    bool (*peek_type)(dp_reader *reader);
    /* Takes the place of dp_read_as, once the source is recognised. NULL if tokens serve. */
    dp_status (*whole)(dp_property value, const dp_source *source, dp_arena *arena,
                       const dp_read_options *options, dp_error *error);
    /* For salvage: `step` for one member at most, if that takes more; and what salvage itself does
     * with an array that has only `count` items. */
    dp_status (*one_step)(dp_reader *reader);
    dp_status (*pad)(dp_reader *reader, const dp_type *type, void *data, size_t count);
    bool is_binary; /* so it has no lines for errors to name */

    /* For following members with no frame, in a format that has elements; otherwise NULL.
     * `name_member` follows `next`. It puts the member's key in `input.text`, gives the traits for
     * `begin` and `child_text` if that is not its name, and tells data from what is not.
     * `is_one_item` is whether the child that names a list is an item, and not a wrapper. */
    dp_status (*name_member)(dp_reader *reader, bool is_keyed, unsigned *traits, bool *is_data);
    dp_status (*child_text)(dp_reader *reader, const dp_type *type, unsigned traits);
    dp_status (*is_one_item)(dp_reader *reader, const dp_type *item, bool *is_item);
} dp_read_format;

typedef struct dp_write_format {
    const dp_emit_syntax *syntax;

    /* Writes a bool or a number, given as dp_load_bits does: dp_write_decimal in a text format. */
    void (*number)(dp_writer *writer, const dp_label *label, const dp_type *type, uint64_t bits);

    /* The rest are zero where a format has no choice to make. `arrange` may change the layout, the
     * container and the item name of a frame that is about to open for a field with these flags. */
    void (*arrange)(const dp_writer *writer, struct dp_write_frame *frame, const dp_type *type,
                    unsigned flags);
    bool (*is_element_name)(const char *name); /* so that a type's name can stand for its tag */
    bool trims_names;                          /* reading drops the white space around a name */
    /* Takes the place of dp_write_as, in a format that has none of the members above. */
    dp_status (*whole)(dp_property value, dp_sink sink, const dp_write_options *options,
                       dp_error *error);
    uint8_t shapes; /* the DP_WRITES_ bits */
} dp_write_format;

/* Without these, a tuple is written as an object, an indexed array and base64 as lists, a raw value
 * as a string, and an absent optional as null. */
#define DP_WRITES_TUPLES 0x01
#define DP_WRITES_INDEX_NAMES 0x02
#define DP_WRITES_BASE64 0x04
#define DP_WRITES_JSON 0x08 /* text that follows an empty bare scalar is the value */
#define DP_WRITES_NO_ABSENT 0x10

struct dp_format {
    const char *name; /* as the tool's --to spells it */
    const dp_read_format *read;
    const dp_write_format *write;
};

#endif
