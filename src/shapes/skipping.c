/* Polymorphic values whose tag is unknown, in files that a newer tool wrote. */
#include "../serial/frames.h"
#include "../type/type.h"

/* The item is the last thing that was staged. */
static void drop_last_item(dp_reader *reader, dp_frame *list)
{
    dp_arena *scratch = reader->lexer.input.scratch;
    list->count--;
    list->current = NULL;
    if (!dp_type_is_in_arena(list->type))
        return;
    list->as.items.run.count--;
    dp_arena_rewind_staged(scratch, dp_arena_staged(scratch) - list->type->item->size);
}

static dp_status skip_unknown_type(dp_reader *reader, const void *data)
{
    dp_lexer *lexer = &reader->lexer;
    dp_error_set(lexer->input.error, DP_OK);
    for (;;) {
        DP_TRY(dp_lexer_next(lexer));
        if (lexer->token == DP_TOKEN_END)
            break;
        DP_TRY(dp_lexer_skip(lexer));
    }
    if (reader->top && reader->top->type->kind == DP_KIND_LIST && reader->top->current == data)
        drop_last_item(reader, reader->top);
    return DP_OK;
}

const dp_adapter dp_skipping_adapter_ = {.skip = skip_unknown_type};
