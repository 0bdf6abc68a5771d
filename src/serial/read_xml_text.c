/* Values that XML holds as text: scalars, and lists of numbers. */
#include "../core/scan.h"
#include "read_xml.h"

dp_span dp_xml_trim(dp_span text)
{
    while (text.length > 0 && dp_is_blank(text.bytes[text.length - 1]))
        text.length--;
    for (; text.length > 0 && dp_is_blank(*text.bytes); text.length--)
        text.bytes++;
    return text;
}

bool dp_xml_is_idle(const dp_lexer *lexer, unsigned traits)
{
    return (traits & DP_FRAME_KEYED && dp_span_is(lexer->input.text, "_key")) ||
           dp_xml_is_plumbing(lexer->input.text);
}

dp_status dp_xml_skip_attribute(dp_reader *reader, unsigned traits)
{
    dp_input *input = &reader->lexer.input;
    if (reader->skip_unknown || dp_xml_is_idle(&reader->lexer, traits))
        return dp_xml_skip_text(&reader->lexer);
    return DP_REFUSE(input, DP_UNKNOWN_KEY, "unknown key \"%.*s\": this element has no attributes",
                     DP_SPAN_ARGS(input->text));
}

/* Opens the element, and stops at its text, or at its end if it is `<empty/>`. */
static dp_status open_leaf(dp_reader *reader, unsigned traits, size_t *start)
{
    dp_lexer *lexer = &reader->lexer;
    DP_TRY(dp_xml_value(lexer));
    *start = lexer->input.token_offset;
    for (;;) {
        DP_TRY(dp_xml_next_attribute(lexer));
        if (lexer->token != DP_TOKEN_KEY)
            return DP_OK;
        DP_TRY(dp_xml_skip_attribute(reader, traits));
    }
}

/* Takes the text and the tag after it, whose name is spilled behind the text and then dropped. */
static dp_status take_leaf_text(dp_lexer *lexer)
{
    dp_input *input = &lexer->input;
    DP_TRY(dp_xml_value(lexer));
    dp_span text = input->text;
    size_t spilled = input->spilled;
    input->scratch->kept += spilled;
    input->spilled = 0;
    dp_status status = dp_xml_next(lexer);
    input->scratch->kept -= spilled;
    if (lexer->token == DP_TOKEN_END) {
        input->text = text;
        input->spilled = spilled;
    }
    return status;
}

dp_status dp_xml_read_text(dp_reader *reader, const dp_type *type, unsigned traits)
{
    dp_lexer *lexer = &reader->lexer;
    if (lexer->state > DP_XML_IN_TAG)
        return dp_xml_value(lexer);
    size_t start;
    DP_TRY(open_leaf(reader, traits, &start));
    lexer->input.text = dp_span_of("");
    if (lexer->token != DP_TOKEN_END)
        DP_TRY(take_leaf_text(lexer));
    if (lexer->token != DP_TOKEN_END)
        return dp_read_mismatch(reader, type);
    lexer->token = DP_TOKEN_STRING;
    lexer->input.token_offset = start;
    return DP_OK;
}

/* Flags may be text, children of text, or both. */
DP_NOINLINE static dp_status read_flag_element(dp_reader *reader, const dp_slot *slot)
{
    dp_lexer *lexer = &reader->lexer;
    uint64_t bits = 0;
    DP_TRY(dp_xml_value(lexer));
    for (;;) {
        DP_TRY(dp_xml_next(lexer));
        if (lexer->token == DP_TOKEN_END)
            return dp_read_gathered_flags(reader, slot->type, slot->data, &bits);
        if (lexer->token == DP_TOKEN_KEY) {
            DP_TRY(dp_xml_skip_attribute(reader, slot->traits));
            continue;
        }
        bool is_child = lexer->token == DP_TOKEN_CHILD;
        DP_TRY(dp_xml_read_text(reader, slot->type, 0));
        dp_span names = dp_xml_trim(lexer->input.text);
        if (is_child && names.length == 0)
            return DP_REFUSE(&lexer->input, DP_BAD_VALUE, "expected a flag's name in this element");
        DP_TRY(dp_add_flags(dp_shown_type(slot->type), &bits, names, lexer->strict,
                            lexer->input.error));
    }
}

static dp_status store(dp_reader *reader, const dp_slot *slot)
{
    dp_input *input = &reader->lexer.input;
    const dp_type *type = slot->type;
    if (dp_shown_type(type)->kind != DP_KIND_STRING)
        input->text = dp_xml_trim(input->text);
    if (type->kind != DP_KIND_REFERENCE) {
        input->spilled = 0;
        return dp_store_scalar(type, slot->data, input->text, reader->lexer.strict, reader->arena,
                               input->error);
    }
    if (input->text.length > 0)
        return dp_read_reference(reader, type, slot->data);
    dp_put_pointer(slot->data, NULL);
    return DP_OK;
}

dp_status dp_xml_read_scalar(dp_reader *reader, const dp_slot *slot)
{
    if (slot->type->kind == DP_KIND_OPAQUE)
        return dp_read_mismatch(reader, slot->type);
    if (dp_shown_type(slot->type)->kind == DP_KIND_FLAGS && reader->lexer.state < DP_XML_IN_TAG)
        return read_flag_element(reader, slot);
    DP_TRY(dp_xml_read_text(reader, slot->type, slot->traits));
    return store(reader, slot);
}

bool dp_xml_splits(const dp_type *item)
{
    item = dp_shown_type(item);
    return dp_type_is_number(item) && item->kind != DP_KIND_FLAGS;
}

static bool has_spaced_name(const dp_type *item)
{
    const dp_enum_value_ *value = item->kind == DP_KIND_ENUM ? item->as.scalar.values : NULL;
    for (; value && value->name; value++)
        for (const char *at = value->name; *at != '\0'; at++)
            if (*at == ' ')
                return true;
    return false;
}

static dp_status refuse_gap(dp_input *input, bool is_mixed)
{
    return DP_REFUSE(input, DP_BAD_VALUE, "%s",
                     is_mixed ? "the list mixes commas and spaces: part its items with one or the "
                                "other, and write a decimal with a point"
                              : "a comma in the list has no item before it");
}

/* Takes a word that starts with *character, and leaves there the one that follows it. */
static dp_status read_word(dp_reader *reader, uint32_t *character, bool holds_spaces)
{
    dp_lexer *lexer = &reader->lexer;
    lexer->input.spilled = 0;
    do {
        DP_TRY(dp_input_spill_character(&lexer->input, *character));
        DP_TRY(dp_xml_take_character(lexer, character));
    } while (*character != ',' && *character > (holds_spaces ? ' ' - 1u : ' '));
    dp_slot slot;
    DP_TRY(dp_list_add(reader, &slot));
    DP_TRY(store(reader, &slot));
    reader->top->current = NULL;
    return DP_OK;
}

dp_status dp_xml_read_words(dp_reader *reader)
{
    dp_lexer *lexer = &reader->lexer;
    dp_input *input = &lexer->input;
    bool holds_spaces = has_spaced_name(dp_shown_type(reader->top->type->item));
    for (dp_xml_gaps gaps = {false, 0, 0};;) {
#if DP_XML_SHORT_CUTS
        dp_xml_quick_words(reader, &gaps);
#endif
        uint32_t character;
        dp_input_blame_cursor(input);
        DP_TRY(dp_xml_take_character(lexer, &character));
        if (character > ' ' && character != ',') {
            if (dp_xml_gaps_mix(gaps))
                return refuse_gap(input, true);
            DP_TRY(read_word(reader, &character, holds_spaces));
            dp_xml_gaps_note_word(&gaps);
        }
        if (character == 0)
            return DP_OK;
        if (!dp_xml_gaps_note(&gaps, character == ','))
            return refuse_gap(input, false);
    }
}
