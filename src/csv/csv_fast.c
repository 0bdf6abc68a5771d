#include "csv_fast.h"

#include "../serial/fast.h"
#include "../serial/token_reader.h"
#include "csv_lexer.h"

#if DP_CONFIG_FAST

/* No cell starts this near the window's end, so that scans need not look for it. */
#define CSV_MARGIN (DP_SHORT_NUMBER_SPAN + 2 * DP_STRIDE + 8)

/* Whether the object can be filled with no frame: nothing is checked when it closes. */
static bool needs_no_frame(const dp_type *type)
{
    if (type->kind != DP_KIND_OBJECT || type->shaping)
        return false;
    for (; type && type->kind == DP_KIND_OBJECT; type = type->parent)
        for (const dp_field_ *field = type->as.object.fields; field->key; field++)
            if (field->flags & (DP_FIELD_REQUIRED_ | DP_FIELD_CROSS_CHECK_))
                return false;
    return true;
}

/* The field that only this node can give, or NULL. */
static const dp_field_ *sole_field(const dp_type *type, const dp_csv_node *node, bool is_exact)
{
    size_t ordinal;
    const dp_field_ *field = dp_find_field(type, node->key, is_exact, &ordinal);
    bool is_sole = field && field->type && !(field->flags & DP_FIELD_REQUIRED_) &&
                   !(field->notes && field->notes->aliases) &&
                   !(node->has_column && node->children);
    return is_sole ? field : NULL;
}

/* Finds where in a row of this type the column's value lies, if it can go straight there. */
DP_NOINLINE static void aim_column(dp_csv_node *column, const dp_type *type, bool strict)
{
    column->row_type = type;
    column->target = NULL;
    column->target_offset = 0;
    for (const dp_csv_node *done = NULL; done != column;) {
        const dp_csv_node *node = column;
        while (node->parent != done && node->parent->parent)
            node = node->parent;
        const dp_field_ *field =
            done && !needs_no_frame(type) ? NULL : sole_field(type, node, strict || done);
        if (!field)
            return;
        column->target_offset += field->offset;
        type = field->type;
        done = node;
    }
    column->target = dp_fast_knows(type) && dp_type_is_number_or_text(type) ? type : NULL;
}

/* The number at `at` has been taken up to `stop`, in a table with semicolons. */
DP_NOINLINE static const char *take_european_number(const dp_reader *reader, const dp_type *type,
                                                    void *data, const char *at, const char *stop)
{
    size_t whole = (size_t)(stop - at);
    if (*stop != ',')
        return dp_csv_is_ambiguous((dp_span){at, whole}) ? NULL : stop;
    char copy[DP_SHORT_NUMBER_SPAN + 8];
    if (whole >= 8)
        return NULL;
    dp_memcpy(copy, at, sizeof copy);
    copy[whole] = '.';
    stop = dp_fast_number_with_room(reader, type, data, copy, copy + sizeof copy);
    return stop ? at + (stop - copy) : NULL;
}

DP_INLINE bool ends_fast_cell(char byte, char separator)
{
    return DP_LIKELY(byte == separator) || byte == '\n' || byte == '\r';
}

/* The byte after a cell that was stored, or NULL. */
DP_INLINE const char *store_fast_cell(dp_reader *reader, const dp_type *type, void *data,
                                      const char *at, const char *limit, char separator)
{
    if (type->kind == DP_KIND_STRING || type->kind == DP_KIND_ENUM) {
        bool is_quoted = *at == '"';
        at += is_quoted;
        const char *end = dp_pass_plain(at, limit, (char)(is_quoted ? '"' : separator), '"', '"');
        bool is_whole = end < limit && end != at && *at != '\'' && *at != ' ' && end[-1] != ' ' &&
                        (!is_quoted || *end == '"') && ends_fast_cell(end[is_quoted], separator);
        return is_whole && dp_fast_text(reader, type, data, at, (size_t)(end - at))
                   ? end + is_quoted
                   : NULL;
    }
    const char *end = *at > '9' ? dp_fast_bool(type, data, at)
                                : dp_fast_number_with_room(reader, type, data, at, limit + 1);
    if (end && separator == ';')
        end = take_european_number(reader, type, data, at, end);
    return end && end < limit && ends_fast_cell(*end, separator) ? end : NULL;
}

/* Takes cells up to the row's end, or one that is unusual. */
DP_INLINE void store_fast_cells(dp_reader *reader, dp_csv_table *table, const dp_type *type,
                                char *data)
{
    const dp_input *input = &reader->lexer.input;
    const char *at = input->window + table->row_end, *limit = input->end - CSV_MARGIN;
    const char separator = table->separator;
    dp_csv_node *const *column = table->columns + table->cells_taken;
    dp_csv_node *const *last = table->columns + table->column_count;
    for (; DP_LIKELY(column < last && at < limit); column++, at++) {
        if (DP_LIKELY(!ends_fast_cell(*at, separator))) {
            dp_csv_node *node = *column;
            if (DP_UNLIKELY(!node || node->row_type != type)) {
                if (!node || node == &table->root)
                    break;
                aim_column(node, type, reader->lexer.strict);
            }
            const char *end =
                node->target ? store_fast_cell(reader, node->target, data + node->target_offset, at,
                                               limit, separator)
                             : NULL;
            if (DP_UNLIKELY(!end))
                break;
            at = end;
        }
        if (DP_UNLIKELY(*at != separator)) {
            at += 1 + (at[0] == '\r' && at[1] == '\n');
            table->is_split = true;
            break;
        }
    }
    table->cells_taken = (size_t)(column - table->columns);
    table->row_end = (size_t)(at - input->window);
}

static bool has_fast_room(const dp_input *input)
{
    return !dp_input_is_buffered(input) && input->end - input->window > (ptrdiff_t)CSV_MARGIN;
}

DP_NOINLINE static dp_status split_into(dp_reader *reader, const dp_type *type, char *data)
{
    dp_csv_table *table = reader->lexer.own;
    dp_input_release_text(&reader->lexer.input);
    table->has_gaps = true;
    for (;;) {
        if (table->cells_taken < table->column_count)
            store_fast_cells(reader, table, type, data);
        if (DP_LIKELY(table->is_split))
            return DP_OK;
        DP_TRY(dp_csv_split_cell(&reader->lexer.input, table));
        if (table->is_split)
            return DP_OK;
    }
}

/* A pack's loader has looked at the first key after the reserved ones, and has come back. */
static void unsplit_unread_cell(const dp_lexer *lexer, dp_csv_table *table)
{
    dp_csv_node *node = dp_csv_next_member(lexer), *root = &table->root;
    if (!node || node->next || node->first || lexer->state == DP_JSON_JUST_OPENED ||
        table->cells_taken > table->column_count || table->columns[table->cells_taken - 1] != node)
        return;
    root->last = root->member;
    root->last->next = NULL;
    node->row = 0;
    table->cells_taken--;
    table->row_end = node->cell.start - node->cell.is_quoted;
}

dp_status dp_csv_fast_row(dp_reader *reader)
{
    dp_input *input = &reader->lexer.input;
    size_t place = dp_input_offset(input);
    if (!has_fast_room(input))
        return DP_OK;
    unsplit_unread_cell(&reader->lexer, reader->lexer.own);
    DP_TRY(split_into(reader, reader->top->type, reader->top->data));
    dp_input_seek(input, place);
    return DP_OK;
}

/* Opens the row for the cells that were not stored. */
static dp_status open_rest_of_row(dp_reader *reader, dp_slot *slot)
{
    dp_lexer *lexer = &reader->lexer;
    dp_csv_table *table = lexer->own;
    table->has_gaps = false;
    dp_input_seek(&lexer->input, table->row_start);
    lexer->state = DP_JSON_BEFORE_VALUE;
    DP_TRY(dp_tokens_read_slot(reader, slot));
    table->has_gaps = true;
    return DP_OK;
}

dp_status dp_csv_fast_rows(dp_reader *reader)
{
    dp_lexer *lexer = &reader->lexer;
    dp_input *input = &lexer->input;
    dp_csv_table *table = lexer->own;
    dp_frame *frame = reader->top;
    const dp_type *type = frame->type->item;
    if (!has_fast_room(input) || type->kind != DP_KIND_OBJECT || type->shaping ||
        frame->type->shaping || !table->columns[0] || table->columns[0] == &table->root)
        return dp_tokens_step(reader);
    if (table->list_type != type)
        table->rows_need_frames = !needs_no_frame(table->list_type = type);
    /* A row that starts so is not empty. */
    for (dp_slot slot; input->cursor < input->end - CSV_MARGIN && (uint8_t)*input->cursor > '"' &&
                       *input->cursor != table->separator;) {
        dp_input_release_text(input);
        if (!dp_fast_add_object(reader, frame, &slot))
            break;
        dp_csv_start_row(table, dp_input_offset(input));
        DP_TRY(split_into(reader, type, slot.data));
        if (DP_UNLIKELY(table->root.first || table->stray_column != SIZE_MAX ||
                        table->rows_need_frames))
            return open_rest_of_row(reader, &slot);
        dp_input_move_to(input, input->window + table->row_end);
        lexer->state = DP_JSON_AFTER_VALUE;
    }
    return dp_tokens_step(reader);
}

#endif
