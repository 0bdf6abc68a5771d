/* Finding an attribute that a tag has twice. A few hashes clear the usual tag; one with many
 * attributes, or two equal hashes, is read once more into an index in scratch. */
#include "parts.h"

typedef struct attribute {
    dp_index_node node;
    dp_xml_name name;
} attribute;

static dp_status add_attribute(dp_input *input, dp_index_node **root, dp_xml_name name)
{
    dp_index_search search = dp_index_search_for(root, input->text);
    for (const dp_index_node *node; (node = dp_index_next(&search)) != NULL;)
        if (dp_xml_names_match(input, ((const attribute *)(const void *)node)->name, name))
            return DP_REFUSE(input, DP_DUPLICATE_KEY,
                             "duplicate attribute \"%.*s\": it is given twice",
                             DP_SPAN_ARGS(input->text));
    attribute *added = dp_input_stage(input, sizeof *added, _Alignof(attribute));
    if (!added)
        return DP_FULL;
    added->name = name;
    dp_index_add(&search, &added->node);
    return DP_OK;
}

dp_status dp_xml_check_attributes(dp_lexer *lexer)
{
    dp_input *input = &lexer->input;
    size_t staged_before = input->scratch->staged;
    dp_xml_name name = lexer->tags->open[lexer->depth - 1];
    dp_input_seek(input, name.offset + name.length);
    for (dp_index_node *root = NULL;;) {
        DP_TRY(dp_xml_take_attribute(lexer, &name));
        if (lexer->token != DP_TOKEN_KEY)
            break;
        DP_TRY(add_attribute(input, &root, name));
        for (uint32_t character = 1; character != 0;)
            DP_TRY(dp_xml_take_character(lexer, &character));
    }
    lexer->tags->checked_up_to = dp_input_offset(input);
    input->scratch->staged = staged_before;
    return DP_OK;
}
