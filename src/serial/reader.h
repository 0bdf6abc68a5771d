/* The one reader, as the library and the console use it. It goes from tokens to values with no
 * document tree and no recursion.
 *
 *     dp_reader reader = {.lexer = {.input = {.scratch = scratch, .error = error}}, .arena = kept};
 *     status = dp_reader_open_any(&reader, source);
 *     ... dp_lexer_value, dp_lexer_next, dp_lexer_skip, dp_read_members ... dp_lexer_finish
 *     if (status != DP_OK)
 *         status = dp_input_locate(&reader.lexer.input, status);
 *
 * To report a failure at a remembered place, open its source and set `input.token_offset`.
 * Between calls the owner may stage in scratch, which may overwrite a spilled `input.text` unless
 * it is done with dp_input_stage. A failure leaves the value and the arenas for it to discard. */
#ifndef DP_SERIAL_READER_H
#define DP_SERIAL_READER_H

#include <dataport/reader.h>

#include "../core/token.h"
#include "../property/value.h"

typedef struct dp_reader dp_reader;
typedef struct dp_frame dp_frame;

/* How a syntax spells each kind of value. */
typedef struct dp_grammar {
    const dp_syntax *syntax;
    /* Stores the value that comes next, or opens a frame for it. `traits` are the frame's. */
    dp_status (*begin)(dp_reader *reader, const dp_type *type, void *data, unsigned traits);
    /* Reads one or more members of the innermost frame, or closes it. */
    dp_status (*step)(dp_reader *reader);
    /* Takes the value that comes next as one token, if it can be. */
    dp_status (*text)(dp_reader *reader);
    /* In place of all the above: starts the reader on the grammar that the content shows. */
    dp_status (*choose)(dp_reader *reader);
} dp_grammar;

extern const dp_grammar dp_json_grammar;
extern const dp_grammar dp_xml_grammar;
extern const dp_grammar dp_any_grammar;

/* What takes a walk over an object type's fields to find out. */
#define DP_FACTS_KEPT 8
typedef struct dp_type_facts {
    const dp_type *type;
    const dp_field_ *first_field;
    uint32_t field_count;
    bool has_required;
    bool has_odd_keys;    /* which JSON cannot hold as they stand, or which are not ASCII */
    bool starts_as_zeros; /* false until it is known */
} dp_type_facts;

/* The owner sets `lexer.strict`, `lexer.input.scratch`, `lexer.input.error` and the members from
 * `arena` to `context`, and zeroes the rest. Hooks may keep memory in either arena and may not
 * stage. What is used most comes first, where Thumb code reaches it in one instruction. */
struct dp_reader {
    dp_lexer lexer;
    dp_frame *top;
    const dp_grammar *grammar;

    dp_arena *arena; /* may be the scratch */
    bool skip_unknown;
    /* As lists are, in place of merging. Null then also clears a polymorphic value. */
    bool replaces_dictionaries;
    /* Sets *found or records why not. The name has a NUL after it, and lasts for the call. */
    dp_status (*resolve)(dp_reader *reader, const dp_type *base, dp_span name, const void **found);
    /* For a key of dp_read_members' own object that is no field. It either takes the value, with
     * dp_read_value, dp_read_text or dp_lexer_skip, or only returns DP_UNKNOWN_KEY. */
    dp_status (*reserved)(dp_reader *reader, dp_span key);
    /* For each DP_REQUIRED field that is given, in dp_read_members' own object or one embedded in
     * it. The reader does not check those. */
    dp_status (*given)(dp_reader *reader, const dp_field_ *field, void *data);
    /* The entry that a dictionary holds under the key in `input.text` though its owner has taken
     * it out, or NULL. The value is then read over that entry's. */
    const void *(*recall)(dp_reader *reader, const dp_type *type, const void *data);
    void *context;

#if DP_SHORT_CUTS
    const dp_frame *base; /* the read that is under way ends when this is `top` */
    unsigned facts_learnt;
    dp_type_facts facts[DP_FACTS_KEPT]; /* of the object types last met */
#endif
};

/* Starts on a source, or on another; the second form tells the syntax from the content. The first
 * call stages a buffer and the like, which stay in use until the reader is dropped; a later one
 * stages more only for a kind of source that it has not met. */
dp_status dp_reader_open(dp_reader *reader, const dp_source *source, const dp_grammar *grammar);

DP_INLINE dp_status dp_reader_open_any(dp_reader *reader, const dp_source *source)
{
    return dp_reader_open(reader, source, &dp_any_grammar);
}

/* The second half of opening, for a grammar's `choose`. */
dp_status dp_reader_start(dp_reader *reader, const dp_grammar *grammar);

/* Reads the value that comes next over `data`, and checks its required fields. */
dp_status dp_read_value(dp_reader *reader, const dp_type *type, void *data);

/* Takes the value that comes next, which must be a string, an attribute or an element of text
 * alone, into `lexer.input.text`. JSON's null is DP_OK with DP_TOKEN_NULL and no text. */
dp_status dp_read_text(dp_reader *reader);

/* Reads the rest of an open object or element over `data`, an object. */
dp_status dp_read_members(dp_reader *reader, const dp_type *type, void *data);

/* Reads a whole source over a value, all or nothing, as dp_read does. The reader is not open. */
dp_status dp_read_whole(dp_reader *reader, dp_property value, const dp_source *source,
                        const dp_grammar *grammar);

#endif
