/* Character data: references, line ends, CDATA, and the comments that may lie in it. */
#include "parts.h"

static bool is_xml_character(uint32_t character)
{
    if (character < ' ')
        return dp_is_blank((int)character);
    return character >> 11 != 0xd800 >> 11 && character >> 1 != 0xfffe >> 1 &&
           character <= 0x10ffff;
}

dp_status dp_xml_take_raw(dp_input *input, uint32_t *character, const char *expected)
{
    size_t before = dp_input_offset(input);
    if (dp_input_peek(input) == DP_INPUT_END)
        return dp_input_unexpected(input, expected);
    DP_TRY(dp_input_decode(input, character));
    if (is_xml_character(*character))
        return DP_OK;
    input->token_offset = before;
    return DP_REFUSE(input, DP_BAD_SYNTAX, "XML cannot hold %s",
                     *character == 0    ? "a NUL"
                     : *character < ' ' ? "this control character"
                                        : "U+FFFE or U+FFFF");
}

static dp_status take_up_to(dp_input *input, const char *closer)
{
    uint32_t ignored;
    for (;;) {
        if (DP_XML_SHORT_CUTS)
            input->cursor = dp_scan_plain(input->cursor, input->end, *closer, *closer, *closer);
        if (dp_input_peek(input) == *closer && dp_input_take(input, closer))
            return DP_OK;
        DP_TRY(dp_xml_take_raw(input, &ignored,
                               DP_XML_EXPECTED(*closer == '-' ? "--> to end the comment" : "?>")));
    }
}

/* Text may be being spilled, so the target is spilled after it and then dropped. */
static dp_status take_instruction(dp_input *input)
{
    size_t start = dp_input_offset(input) - 2;
    size_t spilled = input->spilled;
    dp_span text = input->text;
    dp_xml_name target;
    input->scratch->kept += spilled;
    dp_status status = dp_xml_take_name(input, &target);
    input->scratch->kept -= spilled;
    DP_TRY(status);
    if (dp_span_is_folded(input->text, "xml")) {
        input->token_offset = start;
        return DP_REFUSE(input, DP_BAD_SYNTAX,
                         "the XML declaration is <?xml ...?>, with nothing at all before it");
    }
    input->spilled = spilled;
    input->text = text;
    if (dp_input_take(input, "?>"))
        return DP_OK;
    if (!dp_is_blank(dp_input_peek(input)))
        return dp_input_unexpected(input, "a space or ?>");
    return take_up_to(input, "?>");
}

dp_status dp_xml_take_aside(dp_input *input, bool *is_taken)
{
    *is_taken = true;
    if (dp_input_take(input, "<?"))
        return take_instruction(input);
    *is_taken = dp_input_take(input, "<!--");
    if (!*is_taken)
        return DP_OK;
    DP_TRY(take_up_to(input, "--"));
    return dp_input_take(input, ">") ? DP_OK
                                     : dp_input_unexpected(input, "'>' after -- in a comment");
}

static bool take_numbered(dp_input *input, uint32_t *character)
{
    unsigned base = dp_input_take(input, "x") ? 16 : 10;
    *character = 0;
    for (unsigned digit; (digit = dp_hex_value(dp_input_peek(input))) < base; input->cursor++)
        if (*character <= 0x10ffff)
            *character = *character * base + digit;
    return dp_input_take(input, ";") && is_xml_character(*character);
}

static void explain_entity(dp_input *input)
{
    size_t start = input->token_offset;
    dp_xml_name name;
    if (dp_xml_take_name(input, &name) == DP_OK && dp_input_take(input, ";"))
        dp_error_say(input->error, DP_BAD_SYNTAX,
                     "the entity &%.*s; is not read: write its text out, or as &#number;",
                     DP_SPAN_ARGS(input->text));
    else
        dp_error_say(input->error, DP_BAD_SYNTAX, "an '&' on its own is written &amp;");
    input->token_offset = start;
}

static dp_status take_reference(dp_input *input, uint32_t *character)
{
    static const char entities[][7] = {"&amp;", "<lt;", ">gt;", "\"quot;", "'apos;"};
    size_t start = dp_input_offset(input);
    input->cursor++;
    for (size_t at = 0; at < sizeof entities / sizeof *entities; at++) {
        *character = (uint8_t)entities[at][0];
        if (dp_input_take(input, entities[at] + 1))
            return DP_OK;
    }
    bool is_numbered = dp_input_take(input, "#");
    if (is_numbered && take_numbered(input, character))
        return DP_OK;
    input->token_offset = start;
    if (is_numbered)
        return DP_REFUSE(input, DP_BAD_SYNTAX,
                         "a character reference is &#65; or &#x41;, for a character that XML can "
                         "hold: not a NUL or most control characters");
    DP_MESSAGE(explain_entity(input));
    return DP_BAD_SYNTAX;
}

static dp_status take_literal(dp_input *input, uint32_t *character, const char *expected)
{
    DP_TRY(dp_xml_take_raw(input, character, expected));
    if (*character == '\r') {
        (void)dp_input_take(input, "\n");
        *character = '\n';
    }
    return DP_OK;
}

static dp_status take_in_quotes(dp_lexer *lexer, uint32_t *character)
{
    dp_input *input = &lexer->input;
    int next = dp_input_peek(input);
    if (next == (lexer->state == DP_XML_IN_DOUBLE_QUOTES ? '"' : '\'')) {
        input->cursor++;
        lexer->state = DP_XML_IN_TAG;
        return DP_OK;
    }
    if (next == '&')
        return take_reference(input, character);
    if (next == '<')
        return dp_input_unexpected(input, "the attribute's closing quote, or &lt;");
    DP_TRY(take_literal(input, character, DP_XML_EXPECTED("the attribute's closing quote")));
    if (*character < ' ')
        *character = ' ';
    return DP_OK;
}

/* Takes the marks that are no part of the text. */
static dp_status take_marks(dp_lexer *lexer)
{
    dp_input *input = &lexer->input;
    for (bool is_taken = true; is_taken;) {
        int next = dp_input_peek(input);
        if (next == ']' && dp_input_take(input, "]]>")) {
            if (lexer->state != DP_XML_IN_CDATA) {
                input->token_offset = dp_input_offset(input) - 3;
                return DP_REFUSE(input, DP_BAD_SYNTAX, "]]> in text is written ]]&gt;");
            }
            lexer->state = DP_XML_IN_CONTENT;
        } else if (next != '<' || lexer->state == DP_XML_IN_CDATA) {
            break;
        } else if (dp_input_take(input, "<![CDATA[")) {
            lexer->state = DP_XML_IN_CDATA;
        } else {
            DP_TRY(dp_xml_take_aside(input, &is_taken));
        }
    }
    return DP_OK;
}

dp_status dp_xml_take_character(dp_lexer *lexer, uint32_t *character)
{
    dp_input *input = &lexer->input;
    *character = 0;
    if (lexer->state < DP_XML_AFTER_TAG)
        return take_in_quotes(lexer, character);
    DP_TRY(take_marks(lexer));
    if (lexer->state == DP_XML_IN_CDATA)
        return take_literal(input, character, DP_XML_EXPECTED("]]> to end the CDATA"));
    lexer->state = DP_XML_IN_CONTENT;
    int next = dp_input_peek(input);
    if (next == '<')
        return DP_OK;
    if (next == '&')
        return take_reference(input, character);
    return take_literal(input, character, DP_XML_EXPECTED("an end tag"));
}

/* Whether the text surely ends at `stop`, whose mark is `closer`. */
DP_INLINE bool ends_at(const char *stop, const char *end, char closer)
{
    return end - stop >= 2 && (closer == ']' ? stop[0] == '<' && stop[1] == '/' : *stop == closer);
}

dp_status dp_xml_take_text(dp_lexer *lexer)
{
    dp_input *input = &lexer->input;
    char closer = (char)(lexer->state == DP_XML_IN_DOUBLE_QUOTES   ? '"'
                         : lexer->state == DP_XML_IN_SINGLE_QUOTES ? '\''
                                                                   : ']');
    input->spilled = 0;
    for (bool is_whole = !input->is_buffered;; is_whole = false) {
        const char *stop = dp_scan_plain(input->cursor, input->end, '<', '&', closer);
        if (is_whole && ends_at(stop, input->end, closer)) {
            dp_input_borrow_run(input, stop);
            input->cursor += closer != ']';
            lexer->state = closer == ']' ? DP_XML_IN_CONTENT : DP_XML_IN_TAG;
            return DP_OK;
        }
        if (lexer->discards)
            input->cursor = stop;
        else
            DP_TRY(dp_input_take_run(input, stop));
        uint32_t character;
        DP_TRY(dp_xml_take_character(lexer, &character));
        if (character == 0)
            return DP_OK;
        if (!lexer->discards)
            DP_TRY(dp_input_spill_character(input, character));
    }
}
