#include "dict_merge.h"

#include "../property/collection.h"
#include "records.h"
#include "required.h"

/* In a tree that branches on the bits of its key's hash, and in a list by age. */
typedef struct merged_entry {
    struct merged_entry *branches[2];
    struct merged_entry *next;
    const char *entry; /* its latest version, in the arena */
} merged_entry;

typedef struct dp_dict_merge {
    struct dp_dict_merge *next;
    const dp_type *type;
    void *data;
    merged_entry *root;
    merged_entry *first;
    merged_entry **end;
    size_t count;
} dict_merge;

static merged_entry **find_merged(dict_merge *merge, dp_span key)
{
    merged_entry **place = &merge->root;
    for (uint32_t path = dp_hash_full_name(&(dp_full_name){{"", 0}, key});
         *place && !dp_spans_equal(dp_entry_key(merge->type, (*place)->entry), key); path >>= 1)
        place = &(*place)->branches[path & 1];
    return place;
}

static const void *recall_entry(dp_reader *reader, const dp_type *type, const void *data)
{
    const dp_load *load = reader->context;
    dict_merge *merge = load->merges;
    while (merge && (merge->type != type || merge->data != data))
        merge = merge->next;
    const merged_entry *found = merge ? *find_merged(merge, reader->lexer.input.text) : NULL;
    return found ? found->entry : NULL;
}

dp_status dp_dict_merge_open(dp_load *load, const dp_draft *draft)
{
    dp_walk walk;
    for (dp_walk_start(&walk, draft->cache->type, draft->data); dp_next_embedded(&walk);) {
        if (walk.at.type->kind != DP_KIND_DICT || !dp_type_is_in_arena(walk.at.type))
            continue;
        dict_merge *merge = dp_load_stage(load, sizeof *merge, _Alignof(dict_merge));
        if (!merge)
            return DP_FULL;
        *merge =
            (dict_merge){load->merges, walk.at.type, walk.at.data, NULL, NULL, &merge->first, 0};
        load->merges = merge;
    }
    load->reader.recall = recall_entry;
    return DP_OK;
}

static dp_status merge_entry(dp_load *load, dict_merge *merge, const char *entry)
{
    merged_entry **place = find_merged(merge, dp_entry_key(merge->type, entry));
    if (!*place) {
        if (merge->count++ == merge->type->as.list.capacity)
            return dp_fail_list_full(merge->type, load->error);
        merged_entry *added = dp_load_stage(load, sizeof *added, _Alignof(merged_entry));
        if (!added)
            return DP_FULL;
        *added = (merged_entry){0};
        *place = *merge->end = added;
        merge->end = &added->next;
    }
    (*place)->entry = entry;
    return DP_OK;
}

dp_status dp_dict_merge_collect(dp_load *load)
{
    for (dict_merge *merge = load->merges; merge; merge = merge->next) {
        const char *entries = dp_list_items(merge->type, merge->data);
        size_t count = dp_list_count(merge->type, merge->data);
        for (size_t at = 0; at < count; at++)
            DP_TRY(merge_entry(load, merge, entries + at * merge->type->item->size));
        dp_list_put(merge->type, merge->data, NULL, 0);
    }
    return DP_OK;
}

dp_status dp_dict_merge_close(dp_load *load)
{
    DP_TRY(dp_dict_merge_collect(load));
    for (const dict_merge *merge = load->merges; merge; merge = merge->next) {
        if (merge->count == 0)
            continue;
        const dp_type *item = merge->type->item;
        char *entries = dp_keep_or_fail(&load->arena, merge->count * item->size,
                                        dp_type_align(item), load->error);
        if (!entries)
            return DP_FULL;
        dp_list_put(merge->type, merge->data, entries, merge->count);
        for (const merged_entry *each = merge->first; each;
             each = each->next, entries += item->size)
            dp_memcpy(entries, each->entry, item->size);
    }
    return DP_OK;
}
