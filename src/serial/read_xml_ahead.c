/* Looking inside an element to settle what it is. */
#include "read_xml.h"

dp_status dp_xml_peek_key(dp_reader *reader, bool *has_key)
{
    dp_lexer *lexer = &reader->lexer;
    *has_key = false;
    if (dp_input_peek(&lexer->input) == '>')
        return DP_OK;
    dp_mark named = dp_lexer_mark(lexer);
    DP_TRY(dp_xml_value(lexer));
    while (!*has_key) {
        DP_TRY(dp_xml_next_attribute(lexer));
        if (lexer->token != DP_TOKEN_KEY)
            break;
        *has_key = dp_span_is(lexer->input.text, "_key");
        DP_TRY(*has_key ? dp_xml_value(lexer) : dp_xml_skip_text(lexer));
    }
    dp_lexer_rewind(lexer, &named);
    return *has_key ? DP_OK : dp_xml_recall(lexer, dp_xml_child_name(lexer));
}

bool dp_xml_names_type(const dp_reader *reader, const dp_type *type)
{
    if (type->kind != DP_KIND_POLYMORPHIC)
        return false;
    const dp_family *family = type->as.variant.family;
    for (const dp_member_ *member = family->members; member < family->end; member++)
        if (dp_reader_text_is(reader, dp_type_name(member->type)) &&
            dp_type_is_a(member->type, type->item))
            return true;
    return false;
}

static bool has_text_field(const dp_type *type)
{
    for (dp_fields fields = dp_fields_of(type); dp_fields_next(&fields);)
        if (fields.field->flags & DP_FIELD_XML_TEXT_)
            return true;
    return false;
}

/* Whether the member just found is part of an `item`, which is an object or polymorphic. */
static bool belongs_to(dp_reader *reader, const dp_type *item, bool is_type_name)
{
    const dp_lexer *lexer = &reader->lexer;
    const dp_type *object = item->kind == DP_KIND_OBJECT ? item : item->item;
    if (lexer->token == DP_TOKEN_TEXT)
        return object->kind == DP_KIND_OBJECT && has_text_field(object);
    if (lexer->token == DP_TOKEN_KEY ? dp_xml_is_idle(lexer, DP_FRAME_KEYED)
                                     : dp_xml_names_type(reader, item))
        return false;
    if (object != item && (is_type_name || dp_reader_text_is(reader, dp_variant_tag(item))))
        return true;
    size_t ordinal;
    return object->kind == DP_KIND_OBJECT &&
           dp_find_field(object, lexer->input.text, lexer->strict, &ordinal);
}

dp_status dp_xml_peek_item(dp_reader *reader, const dp_type *item, bool *is_item)
{
    dp_lexer *lexer = &reader->lexer;
    *is_item = false;
    if (item->kind != DP_KIND_OBJECT && item->kind != DP_KIND_POLYMORPHIC)
        return DP_OK;
    dp_mark named = dp_lexer_mark(lexer);
    DP_TRY(dp_xml_recall(lexer, dp_xml_child_name(lexer)));
    bool is_type_name = dp_xml_names_type(reader, item);
    DP_TRY(dp_xml_value(lexer));
    for (;;) {
        DP_TRY(dp_xml_next(lexer));
        if (lexer->token == DP_TOKEN_END)
            break;
        bool is_child = lexer->token == DP_TOKEN_CHILD;
        *is_item = belongs_to(reader, item, is_type_name && !is_child);
        /* An item with an unknown <item> in it would be refused, so the rest need not be seen. */
        if (*is_item ||
            (is_child && !reader->skip_unknown && dp_span_is(lexer->input.text, "item")))
            break;
        DP_TRY(dp_lexer_skip(lexer));
#if DP_XML_SHORT_CUTS
        if (is_child)
            dp_xml_pass_namesakes(lexer);
#endif
    }
    dp_lexer_rewind(lexer, &named);
    return DP_OK;
}

/* Looks for the tag among the attributes, and unless `is_named` among the children too. Its exact
 * spelling wins over an earlier one in another letter case. */
static dp_status find_tag(dp_reader *reader, const dp_type *type, bool is_named,
                          dp_xml_choice *choice)
{
    dp_lexer *lexer = &reader->lexer;
    const char *tag = dp_variant_tag(type);
    dp_mark found = {0};
    for (bool is_first = true;;) {
        dp_mark before = dp_lexer_mark(lexer);
        DP_TRY(is_named ? dp_xml_next_attribute(lexer) : dp_xml_next(lexer));
        if (lexer->token == DP_TOKEN_END || (is_named && lexer->token == DP_TOKEN_TEXT))
            break;
        bool is_child = lexer->token == DP_TOKEN_CHILD;
        if (is_child || lexer->token == DP_TOKEN_TEXT || !dp_xml_is_idle(lexer, DP_FRAME_KEYED)) {
            choice->is_wrapper = is_first && is_child && dp_xml_names_type(reader, type);
            is_first = false;
        }
        bool has_key;
        if (is_child)
            DP_TRY(dp_xml_peek_key(reader, &has_key));
        if ((is_child || lexer->token == DP_TOKEN_KEY) && dp_reader_text_is(reader, tag)) {
            bool is_exact = dp_span_is(lexer->input.text, tag);
            found = is_exact || !found.offset ? before : found;
            if (is_exact)
                break;
        }
        DP_TRY(dp_lexer_skip(lexer));
    }
    if (!found.offset)
        return DP_OK;
    choice->is_wrapper = false;
    dp_lexer_rewind(lexer, &found);
    DP_TRY(dp_xml_next(lexer));
    DP_TRY(dp_xml_read_text(reader, DP_TYPE(dp_text), DP_FRAME_KEYED));
    return dp_variant_choose(type, dp_xml_trim(lexer->input.text), lexer->strict, &choice->type,
                             lexer->input.error);
}

dp_status dp_xml_peek_type(dp_reader *reader, const dp_type *type, bool is_named,
                           dp_xml_choice *choice)
{
    dp_lexer *lexer = &reader->lexer;
    dp_mark named = dp_lexer_mark(lexer);
    dp_xml_name name = dp_xml_child_name(lexer);
    DP_TRY(dp_xml_recall(lexer, name));
    bool is_type_name = dp_xml_names_type(reader, type);
    bool must_be_type = is_named && !dp_span_starts_with(lexer->input.text, "item");
    is_named = is_named && is_type_name;
    *choice = (dp_xml_choice){NULL, !is_named};
    DP_TRY(dp_xml_value(lexer));
    DP_TRY(find_tag(reader, type, is_named, choice));
    dp_lexer_rewind(lexer, &named);
    if (choice->type || (!must_be_type && (choice->is_wrapper || !is_type_name)))
        return DP_OK;
    if (choice->is_wrapper && !is_type_name && dp_input_peek(&lexer->input) == '>')
        return DP_OK;
    DP_TRY(dp_xml_recall(lexer, name));
    return dp_variant_choose(type, lexer->input.text, lexer->strict, &choice->type,
                             lexer->input.error);
}
