/* XML 1.0 behind the token interface, checked for well-formedness and not validated. An element's
 * members are its attributes, its children and its runs of text, in that order of the file. A
 * DOCTYPE is skipped, so the only entities are the five that XML defines. */
#ifndef DP_XML_XML_H
#define DP_XML_XML_H

#include "../core/index.h"
#include "../core/scan.h"
#include "../core/token.h"

/* XML's short cuts are left out of a build that is optimised for size. */
#if DP_SHORT_CUTS && !defined(__OPTIMIZE_SIZE__)
#define DP_XML_SHORT_CUTS 1
#else
#define DP_XML_SHORT_CUTS 0
#endif

/* dp_lexer.state */
enum {
    DP_XML_BEFORE_ELEMENT,
    DP_XML_AFTER_NAME, /* `next` has named a child, which is not yet open */
    DP_XML_IN_TAG,
    /* In the rest, text comes next. */
    DP_XML_IN_DOUBLE_QUOTES,
    DP_XML_IN_SINGLE_QUOTES,
    DP_XML_AFTER_TAG,
    DP_XML_IN_CONTENT,
    DP_XML_IN_CDATA
};

/* Names are kept as places in the source, so they take no room and have no limit. */
typedef struct dp_xml_name {
    size_t offset;
    size_t length;
} dp_xml_name;

#define DP_XML_USUAL_ATTRIBUTES 16

typedef struct dp_xml_tags {
    size_t blank_offset;  /* at an element's end: where its content is, if all white space; or 0 */
    size_t checked_up_to; /* no attribute before this offset repeats another */
    size_t attribute_count;
#if DP_XML_SHORT_CUTS
    uint64_t hash_tops; /* a bit for the top six of each hash */
#endif
    uint32_t attribute_hashes[DP_XML_USUAL_ATTRIBUTES];
    /* An element of text alone is no level of nesting, and its child is named before it fails. */
    dp_xml_name open[DP_CONFIG_MAX_DEPTH + 2];
} dp_xml_tags;

extern const dp_syntax dp_xml_syntax;

dp_status dp_xml_value(dp_lexer *lexer);
dp_status dp_xml_next(dp_lexer *lexer);

/* Names the outermost element, as `next` does a child. */
dp_status dp_xml_name_root(dp_lexer *lexer);

/* As `next`, inside a start tag, but at its '>' it stops with DP_TOKEN_TEXT whatever follows. */
dp_status dp_xml_next_attribute(dp_lexer *lexer);

/* The next character of the text that comes next, or 0 at its end. */
dp_status dp_xml_take_character(dp_lexer *lexer, uint32_t *character);

/* Steps over the text that comes next. Unlike dp_lexer_skip, it works in an element of text alone
 * that lies past the greatest depth. */
dp_status dp_xml_skip_text(dp_lexer *lexer);

/* After a child is skipped, a short cut past some or all of the next ones that have its name. */
void dp_xml_pass_namesakes(dp_lexer *lexer);

/* Puts a name in `input.text` again. */
dp_status dp_xml_recall(dp_lexer *lexer, dp_xml_name name);

bool dp_xml_names_match(dp_input *input, dp_xml_name left, dp_xml_name right);

/* The name of the child that `next` has just found. */
DP_INLINE dp_xml_name dp_xml_child_name(const dp_lexer *lexer)
{
    return lexer->tags->open[lexer->depth];
}

DP_INLINE void dp_xml_forget_attributes(dp_xml_tags *tags)
{
    tags->attribute_count = 0;
    tags->checked_up_to = 0;
#if DP_XML_SHORT_CUTS
    tags->hash_tops = 0;
#endif
}

/* Opens that child, at a depth that is allowed. */
DP_INLINE void dp_xml_open_child(dp_lexer *lexer)
{
    lexer->depth++;
    dp_xml_forget_attributes(lexer->tags);
    lexer->state = DP_XML_IN_TAG;
    lexer->token = DP_TOKEN_ELEMENT;
}

#if DP_XML_SHORT_CUTS
/* Four bytes at a time. A name is never empty. */
DP_INLINE uint32_t dp_xml_hash_name(dp_span name)
{
    const uint32_t mixer = 0x9e3779b1;
    const uint8_t *bytes = (const uint8_t *)name.bytes;
    uint32_t hash = (uint32_t)name.length;
    if (name.length < 4)
        return (((hash << 8 | bytes[0]) << 8 | bytes[hash / 2]) << 8 | bytes[hash - 1]) * mixer;
    for (size_t at = 0; at + 4 < name.length; at += 4) {
        hash = (hash + dp_load_four(name.bytes + at)) * mixer;
        hash ^= hash >> 15;
    }
    return (hash + dp_load_four(name.bytes + name.length - 4)) * mixer;
}
#endif

/* Whether the attribute at `offset` is surely not a repeat, by the hashes of those before it. One
 * may be noted more than once. */
DP_INLINE bool dp_xml_note_attribute(dp_xml_tags *tags, dp_span name, size_t offset)
{
    if (offset < tags->checked_up_to)
        return true;
    if (tags->attribute_count == DP_XML_USUAL_ATTRIBUTES)
        return false;
    size_t at = 0;
#if DP_XML_SHORT_CUTS
    uint32_t hash = dp_xml_hash_name(name);
    if (!(tags->hash_tops >> (hash >> 26) & 1))
        at = tags->attribute_count;
    tags->hash_tops |= UINT64_C(1) << (hash >> 26);
#else
    uint32_t hash = dp_index_hash(name);
#endif
    for (; at < tags->attribute_count; at++)
        if (tags->attribute_hashes[at] == hash)
            return false;
    tags->attribute_hashes[tags->attribute_count++] = hash;
    tags->checked_up_to = offset + 1;
    return true;
}

/* Whether an attribute is for XML tools and not data: xmlns, xmlns:*, xml:* or xsi:*Location. */
bool dp_xml_is_plumbing(dp_span name);

#endif
