/* Telling the format from the content. Only these calls link both. */
#include "read_whole.h"

static dp_status choose(dp_reader *reader)
{
    dp_input *input = &reader->lexer.input;
    bool is_xml = dp_input_skip_blanks(input) == '<';
    dp_input_seek(input, input->first);
    if (!is_xml)
        return dp_reader_start(reader, &dp_json_grammar);
#if DP_CONFIG_XML
    return dp_reader_start(reader, &dp_xml_grammar);
#else
    return DP_REFUSE(input, DP_UNSUPPORTED, "this build reads no XML: set DP_CONFIG_XML");
#endif
}

const dp_grammar dp_any_grammar = {.choose = choose};

dp_status dp_read(dp_property value, const dp_source *source, dp_arena *arena,
                  const dp_read_options *options, dp_error *error)
{
    return dp_read_as(&dp_any_grammar, value, source, arena, options, error);
}

static dp_status check_syntax(dp_reader *reader, const dp_source *source)
{
    DP_TRY(dp_reader_open_any(reader, source));
    DP_TRY(dp_lexer_skip(&reader->lexer));
    return dp_lexer_finish(&reader->lexer);
}

dp_status dp_read_syntax(const dp_source *source, dp_arena *arena, const dp_read_options *options,
                         dp_error *error)
{
    dp_reader reader;
    dp_reader_set_up(&reader, arena, options, error);
    dp_arena *scratch = reader.lexer.input.scratch;
    if (!scratch)
        return DP_FAIL(error, DP_FULL, "reading needs an arena, or scratch");
    size_t staged = scratch->staged;
    dp_status status = check_syntax(&reader, source);
    if (status != DP_OK)
        status = dp_input_locate(&reader.lexer.input, status);
    scratch->staged = staged;
    return status;
}
