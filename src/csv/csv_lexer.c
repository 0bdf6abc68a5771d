#include "csv_lexer.h"

const dp_type dp_csv_name = {.kind = DP_KIND_OPAQUE};

static dp_status csv_open(dp_lexer *lexer, unsigned level, dp_token token)
{
    if (lexer->depth >= DP_CONFIG_MAX_DEPTH)
        return dp_lexer_too_deep(lexer);
    lexer->is_object[lexer->depth++] = (uint8_t)level;
    lexer->state = DP_JSON_JUST_OPENED;
    lexer->token = (uint8_t)token;
    return DP_OK;
}

static bool is_among_columns(const dp_lexer *lexer)
{
    return dp_csv_level(lexer) == DP_CSV_KEYS || dp_csv_level(lexer) == DP_CSV_INDEXES;
}

/* Ends a value. If that was a whole cell, the cursor goes back to where a position expects it. */
static void csv_end_value(dp_lexer *lexer)
{
    const dp_csv_table *table = lexer->own;
    lexer->state = DP_JSON_AFTER_VALUE;
    if (lexer->depth > 0 && is_among_columns(lexer))
        dp_input_seek(&lexer->input, table->open[lexer->depth - 1]->member->cell.start);
}

static dp_status csv_close(dp_lexer *lexer)
{
    lexer->depth--;
    lexer->token = DP_TOKEN_END;
    csv_end_value(lexer);
    return DP_OK;
}

static dp_status fail_changed_table(dp_lexer *lexer)
{
    return DP_FAIL(dp_input_error(&lexer->input), DP_IO_FAILED,
                   "the file changed while it was being read");
}

/* Scalars -------------------------------------------------------------------------------------- */

bool dp_csv_is_ambiguous(dp_span number)
{
    size_t at = number.length > 0 && (number.bytes[0] == '-' || number.bytes[0] == '+');
    size_t first = at;
    while (at < number.length && dp_is_digit(number.bytes[at]))
        at++;
    if (at == first || at - first > 3 || number.bytes[first] == '0' || number.length - at != 4)
        return false;
    const char *rest = number.bytes + at;
    return rest[0] == '.' && dp_is_digit(rest[1]) && dp_is_digit(rest[2]) && dp_is_digit(rest[3]);
}

/* Where semicolons part the cells, a comma is the decimal mark. */
static dp_status take_decimal_comma(dp_input *input)
{
    dp_span text = input->text;
    if (dp_csv_is_ambiguous(text))
        return DP_FAIL(dp_input_error(input), DP_BAD_VALUE,
                       "%.*s is ambiguous in a table with semicolons, where a point may mark "
                       "thousands: write it with a decimal comma, or with no mark",
                       DP_SPAN_ARGS(text));
    size_t marks = 0, comma = SIZE_MAX;
    for (size_t at = 0; at < text.length; at++) {
        marks += text.bytes[at] == ',' || text.bytes[at] == '.';
        comma = text.bytes[at] == ',' ? at : comma;
    }
    if (comma == SIZE_MAX)
        return DP_OK;
    if (marks > 1)
        return DP_FAIL(dp_input_error(input), DP_BAD_VALUE,
                       "\"%.*s\" is not a number: write it with no mark between thousands",
                       DP_SPAN_ARGS(text));
    if (input->spilled == 0)
        DP_TRY(dp_input_spill(input, text.bytes, text.length));
    ((char *)dp_unconst(input->text.bytes))[comma] = '.';
    return DP_OK;
}

/* A spreadsheet saves true and false in the language that it is set to. */
static void translate_bool(dp_input *input)
{
    static const char words[][11] = {"falsch", "wahr",       "faux",  "vrai", "falso",  "verdadero",
                                     "falso",  "verdadeiro", "falso", "vero", "onwaar", "waar"};
    for (size_t at = 0; at < sizeof words / sizeof words[0]; at++)
        if (dp_span_is_folded(input->text, words[at]))
            input->text = dp_span_of(at % 2 ? "true" : "false");
}

static bool is_decimal(const dp_type *type)
{
    return dp_type_is_among(type, DP_KINDS(INTEGER) | DP_KINDS(FIXED) | DP_KINDS(FLOAT));
}

static dp_status take_csv_scalar(dp_lexer *lexer, const dp_csv_cell *part, const dp_type *wanted)
{
    const dp_csv_table *table = lexer->own;
    const dp_type *type = wanted ? dp_csv_cell_type(wanted) : &dp_csv_name;
    dp_input *input = &lexer->input;
    DP_TRY(dp_csv_take_text(input, part));
    csv_end_value(lexer);
    if (type->kind != DP_KIND_STRING)
        input->text = dp_span_trim(input->text);
    bool may_be_null =
        wanted && type != &dp_csv_name && !dp_type_is_number_or_text(dp_shown_type(wanted));
    lexer->token = may_be_null && (dp_span_is(input->text, "null") ||
                                   (input->text.length == 0 && type->kind == DP_KIND_REFERENCE))
                       ? DP_TOKEN_NULL
                       : DP_TOKEN_STRING;
    input->text = dp_csv_unguarded(input->text);
    if (lexer->token == DP_TOKEN_NULL || !dp_type_is_number(type))
        return DP_OK;
    /* Strict reading takes no string for these, and a cell has no other way to give them. */
    if (type->kind == DP_KIND_BOOL) {
        lexer->token = DP_TOKEN_TRUE;
        if (!lexer->strict)
            translate_bool(input);
    } else if (type->kind != DP_KIND_ENUM) {
        lexer->token = DP_TOKEN_NUMBER;
    }
    return table->separator == ';' && is_decimal(type) ? take_decimal_comma(input) : DP_OK;
}

/* JSON in a cell ------------------------------------------------------------------------------- */

static dp_status take_json_token(dp_lexer *lexer, dp_status (*take)(dp_lexer *lexer))
{
    const dp_csv_cell *cell = ((const dp_csv_table *)lexer->own)->open_cell;
    dp_input *input = &lexer->input;
    lexer->doubles_quotes = cell->is_quoted;
    dp_status status = take(lexer);
    lexer->doubles_quotes = false;
    if (status != DP_FULL && dp_input_offset(input) + (status != DP_OK) > cell->end) {
        dp_input_blame(input, cell->start);
        return DP_FAIL(dp_input_error(input), DP_BAD_SYNTAX, "the JSON in this cell is cut off%s",
                       cell->is_quoted ? "" : "; a cell that holds the separator needs quotes");
    }
    if (status != DP_OK || !is_among_columns(lexer))
        return status;
    if (dp_csv_skip_blanks(input, cell->end) != DP_INPUT_END)
        return dp_input_unexpected(input, "the end of the cell, after its JSON");
    csv_end_value(lexer);
    return DP_OK;
}

/* Items in a cell ------------------------------------------------------------------------------ */

static void pass_to_bar(dp_input *input, size_t end)
{
    while (dp_input_offset(input) < end && dp_input_peek(input) != DP_INPUT_END &&
           dp_input_peek(input) != '|')
        dp_input_advance(input);
}

static dp_status next_in_cell(dp_lexer *lexer)
{
    dp_input *input = &lexer->input;
    size_t end = ((const dp_csv_table *)lexer->own)->open_cell->end;
    if (lexer->state != DP_JSON_JUST_OPENED &&
        (dp_input_offset(input) >= end || !dp_input_take(input, "|")))
        return csv_close(lexer);
    dp_input_blame_cursor(input);
    lexer->state = DP_JSON_BEFORE_VALUE;
    lexer->token = DP_TOKEN_ITEM;
    return DP_OK;
}

static dp_status take_cell_item(dp_lexer *lexer, const dp_type *type)
{
    dp_input *input = &lexer->input;
    dp_csv_cell part = *((const dp_csv_table *)lexer->own)->open_cell;
    part.start = dp_input_offset(input);
    dp_input_blame_cursor(input);
    pass_to_bar(input, part.end);
    part.end = dp_input_offset(input);
    return take_csv_scalar(lexer, &part, type);
}

static dp_status pass_strict_json(dp_lexer *lexer)
{
    unsigned depth = lexer->depth;
    bool strict = lexer->strict;
    dp_status status;
    lexer->strict = lexer->discards = true;
    do
        status = lexer->state == DP_JSON_BEFORE_VALUE ? dp_json_syntax.value(lexer)
                                                      : dp_json_syntax.next(lexer);
    while (status == DP_OK && lexer->depth > depth);
    lexer->strict = strict;
    lexer->discards = false;
    return status;
}

static bool is_json_cell(dp_lexer *lexer)
{
    dp_lexer_position before = dp_lexer_mark(lexer);
    dp_error *error = lexer->input.error;
    lexer->input.error = NULL;
    bool is_json = take_json_token(lexer, pass_strict_json) == DP_OK;
    lexer->input.error = error;
    dp_lexer_rewind(lexer, &before);
    return is_json;
}

/* Base64 and lists of tuples have spellings of their own, which the reader takes as text. */
static bool has_cell_items(dp_input *input, const dp_csv_cell *cell, const dp_type *type)
{
    if (!dp_type_is_sequence(type))
        return false;
    pass_to_bar(input, cell->end);
    return dp_input_offset(input) < cell->end ||
           !(dp_type_is_base64(type) || dp_type_is_tuple(type->item));
}

static dp_status take_whole_cell(dp_lexer *lexer, const dp_csv_cell *cell, const dp_type *wanted)
{
    dp_input *input = &lexer->input;
    const dp_type *type = wanted ? dp_csv_cell_type(wanted) : NULL;
    bool is_any = !type || dp_type_is_raw(type);
    if (!is_any && dp_type_is_scalar(type) && type->kind != DP_KIND_FLAGS)
        return take_csv_scalar(lexer, cell, wanted);
    int first = dp_csv_skip_blanks(input, cell->end);
    ((dp_csv_table *)lexer->own)->open_cell = cell;
    bool opens = first == '{' || first == '[';
    if (is_any && (type || !opens) ? is_json_cell(lexer) : opens)
        return take_json_token(lexer, dp_json_syntax.value);
    if (is_any || (type != wanted && is_json_cell(lexer) && first == 'n') ||
        !has_cell_items(input, cell, type))
        return take_csv_scalar(lexer, cell, wanted);
    dp_input_seek(input, cell->start);
    return csv_open(lexer, DP_CSV_ITEMS, DP_TOKEN_LIST);
}

/* Rows and their members ----------------------------------------------------------------------- */

/* NULL if a position has led into a row that is no longer the table's. */
static dp_csv_node *current_member(const dp_lexer *lexer)
{
    dp_csv_node *group = ((const dp_csv_table *)lexer->own)->open[lexer->depth - 1];
    size_t start = dp_input_offset(&lexer->input);
    dp_csv_node *member = group->member;
    if (DP_UNLIKELY(!member || member->cell.start != start))
        for (member = group->first; member && member->cell.start != start;)
            member = member->next;
    if (member)
        group->member = member;
    return member;
}

dp_csv_node *dp_csv_next_member(const dp_lexer *lexer)
{
    if (lexer->state == DP_JSON_JUST_OPENED)
        return ((const dp_csv_table *)lexer->own)->open[lexer->depth - 1]->first;
    const dp_csv_node *member = current_member(lexer);
    return member ? member->next : NULL;
}

static dp_status next_among_columns(dp_lexer *lexer)
{
    dp_csv_table *table = lexer->own;
    dp_csv_node *group = table->open[lexer->depth - 1];
    dp_csv_node *member = dp_csv_next_member(lexer);
    while (!member && !table->is_split) {
        size_t place = dp_input_offset(&lexer->input);
        DP_TRY(dp_csv_split_cell(&lexer->input, table));
        dp_input_seek(&lexer->input, place);
        member = dp_csv_next_member(lexer);
    }
    if (!member) {
        if (group->parent)
            group->parent->member = group;
        else if (table->stray_column != SIZE_MAX)
            return dp_csv_fail_stray(&lexer->input, table);
        else
            dp_input_seek(&lexer->input, table->row_end);
        return csv_close(lexer);
    }
    size_t item = lexer->state == DP_JSON_JUST_OPENED ? 1 : group->member->item + 1u;
    dp_csv_settle(lexer, member, DP_JSON_BEFORE_VALUE);
    dp_input_release_text(&lexer->input);
    lexer->input.text = member->key;
    lexer->token = dp_csv_level(lexer) == DP_CSV_KEYS ? DP_TOKEN_KEY : DP_TOKEN_ITEM;
    if (lexer->token == DP_TOKEN_KEY || member->item == item)
        return DP_OK;
    return DP_FAIL(dp_input_error(&lexer->input), DP_MISSING,
                   "expected item [%zu], and found [%.*s]: a list's cells go from [0], in order "
                   "and with none empty",
                   item - 1, DP_SPAN_ARGS(member->key));
}

static dp_status open_group(dp_lexer *lexer, dp_csv_node *group)
{
    bool is_list = group->parent && group->first->item != 0;
    group->member = group->first;
    DP_TRY(csv_open(lexer, is_list ? DP_CSV_INDEXES : DP_CSV_KEYS,
                    is_list ? DP_TOKEN_LIST : DP_TOKEN_OBJECT));
    ((dp_csv_table *)lexer->own)->open[lexer->depth - 1] = group;
    return DP_OK;
}

static dp_status next_row(dp_lexer *lexer)
{
    dp_input *input = &lexer->input;
    dp_csv_table *table = lexer->own;
    for (bool is_wanted = false; !is_wanted;) {
        if (dp_input_peek(input) == DP_INPUT_END)
            return csv_close(lexer);
        DP_TRY(dp_csv_take_row(input, table, &is_wanted));
    }
    dp_input_seek(input, table->row_start);
    dp_input_blame_cursor(input);
    lexer->state = DP_JSON_BEFORE_VALUE;
    lexer->token = DP_TOKEN_ITEM;
    return DP_OK;
}

/* The table of the input's source, or NULL. */
static dp_csv_table *find_table(const dp_lexer *lexer)
{
    dp_csv_table *table = lexer->own;
    while (table && table->source != lexer->input.source)
        table = table->other == lexer->own ? NULL : table->other;
    return table;
}

static dp_status open_row(dp_lexer *lexer)
{
    dp_input *input = &lexer->input;
    dp_csv_table *table = lexer->own = find_table(lexer);
    bool is_wanted = true;
    dp_input_blame_cursor(input);
    if (table->row_start != dp_input_offset(input) || table->has_gaps)
        DP_TRY(dp_csv_take_row(input, table, &is_wanted));
    return is_wanted ? open_group(lexer, &table->root) : fail_changed_table(lexer);
}

static dp_status open_table(dp_lexer *lexer, const dp_type *type)
{
    dp_csv_table *table = lexer->own;
    const dp_type *row_type = NULL;
    if (type && !lexer->name_key) {
        row_type = dp_type_is_sequence(type) ? type->item : NULL;
        if (row_type && row_type->kind == DP_KIND_POLYMORPHIC)
            row_type = row_type->item;
        if (!row_type || row_type->kind != DP_KIND_OBJECT)
            return DP_FAIL(dp_input_error(&lexer->input), DP_WRONG_TYPE,
                           "a table is a list of objects, and this is to be read into %s",
                           row_type ? "a list of other values" : dp_describe_type(type));
    }
    if (!table->columns)
        DP_TRY(dp_csv_read_header(lexer, table, row_type));
    dp_input_release_text(&lexer->input);
    dp_input_seek(&lexer->input, table->header_end);
    dp_input_blame(&lexer->input, table->header_start);
    return csv_open(lexer, DP_CSV_ROWS, DP_TOKEN_LIST);
}

/* The interface -------------------------------------------------------------------------------- */

static dp_status csv_value(dp_lexer *lexer)
{
    const dp_type *type = lexer->wanted;
    lexer->wanted = NULL;
    if (lexer->depth <= 1)
        return lexer->depth == 0 ? open_table(lexer, type) : open_row(lexer);
    if (dp_csv_level(lexer) < DP_CSV_ROWS)
        return take_json_token(lexer, dp_json_syntax.value);
    if (!is_among_columns(lexer))
        return take_cell_item(lexer, type);
    dp_csv_node *member = current_member(lexer);
    if (!member)
        return fail_changed_table(lexer);
    dp_input_blame_cursor(&lexer->input);
    if (member->first)
        DP_TRY(dp_csv_split_row(&lexer->input, lexer->own));
    return member->first ? open_group(lexer, member) : take_whole_cell(lexer, &member->cell, type);
}

static dp_status csv_next(dp_lexer *lexer)
{
    if (lexer->depth == 1)
        return next_row(lexer);
    if (dp_csv_level(lexer) < DP_CSV_ROWS)
        return take_json_token(lexer, dp_json_syntax.next);
    return is_among_columns(lexer) ? next_among_columns(lexer) : next_in_cell(lexer);
}

/* Any text will do for a cell, so one that is skipped is only checked for its encoding, and only
 * when that of the whole table is. */
static dp_status csv_skip(dp_lexer *lexer)
{
    lexer->wanted = NULL;
    if (lexer->depth > 1 && !is_among_columns(lexer))
        return dp_lexer_skip_tokens(lexer);
    const dp_csv_table *table = lexer->own;
    if (lexer->depth == 1) {
        DP_TRY(open_row(lexer));
        DP_TRY(dp_csv_split_row(&lexer->input, lexer->own));
        dp_input_seek(&lexer->input, ((const dp_csv_table *)lexer->own)->row_end);
        lexer->depth--;
    } else if (lexer->depth == 0) {
        DP_TRY(open_table(lexer, NULL));
        lexer->depth--;
        for (dp_csv_cell cell; dp_input_peek(&lexer->input) != DP_INPUT_END;) {
            DP_TRY(dp_csv_take_cell(&lexer->input, table->separator, &cell));
            size_t after = dp_input_offset(&lexer->input);
            DP_TRY(dp_csv_take_text(&lexer->input, &cell));
            dp_input_seek(&lexer->input, after);
        }
    }
    lexer->state = DP_JSON_AFTER_VALUE;
    return DP_OK;
}

/* The header is read with the first value, when its type is known. */
static dp_status csv_start(dp_lexer *lexer)
{
    dp_csv_table *table = find_table(lexer), *earlier = lexer->own;
    if (!table) {
        table = dp_input_stage(&lexer->input, sizeof *table, _Alignof(dp_csv_table));
        if (!table)
            return DP_FULL;
        *table = (dp_csv_table){.other = earlier ? earlier->other : table,
                                .source = lexer->input.source,
                                .row_start = SIZE_MAX};
        if (earlier)
            earlier->other = table;
    }
    lexer->own = table;
    return DP_OK;
}

static dp_status csv_finish(dp_lexer *lexer)
{
    (void)lexer;
    return DP_OK;
}

const dp_syntax dp_csv_syntax = {.start = csv_start,
                                 .value = csv_value,
                                 .next = csv_next,
                                 .finish = csv_finish,
                                 .skip = csv_skip};
