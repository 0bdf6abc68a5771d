/* Merging into a dictionary copies it, so many patches to one would take quadratic time and room.
 * Instead each of a definition's arena dictionaries is emptied into a ledger before each patch, the
 * reader recalls only the entries that the patch names, and the dictionary is put together once. */
#include "load.h"

/* In a tree like that of records, and in a list by age. */
typedef struct line {
    struct line *branches[2];
    struct line *next;
    const char *entry; /* its latest version, in the arena */
} line;

typedef struct dp_ledger {
    struct dp_ledger *next;
    const dp_type *type;
    void *data;
    line *root;
    line *first;
    line **end;
    size_t count;
} ledger;

static line **find_line(ledger *book, dp_span key)
{
    line **place = &book->root;
    for (uint32_t path = dp_hash_full_name(&(dp_full_name){{"", 0}, key});
         *place && !dp_spans_equal(dp_entry_key(book->type, (*place)->entry), key); path >>= 1)
        place = &(*place)->branches[path & 1];
    return place;
}

static const void *recall(dp_reader *reader, const dp_type *type, const void *data)
{
    const dp_load *load = reader->context;
    ledger *book = load->ledgers;
    while (book && (book->type != type || book->data != data))
        book = book->next;
    const line *found = book ? *find_line(book, reader->lexer.input.text) : NULL;
    return found ? found->entry : NULL;
}

dp_status dp_ledgers_open(dp_load *load, const dp_draft *draft)
{
    dp_walk walk;
    for (dp_walk_start(&walk, draft->outline->type, draft->body); dp_next_embedded(&walk);) {
        if (walk.at.type->kind != DP_KIND_DICT || !dp_type_is_in_arena(walk.at.type))
            continue;
        ledger *book = dp_load_stage(load, sizeof *book, _Alignof(ledger));
        if (!book)
            return DP_FULL;
        *book = (ledger){load->ledgers, walk.at.type, walk.at.data, NULL, NULL, &book->first, 0};
        load->ledgers = book;
    }
    load->reader.recall = recall;
    return DP_OK;
}

static dp_status enter(dp_load *load, ledger *book, const char *entry)
{
    line **place = find_line(book, dp_entry_key(book->type, entry));
    if (!*place) {
        if (book->count++ == book->type->as.list.capacity)
            return dp_fail_list_full(book->type, load->error);
        line *added = dp_load_stage(load, sizeof *added, _Alignof(line));
        if (!added)
            return DP_FULL;
        *added = (line){0};
        *place = *book->end = added;
        book->end = &added->next;
    }
    (*place)->entry = entry;
    return DP_OK;
}

dp_status dp_ledgers_collect(dp_load *load)
{
    for (ledger *book = load->ledgers; book; book = book->next) {
        const char *entries = dp_list_items(book->type, book->data);
        size_t count = dp_list_count(book->type, book->data);
        for (size_t at = 0; at < count; at++)
            DP_TRY(enter(load, book, entries + at * book->type->item->size));
        dp_list_put(book->type, book->data, NULL, 0);
    }
    return DP_OK;
}

dp_status dp_ledgers_close(dp_load *load)
{
    DP_TRY(dp_ledgers_collect(load));
    for (const ledger *book = load->ledgers; book; book = book->next) {
        if (book->count == 0)
            continue;
        const dp_type *item = book->type->item;
        char *entries = dp_keep_or_fail(&load->arena, book->count * item->size, dp_type_align(item),
                                        load->error);
        if (!entries)
            return DP_FULL;
        dp_list_put(book->type, book->data, entries, book->count);
        for (const line *each = book->first; each; each = each->next, entries += item->size)
            dp_memcpy(entries, each->entry, item->size);
    }
    return DP_OK;
}
