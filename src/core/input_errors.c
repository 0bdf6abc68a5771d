/* Saying what is wrong with the input, and where. */
#include "input.h"

#include "utf8.h"

dp_status dp_input_decode(dp_input *input, uint32_t *code_point)
{
    if (DP_LIKELY(dp_input_try_decode(input, code_point)))
        return DP_OK;
    dp_input_blame_cursor(input);
    return DP_REFUSE(input, DP_BAD_ENCODING, "the text is not valid %s; save the file as UTF-8",
                     dp_input_is_wide(input)       ? "UTF-16"
                     : input->encoding == DP_ASCII ? "ASCII, as it declares"
                                                   : "UTF-8");
}

static void explain_unexpected(dp_input *input, const char *expected)
{
    dp_error *error = input->error;
    uint32_t found;
    char bytes[4];
    if (dp_input_peek(input) == DP_INPUT_END) {
        dp_error_add(error, "the file is cut off: expected %s", expected);
    } else if (!dp_input_try_decode(input, &found)) {
        dp_error_add(error, "expected %s, and found bytes that are not valid %s", expected,
                     dp_input_is_wide(input) ? "UTF-16" : "UTF-8");
    } else if (found == 0) {
        dp_error_add(error, "expected %s, and found a NUL; is the file binary, or UTF-32?",
                     expected);
    } else if (found < ' ') {
        dp_error_add(error, "expected %s, and found %s", expected,
                     found == '\n' || found == '\r' ? "a line end"
                     : found == '\t'                ? "a tab"
                                                    : "a control character");
    } else {
        dp_error_add(error, "expected %s, and found '%.*s'%s", expected,
                     (int)dp_utf8_encode(found, bytes), bytes,
                     found == 0xa0     ? ", a no-break space"
                     : found == 0xfeff ? ", a byte order mark"
                                       : "");
    }
}

dp_status dp_input_unexpected_(dp_input *input, const char *expected)
{
    dp_input_blame_cursor(input);
    DP_MESSAGE(dp_error_set(input->error, DP_BAD_SYNTAX); explain_unexpected(input, expected));
    return DP_BAD_SYNTAX;
}

static void count_lines(dp_input *input, dp_error *error)
{
    error->line = 1;
    error->column = 1;
    if (input->token_offset == 0)
        return;
    dp_input_seek(input, input->first);
    uint32_t last = 0;
    while (dp_input_offset(input) < input->token_offset && dp_input_peek(input) != DP_INPUT_END) {
        bool follows_return = last == '\r';
        if (!dp_input_try_decode(input, &last))
            dp_input_seek(input, dp_input_offset(input) + 1);
        error->column++;
        if (last == '\r' || last == '\n') {
            error->line += last == '\r' || !follows_return;
            error->column = 1;
        }
    }
}

dp_status dp_input_locate(dp_input *input, dp_status status)
{
    dp_error *error = input->error;
    if (error && !dp_input_has_failed(input)) {
        error->status = status;
        count_lines(input, error);
    }
    if (dp_input_has_failed(input))
        status = DP_FAIL(error, DP_IO_FAILED, "the file could not be read");
    if (error)
        error->file = input->source->name;
    return status;
}
