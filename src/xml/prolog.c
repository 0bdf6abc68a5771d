/* What comes before and after the root element. */
#include "parts.h"

static dp_status take_space(dp_input *input)
{
    if (!dp_is_blank(dp_input_peek(input)))
        return dp_input_unexpected(input, "a space");
    (void)dp_input_skip_blanks(input);
    return DP_OK;
}

/* Takes the named part of the declaration into `input.text`, if it comes next. */
static dp_status take_setting(dp_input *input, const char *name, bool *is_given)
{
    size_t start = dp_input_offset(input);
    (void)dp_input_skip_blanks(input);
    *is_given = dp_input_offset(input) != start && dp_input_take(input, name);
    if (!*is_given) {
        dp_input_seek(input, start);
        return DP_OK;
    }
    int quote;
    DP_TRY(dp_xml_take_equals(input, &quote));
    dp_input_blame_cursor(input);
    input->spilled = 0;
    input->text = dp_span_of("");
    for (int next; (next = dp_input_peek(input)) != quote;) {
        if (!dp_is_digit(next) && ((unsigned)next | 0x20) - 'a' >= 26 && next != '.' &&
            next != '-' && next != '_')
            return dp_input_unexpected(input, "the closing quote");
        DP_TRY(dp_input_take_run(input, input->cursor + 1));
    }
    input->cursor++;
    return DP_OK;
}

static dp_status use_encoding(dp_input *input)
{
    static const struct {
        char name[11];
        uint8_t encoding;
    } known[] = {{"UTF-8", DP_UTF8},          {"ISO-8859-1", DP_LATIN1},
                 {"latin1", DP_LATIN1},       {"latin-1", DP_LATIN1},
                 {"US-ASCII", DP_ASCII},      {"ASCII", DP_ASCII},
                 {"UTF-16", DP_UTF16_LITTLE}, {"UTF-16LE", DP_UTF16_LITTLE},
                 {"UTF-16", DP_UTF16_BIG},    {"UTF-16BE", DP_UTF16_BIG}};
    bool is_known = false;
    for (size_t at = 0; at < sizeof known / sizeof *known; at++) {
        if (!dp_span_is_folded(input->text, known[at].name))
            continue;
        is_known = true;
        uint8_t encoding = known[at].encoding;
        if (dp_input_is_wide(input) ? encoding == input->encoding : encoding < DP_UTF16_LITTLE) {
            input->encoding = encoding;
            return DP_OK;
        }
    }
    return DP_REFUSE(input, DP_BAD_ENCODING, "the declared encoding \"%.*s\" %s",
                     DP_SPAN_ARGS(input->text),
                     !is_known                 ? "is not read; save the file as UTF-8"
                     : dp_input_is_wide(input) ? "is wrong: the file is UTF-16"
                                               : "is wrong: the file is not UTF-16");
}

static dp_status take_declaration(dp_input *input)
{
    if (!dp_input_take(input, "<?xml") || !dp_is_blank(dp_input_peek(input))) {
        dp_input_seek(input, input->first);
        return DP_OK;
    }
    bool is_given;
    DP_TRY(take_setting(input, "version", &is_given));
    if (!is_given)
        return DP_REFUSE(input, DP_BAD_SYNTAX, "the declaration starts <?xml version=\"1.0\"");
    DP_TRY(take_setting(input, "encoding", &is_given));
    if (is_given)
        DP_TRY(use_encoding(input));
    DP_TRY(take_setting(input, "standalone", &is_given));
    if (is_given && !dp_span_is(input->text, "yes") && !dp_span_is(input->text, "no"))
        return DP_REFUSE(input, DP_BAD_SYNTAX, "standalone is \"yes\" or \"no\"");
    (void)dp_input_skip_blanks(input);
    return dp_input_take(input, "?>") ? DP_OK : dp_input_unexpected(input, "?>");
}

/* Takes white space, comments and processing instructions. */
dp_status dp_xml_finish(dp_lexer *lexer)
{
    for (bool is_taken = true; is_taken;) {
        (void)dp_input_skip_blanks(&lexer->input);
        dp_input_blame_cursor(&lexer->input);
        DP_TRY(dp_xml_take_aside(&lexer->input, &is_taken));
    }
    return DP_OK;
}

static bool may_be_in_public_id(int unit)
{
    for (const char *barred = "\t\"&<>[\\]^`{|}~\x7f"; *barred != '\0'; barred++)
        if (unit == *barred)
            return false;
    return unit < 0x80;
}

static dp_status take_quoted(dp_input *input, bool is_public_id)
{
    int quote = dp_input_peek(input);
    if (quote != '"' && quote != '\'')
        return dp_input_unexpected(input, "text in quotes");
    input->cursor++;
    for (int next; (next = dp_input_peek(input)) != quote;) {
        uint32_t ignored;
        if (is_public_id && !may_be_in_public_id(next))
            return dp_input_unexpected(input, "the public identifier's closing quote");
        DP_TRY(dp_xml_take_raw(input, &ignored, DP_XML_EXPECTED("the closing quote")));
    }
    input->cursor++;
    return DP_OK;
}

/* Of what a declaration says, only its name and its quotes are checked. */
static dp_status take_markup_declaration(dp_input *input)
{
    if (!dp_input_take(input, "<!ELEMENT") && !dp_input_take(input, "<!ATTLIST") &&
        !dp_input_take(input, "<!ENTITY") && !dp_input_take(input, "<!NOTATION"))
        return dp_input_unexpected(input, "a declaration or ']' in the DOCTYPE");
    DP_TRY(take_space(input));
    if (dp_input_take(input, "%"))
        DP_TRY(take_space(input));
    dp_xml_name name;
    DP_TRY(dp_xml_take_name(input, &name));
    for (int next; (next = dp_input_peek(input)) != '>';) {
        uint32_t ignored;
        if (next == '<' || next == ']')
            return dp_input_unexpected(input, "'>'");
        DP_TRY(next == '"' || next == '\''
                   ? take_quoted(input, false)
                   : dp_xml_take_raw(input, &ignored, DP_XML_EXPECTED("'>'")));
    }
    input->cursor++;
    return DP_OK;
}

static dp_status take_subset(dp_lexer *lexer)
{
    dp_input *input = &lexer->input;
    for (;;) {
        dp_xml_name name;
        DP_TRY(dp_xml_finish(lexer));
        if (dp_input_take(input, "]"))
            return DP_OK;
        if (!dp_input_take(input, "%")) {
            DP_TRY(take_markup_declaration(input));
            continue;
        }
        DP_TRY(dp_xml_take_name(input, &name));
        if (!dp_input_take(input, ";"))
            return dp_input_unexpected(input, "';'");
    }
}

static dp_status take_doctype(dp_lexer *lexer)
{
    dp_input *input = &lexer->input;
    dp_xml_name name;
    DP_TRY(take_space(input));
    DP_TRY(dp_xml_take_name(input, &name));
    (void)dp_input_skip_blanks(input);
    int quoted = dp_input_take(input, "PUBLIC") ? 2 : dp_input_take(input, "SYSTEM");
    for (; quoted > 0; quoted--) {
        DP_TRY(take_space(input));
        DP_TRY(take_quoted(input, quoted == 2));
    }
    if (dp_input_skip_blanks(input) == '[') {
        input->cursor++;
        DP_TRY(take_subset(lexer));
    }
    if (dp_input_skip_blanks(input) != '>')
        return dp_input_unexpected(input, "'>' to end the DOCTYPE");
    input->cursor++;
    return dp_xml_finish(lexer);
}

dp_status dp_xml_start(dp_lexer *lexer)
{
    dp_input *input = &lexer->input;
    if (!lexer->tags)
        lexer->tags = dp_input_stage(input, sizeof(dp_xml_tags), _Alignof(dp_xml_tags));
    if (!lexer->tags)
        return DP_FULL;
    if (dp_input_skip_blanks(input) == DP_INPUT_END)
        return DP_REFUSE(input, DP_BAD_SYNTAX, "the file is empty");
    dp_input_seek(input, input->first);
    DP_TRY(take_declaration(input));
    DP_TRY(dp_xml_finish(lexer));
    return dp_input_take(input, "<!DOCTYPE") ? take_doctype(lexer) : DP_OK;
}
