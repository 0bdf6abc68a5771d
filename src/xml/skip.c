/* Stepping over the usual element, with every check that the lexer would make. */
#include "parts.h"
#include "plain.h"

#if DP_XML_SHORT_CUTS

/* The next three take one piece and return the byte after it; or NULL. */

DP_INLINE const char *take_tag_end(dp_lexer *lexer, const char *at)
{
    at += *at == ' ';
    bool is_empty = *at == '/';
    if (at[is_empty] != '>')
        return NULL;
    lexer->depth = (uint16_t)(lexer->depth - is_empty);
    lexer->state = DP_XML_IN_CONTENT;
    return at + 1 + is_empty;
}

DP_INLINE const char *take_tag(dp_lexer *lexer, const char *at, const char *limit)
{
    dp_span name;
    if (at[1] == '/') {
        at = dp_xml_after_end_tag(at, limit, dp_xml_open_name(lexer));
        lexer->depth = (uint16_t)(lexer->depth - (at != NULL));
        return at;
    }
    if (lexer->depth >= DP_CONFIG_MAX_DEPTH || !dp_xml_find_child(at, limit, &name))
        return NULL;
    lexer->tags->open[lexer->depth] =
        (dp_xml_name){dp_input_offset_of(&lexer->input, name.bytes), name.length};
    dp_xml_open_child(lexer);
    return name.bytes + name.length;
}

DP_INLINE const char *take_text(const char *at, const char *limit)
{
    const char *end =
        dp_is_blank(*at) ? dp_xml_pass_blanks(at, limit) : dp_pass_plain(at, limit, '<', '&', ']');
    return end != at ? end : NULL;
}

void dp_xml_pass_element(dp_lexer *lexer)
{
    const char *limit = dp_xml_limit(&lexer->input);
    const char *done = lexer->input.cursor;
    unsigned depth = lexer->depth;
    if (!limit || depth > DP_CONFIG_MAX_DEPTH)
        return;
    while (done < limit && lexer->depth >= depth) {
        const char *after;
        if (lexer->state == DP_XML_IN_TAG) {
            if (*done != '>')
                done = dp_xml_pass_attributes(lexer, done, limit, false);
            after = take_tag_end(lexer, done);
        } else {
            after = *done == '<' ? take_tag(lexer, done, limit) : take_text(done, limit);
        }
        if (!after)
            break;
        done = after;
    }
    lexer->input.cursor = done;
}

void dp_xml_pass_namesakes(dp_lexer *lexer)
{
    dp_input *input = &lexer->input;
    const char *limit = dp_xml_limit(input);
    uint16_t depth = lexer->depth;
    dp_xml_name first = dp_xml_child_name(lexer);
    while (limit) {
        const char *done = input->cursor;
        const char *at = dp_xml_pass_blanks(done, limit);
        dp_span name;
        if (at >= limit || !dp_xml_find_child(at, limit, &name) || name.length != first.length ||
            !dp_xml_same_run(name.bytes, dp_xml_bytes_at(input, first.offset), name.length))
            return;
        input->cursor = name.bytes + name.length;
        dp_xml_open_child(lexer);
        dp_xml_pass_element(lexer);
        if (lexer->depth != depth) {
            input->cursor = done;
            lexer->depth = depth;
            lexer->state = DP_XML_IN_CONTENT;
            return;
        }
    }
}

#endif
