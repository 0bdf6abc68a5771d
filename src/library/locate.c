/* A pool's hook sees values and no text, so its failure comes with a path alone. This finds that
 * path in the definition's text. */
#include "load.h"

#if DP_CONFIG_MESSAGES

static bool open_value(dp_lexer *lexer)
{
    return dp_lexer_value(lexer) == DP_OK && lexer->token <= DP_TOKEN_ELEMENT;
}

static bool has_next(dp_lexer *lexer)
{
    return dp_lexer_next(lexer) == DP_OK && lexer->token != DP_TOKEN_END;
}

/* Goes on to the member that names that field, or any of the type's for NULL. */
static bool find_member(dp_lexer *lexer, const dp_type *type, const dp_field_ *wanted)
{
    while (has_next(lexer)) {
        size_t ordinal;
        const dp_field_ *field = lexer->token == DP_TOKEN_TEXT
                                     ? NULL
                                     : dp_find_field(type, lexer->input.text, false, &ordinal);
        if (field && (!wanted || field == wanted))
            return true;
        if (dp_lexer_skip(lexer) != DP_OK)
            break;
    }
    return false;
}

/* Opens an object in a list. Each member that names the list is one item or holds several. */
static bool open_item(dp_lexer *lexer, const dp_type *type, const dp_field_ *list, size_t index)
{
    while (find_member(lexer, type, list) && open_value(lexer)) {
        dp_mark inside = dp_lexer_mark(lexer);
        bool is_item =
            lexer->token == DP_TOKEN_OBJECT ||
            (lexer->token == DP_TOKEN_ELEMENT && find_member(lexer, list->type->item, NULL));
        dp_lexer_rewind(lexer, &inside);
        if (is_item && index-- == 0)
            return true;
        while (has_next(lexer)) {
            if (!is_item && lexer->token != DP_TOKEN_KEY && index-- == 0)
                return open_value(lexer);
            if (dp_lexer_skip(lexer) != DP_OK)
                return false;
        }
    }
    return false;
}

static const dp_field_ *take_field(const dp_type *type, const char **path)
{
    dp_span key = {*path, 0};
    while (**path && **path != '.' && **path != '[')
        key.length = (size_t)(++*path - key.bytes);
    size_t ordinal;
    const dp_field_ *field = dp_find_field(type, key, true, &ordinal);
    return field && field->type ? field : NULL;
}

static bool take_index(const char **path, size_t *index)
{
    if (**path != '[')
        return false;
    for (*index = 0; *++*path >= '0' && **path <= '9';)
        *index = *index * 10 + (size_t)(**path - '0');
    return **path == ']' && ++*path;
}

/* Follows objects and lists of them from the open object. The result is the offset of the value,
 * or else of the last item on the way, or else 0. */
static size_t follow(dp_lexer *lexer, const dp_type *type, const char *path)
{
    size_t item_offset = 0;
    for (const dp_field_ *field; (field = take_field(type, &path)) != NULL; path++) {
        const dp_type *inner = field->type;
        size_t index;
        if (inner->kind != DP_KIND_DICT && inner->item && inner->item->kind == DP_KIND_OBJECT &&
            take_index(&path, &index)) {
            if (!open_item(lexer, type, field, index))
                break;
            item_offset = lexer->input.token_offset;
            inner = inner->item;
        } else if (!find_member(lexer, type, field) || dp_lexer_value(lexer) != DP_OK) {
            break;
        } else if (*path != '.' || inner->kind != DP_KIND_OBJECT ||
                   lexer->token > DP_TOKEN_ELEMENT) {
            return lexer->input.token_offset;
        }
        if (*path != '.')
            break;
        type = inner;
    }
    return item_offset;
}

void dp_locate_path(dp_load *load, const dp_draft *draft, const dp_source **file, size_t *offset)
{
    dp_lexer *lexer = &load->reader.lexer;
    if (!load->error || load->error->path[0] == '\0')
        return;
    lexer->input.error = NULL;
    for (const dp_part *part = &draft->text; part; part = part->next) {
        if (dp_reopen_part(load, part) != DP_OK)
            break;
        size_t found = follow(lexer, draft->outline->type, load->error->path);
        if (found > 0) {
            *file = part->file;
            *offset = found;
        }
    }
    lexer->input.error = load->error;
}

#endif
