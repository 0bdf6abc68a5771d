#include "csv_cells.h"

#include "../core/scan.h"

static bool ends_cell(int unit, char separator)
{
    return unit == separator || unit == '\n' || unit == '\r' || unit == DP_INPUT_END;
}

/* Goes to the closing quote of a quoted cell, or to the end of another. */
static void pass_cell_text(dp_input *input, char separator, dp_csv_cell *cell)
{
    char mark = (char)(cell->is_quoted ? '"' : separator);
    for (;; dp_input_advance(input)) {
        if (!cell->is_blank)
            dp_input_move_to(input, dp_scan_plain(input->cursor, input->end, mark, '"', '"'));
        int next = dp_input_peek(input);
        cell->end = dp_input_offset(input);
        if (cell->is_quoted ? next == DP_INPUT_END : ends_cell(next, separator))
            return;
        if (cell->is_quoted && next == '"') {
            dp_input_advance(input);
            if (dp_input_peek(input) != '"')
                return;
        }
        cell->is_blank &= dp_is_blank(next);
        cell->is_plain &= next >= ' ' && next < 0x80 && next != '"';
    }
}

dp_status dp_csv_take_cell(dp_input *input, char separator, dp_csv_cell *cell)
{
    bool is_quoted = dp_input_peek(input) == '"';
    if (is_quoted)
        dp_input_advance(input);
    *cell = (dp_csv_cell){.start = dp_input_offset(input),
                          .is_quoted = is_quoted,
                          .is_blank = true,
                          .is_plain = !dp_input_is_buffered(input)};
    pass_cell_text(input, separator, cell);
    if (is_quoted && dp_input_offset(input) == cell->end) {
        dp_input_blame(input, cell->start - 1);
        return DP_FAIL(dp_input_error(input), DP_BAD_SYNTAX,
                       "this cell starts with a quote, and has none at its end");
    }
    while (dp_input_peek(input) == ' ')
        dp_input_advance(input);
    int next = dp_input_peek(input);
    if (!ends_cell(next, separator))
        return dp_input_unexpected(input, "the end of the cell (write a quote inside it twice)");
    cell->ends_row = next != separator;
    if (next != DP_INPUT_END)
        dp_input_advance(input);
    if (next == '\r' && dp_input_peek(input) == '\n')
        dp_input_advance(input);
    return DP_OK;
}

dp_status dp_csv_take_text(dp_input *input, const dp_csv_cell *cell)
{
    dp_input_seek(input, cell->start);
    dp_input_release_text(input);
    if (cell->is_plain) {
        dp_input_borrow_run(input, input->cursor + (cell->end - cell->start));
        return DP_OK;
    }
    input->text = (dp_span){"", 0};
    while (dp_input_offset(input) < cell->end && dp_input_peek(input) != DP_INPUT_END) {
        size_t left = cell->end - dp_input_offset(input);
        const char *end =
            left < (size_t)(input->end - input->cursor) ? input->cursor + left : input->end;
        const char *stop = dp_scan_plain(input->cursor, end, '"', '"', '"');
        DP_TRY(dp_input_take_run(input, stop));
        if (stop == end)
            continue;
        if (*stop == '\0')
            return dp_input_unexpected(input, "text");
        uint32_t character;
        DP_TRY(dp_input_decode(input, &character));
        if (character == '"' && cell->is_quoted)
            (void)dp_input_take(input, "\"");
        DP_TRY(dp_input_spill_character(input, character));
    }
    return DP_OK;
}

int dp_csv_skip_blanks(dp_input *input, size_t end)
{
    for (; dp_input_offset(input) < end; dp_input_advance(input)) {
        int next = dp_input_peek(input);
        if (!dp_is_blank(next))
            return next;
    }
    return DP_INPUT_END;
}

bool dp_csv_looks_like_formula(dp_span text)
{
    size_t at = 0;
    while (at < text.length && text.bytes[at] == '\'')
        at++;
    if (at == text.length)
        return false;
    char first = text.bytes[at];
    return first == '=' || first == '+' || first == '-' || first == '@' || first == '\t' ||
           first == '\r';
}
