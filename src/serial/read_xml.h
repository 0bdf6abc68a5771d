/* What the files of the XML grammar share. XML does not say what an element is, so its type does,
 * helped where that is unclear by a look at what is inside. */
#ifndef DP_SERIAL_READ_XML_H
#define DP_SERIAL_READ_XML_H

#include "../xml/xml.h"
#include "frames.h"

DP_INLINE bool dp_xml_is_list(const dp_type *type)
{
    return type->kind == DP_KIND_ARRAY || type->kind == DP_KIND_LIST;
}

/* Reads one member of the innermost frame, or closes it. */
dp_status dp_xml_step(dp_reader *reader);

/* The same, for what `next` has just found. */
dp_status dp_xml_take_member(dp_reader *reader);

/* Takes as many steps as it can by short cuts, and then one without. */
dp_status dp_xml_quick_steps(dp_reader *reader);

/* As dp_object_give, for a child that names a list: one that is given again is added to. */
dp_status dp_xml_give_list(dp_reader *reader, const dp_field_ *field, size_t ordinal,
                           dp_slot *slot);

/* Reads the value that comes next, or opens frames for it. */
dp_status dp_xml_enter(dp_reader *reader, dp_slot *slot);

dp_status dp_xml_close_frame(dp_reader *reader);

/* Looking ahead. Each starts at a child that `next` has named, and leaves the lexer there. ------
 */

/* Puts the child's _key attribute in `input.text`, or else its name. */
dp_status dp_xml_peek_key(dp_reader *reader, bool *has_key);

/* Whether the element that names a list is one `item`, and not a wrapper of items. */
dp_status dp_xml_peek_item(dp_reader *reader, const dp_type *item, bool *is_item);

typedef struct dp_xml_choice {
    const dp_type *type; /* NULL if nothing says */
    bool is_wrapper;     /* the element is empty, or its child is the value */
} dp_xml_choice;

/* The type of a polymorphic value. Unless `is_named`, the element's name is a key, and counts as a
 * type only when nothing else does. */
dp_status dp_xml_peek_type(dp_reader *reader, const dp_type *type, bool is_named,
                           dp_xml_choice *choice);

/* Whether `input.text` names a type that the value, if polymorphic, may hold. */
bool dp_xml_names_type(const dp_reader *reader, const dp_type *type);

/* Text ---------------------------------------------------------------------------------------- */

/* Whether the attribute just named holds no data: plumbing, or the _key that named its element. */
bool dp_xml_is_idle(const dp_lexer *lexer, unsigned traits);

/* Skips an attribute that has no field, or refuses it. */
dp_status dp_xml_skip_attribute(dp_reader *reader, unsigned traits);

/* Takes the value that comes next: an attribute, text, or an element of text alone. */
dp_status dp_xml_read_text(dp_reader *reader, const dp_type *type, unsigned traits);

/* Reads the value that comes next as a number, string, accessor or reference. */
dp_status dp_xml_read_scalar(dp_reader *reader, const dp_slot *slot);

/* Whether text holds many items of this type, and not one. */
bool dp_xml_splits(const dp_type *item);

/* Adds an item to the innermost frame for each word of the text that comes next. */
dp_status dp_xml_read_words(dp_reader *reader);

/* What lies between two words: a comma with any white space, or white space alone. */
#define DP_XML_GAP_COMMA 1
#define DP_XML_GAP_SPACE 2

typedef struct dp_xml_gaps {
    bool has_word;
    uint8_t last;    /* since the last word */
    uint8_t earlier; /* each kind that lies between the words so far */
} dp_xml_gaps;

/* Whether a word here would make a list that has both kinds. */
DP_INLINE bool dp_xml_gaps_mix(dp_xml_gaps gaps)
{
    return (gaps.earlier | gaps.last) == (DP_XML_GAP_COMMA | DP_XML_GAP_SPACE);
}

DP_INLINE void dp_xml_gaps_note_word(dp_xml_gaps *gaps)
{
    *gaps = (dp_xml_gaps){true, 0, gaps->has_word ? gaps->earlier | gaps->last : 0};
}

/* False, and nothing is noted, for a comma with no word before it. */
DP_INLINE bool dp_xml_gaps_note(dp_xml_gaps *gaps, bool is_comma)
{
    if (is_comma && (!gaps->has_word || gaps->last == DP_XML_GAP_COMMA))
        return false;
    if (gaps->last != DP_XML_GAP_COMMA)
        gaps->last = is_comma ? DP_XML_GAP_COMMA : DP_XML_GAP_SPACE;
    return true;
}

/* Reads the words that are plain numbers, up to one that is not. */
void dp_xml_quick_words(dp_reader *reader, dp_xml_gaps *gaps);

dp_span dp_xml_trim(dp_span text);

#endif
