/* Elements and their tags. */
#include "parts.h"

static dp_status take_child_name(dp_lexer *lexer)
{
    lexer->state = DP_XML_AFTER_NAME;
    lexer->token = DP_TOKEN_CHILD;
    return dp_xml_take_name(&lexer->input, &lexer->tags->open[lexer->depth]);
}

dp_status dp_xml_name_root(dp_lexer *lexer)
{
    if (!dp_input_take(&lexer->input, "<"))
        return dp_input_unexpected(&lexer->input, "the root element");
    return take_child_name(lexer);
}

dp_status dp_xml_value(dp_lexer *lexer)
{
    dp_input *input = &lexer->input;
    if (lexer->state > DP_XML_IN_TAG) {
        dp_input_blame_cursor(input);
        lexer->token = DP_TOKEN_STRING;
        return dp_xml_take_text(lexer);
    }
    if (lexer->state == DP_XML_BEFORE_ELEMENT)
        DP_TRY(dp_xml_name_root(lexer));
    input->token_offset = dp_xml_child_name(lexer).offset - 1;
    if (lexer->depth > DP_CONFIG_MAX_DEPTH)
        return dp_lexer_too_deep(lexer);
    dp_xml_open_child(lexer);
#if DP_XML_SHORT_CUTS
    if (lexer->discards)
        dp_xml_pass_element(lexer);
#endif
    return DP_OK;
}

dp_status dp_xml_skip_text(dp_lexer *lexer)
{
    lexer->discards = true;
    dp_status status = dp_xml_value(lexer);
    lexer->discards = false;
    return status;
}

dp_status dp_xml_take_equals(dp_input *input, int *quote)
{
    if (dp_input_skip_blanks(input) != '=')
        return dp_input_unexpected(input, "'=' and the attribute's value");
    input->cursor++;
    *quote = dp_input_skip_blanks(input);
    if (*quote != '"' && *quote != '\'')
        return dp_input_unexpected(input, "the attribute's value in quotes");
    input->cursor++;
    return DP_OK;
}

static dp_status close_element(dp_lexer *lexer)
{
    if (dp_input_peek(&lexer->input) != '>')
        return dp_input_unexpected(&lexer->input, "'>'");
    lexer->input.cursor++;
    lexer->depth--;
    lexer->state = DP_XML_IN_CONTENT;
    lexer->token = DP_TOKEN_END;
    return DP_OK;
}

dp_status dp_xml_take_attribute(dp_lexer *lexer, dp_xml_name *name)
{
    dp_input *input = &lexer->input;
    int next = dp_input_peek(input);
    bool is_spaced = dp_is_blank(next);
    if (is_spaced)
        next = dp_input_skip_blanks(input);
    dp_input_blame_cursor(input);
    if (next == '>') {
        input->cursor++;
        lexer->state = DP_XML_AFTER_TAG;
        lexer->token = DP_TOKEN_TEXT;
        return DP_OK;
    }
    if (next == '/') {
        input->cursor++;
        lexer->tags->blank_offset = 0;
        return close_element(lexer);
    }
    if (!is_spaced)
        return dp_input_unexpected(input, "a space, '>' or \"/>\"");
    DP_TRY(dp_xml_take_name(input, name));
    DP_TRY(dp_xml_take_equals(input, &next));
    lexer->state = next == '"' ? DP_XML_IN_DOUBLE_QUOTES : DP_XML_IN_SINGLE_QUOTES;
    lexer->token = DP_TOKEN_KEY;
    return DP_OK;
}

dp_status dp_xml_next_attribute(dp_lexer *lexer)
{
    dp_mark before = dp_lexer_mark(lexer);
    dp_xml_name name = {0, 0};
    DP_TRY(dp_xml_take_attribute(lexer, &name));
    if (lexer->token != DP_TOKEN_KEY ||
        DP_LIKELY(dp_xml_note_attribute(lexer->tags, lexer->input.text, name.offset)))
        return DP_OK;
    DP_TRY(dp_xml_check_attributes(lexer));
    dp_lexer_rewind(lexer, &before);
    return dp_xml_take_attribute(lexer, &name);
}

static void explain_mismatch(dp_lexer *lexer)
{
    dp_input *input = &lexer->input;
    dp_error_say(input->error, DP_BAD_SYNTAX, "mismatched end tag </%.*s>",
                 DP_SPAN_ARGS(input->text));
    if (dp_xml_recall(lexer, lexer->tags->open[lexer->depth - 1]) == DP_OK)
        dp_error_add(input->error, ": expected </%.*s>", DP_SPAN_ARGS(input->text));
}

static dp_status take_end_tag(dp_lexer *lexer)
{
    dp_input *input = &lexer->input;
    dp_xml_name name;
    DP_TRY(dp_xml_take_name(input, &name));
    if (dp_input_skip_blanks(input) == DP_INPUT_END ||
        dp_xml_names_match(input, name, lexer->tags->open[lexer->depth - 1]))
        return close_element(lexer);
    DP_MESSAGE(explain_mismatch(lexer));
    return DP_BAD_SYNTAX;
}

/* Takes white space and comments. If they lead to text, it is left whole and the token is text. */
static dp_status skip_blank_text(dp_lexer *lexer, size_t start)
{
    dp_input *input = &lexer->input;
    uint32_t character;
    do {
        (void)dp_input_skip_blanks(input);
        dp_input_blame_cursor(input);
        DP_TRY(dp_xml_take_character(lexer, &character));
    } while (dp_is_blank((int)character));
    if (character != 0) {
        dp_input_seek(input, start);
        lexer->token = DP_TOKEN_TEXT;
    }
    lexer->state = DP_XML_IN_CONTENT;
    return DP_OK;
}

dp_status dp_xml_next(dp_lexer *lexer)
{
    dp_input *input = &lexer->input;
    if (lexer->state == DP_XML_IN_TAG) {
        DP_TRY(dp_xml_next_attribute(lexer));
        if (lexer->token != DP_TOKEN_TEXT)
            return DP_OK;
    }
    size_t start = dp_input_offset(input);
    bool is_first = lexer->state == DP_XML_AFTER_TAG;
    lexer->token = DP_TOKEN_END;
    if (dp_input_skip_blanks(input) != '<' || input->end - input->cursor < 2 ||
        input->cursor[1] == '!' || input->cursor[1] == '?') {
        DP_TRY(skip_blank_text(lexer, start));
        if (lexer->token == DP_TOKEN_TEXT)
            return DP_OK;
    }
    dp_input_blame_cursor(input);
    dp_input_seek(input, input->token_offset + 1);
    if (dp_input_peek(input) != '/')
        return take_child_name(lexer);
    input->cursor++;
    lexer->tags->blank_offset = is_first && input->token_offset != start ? start : 0;
    return take_end_tag(lexer);
}

const dp_syntax dp_xml_syntax = {dp_xml_start, dp_xml_value, dp_xml_next, dp_xml_finish,
                                 dp_lexer_skip_tokens};
