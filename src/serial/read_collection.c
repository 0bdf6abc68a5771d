/* The items of arrays and lists, and the entries of dictionaries. */
#include "frames.h"

static size_t staged_align(const dp_type *type)
{
    size_t align = dp_type_align(type->item);
    return dp_reads_as_dict(type) && align < _Alignof(dp_index_node) ? _Alignof(dp_index_node)
                                                                     : align;
}

/* A dictionary's entry comes first, and its node last. */
static size_t staged_size(const dp_type *type)
{
    size_t size = type->item->size + (dp_reads_as_dict(type) ? sizeof(dp_index_node) : 0);
    return (size + staged_align(type) - 1) & (0 - staged_align(type));
}

#if DP_SHORT_CUTS
/* The largest item that is worth a second copy in scratch. */
#define PROTOTYPE_MAX 512

/* Finds a quicker way to give objects their defaults than a walk over the fields of each. */
DP_NOINLINE static dp_status prepare_items(dp_reader *reader, dp_type_facts *facts)
{
    dp_input *input = &reader->lexer.input;
    const dp_type *item = facts->type;
    size_t staged_before = input->scratch->staged;
    char *prototype = dp_input_stage(input, item->size, dp_type_align(item));
    if (!prototype)
        return DP_FULL;
    dp_apply_defaults(item, prototype);
    facts->starts_as_zeros =
        prototype[0] == 0 && dp_memcmp(prototype, prototype + 1, item->size - 1) == 0;
    if (facts->starts_as_zeros)
        input->scratch->staged = staged_before;
    else
        reader->top->as.items.prototype = prototype;
    return DP_OK;
}

DP_INLINE dp_status before_first_item(dp_reader *reader, dp_frame *frame, const dp_type *item)
{
    if (item->kind != DP_KIND_OBJECT || item->size > PROTOTYPE_MAX)
        return DP_OK;
    dp_type_facts *facts = dp_facts_of(reader, item);
    if (!facts->starts_as_zeros)
        DP_TRY(prepare_items(reader, facts));
    frame->as.items.starts_as_zeros = facts->starts_as_zeros;
    return DP_OK;
}
#endif

/* Finds room for one more item or entry, and makes it the current one. */
static dp_status append(dp_reader *reader, char **item)
{
    dp_frame *frame = reader->top;
    const dp_type *type = frame->type;
    dp_input *input = &reader->lexer.input;
    if (frame->count == type->as.list.capacity) {
        if (type->kind == DP_KIND_ARRAY)
            return DP_REFUSE(input, DP_TOO_LONG, "there are too many items: it needs exactly %zu",
                             frame->count);
        DP_MESSAGE((void)dp_fail_list_full(type, input->error));
        return DP_TOO_LONG;
    }
#if DP_SHORT_CUTS
    if (frame->count == 0)
        DP_TRY(before_first_item(reader, frame, type->item));
#endif
    if (dp_reads_as_dict(type) || dp_type_is_in_arena(type)) {
        *item = dp_frame_stage(input, staged_size(type), staged_align(type));
        if (!*item)
            return DP_FULL;
        if (frame->as.items.run.count++ == 0)
            frame->as.items.run.first = *item;
    } else {
        *item = frame->data + type->as.list.items_offset + frame->count * type->item->size;
    }
    frame->count++;
    if (DP_SHORT_CUTS && frame->as.items.starts_as_zeros)
        dp_memset(*item, 0, type->item->size);
    else if (DP_SHORT_CUTS && frame->as.items.prototype)
        dp_memcpy(*item, frame->as.items.prototype, type->item->size);
    else
        dp_apply_defaults(type->item, *item);
    return DP_OK;
}

dp_status dp_list_add(dp_reader *reader, dp_slot *slot)
{
    char *item;
    DP_TRY(append(reader, &item));
    reader->top->current = item;
    *slot = (dp_slot){reader->top->type->item, item, DP_FRAME_CHECKS};
    return DP_OK;
}

dp_status dp_list_finish(dp_reader *reader, const dp_type *type, void *data, const dp_run *run,
                         size_t count)
{
    dp_input *input = &reader->lexer.input;
    size_t size = type->item->size;
    if (type->kind == DP_KIND_ARRAY) {
        if (count == type->as.list.capacity)
            return DP_OK;
        return DP_REFUSE(input, DP_BAD_VALUE, "it needs exactly %zu items, and has %zu",
                         (size_t)type->as.list.capacity, count);
    }
    char *items = NULL;
    if (!dp_type_is_in_arena(type)) {
        items = (char *)data + type->as.list.items_offset;
        size_t old_count = dp_list_count(type, data);
        if (old_count > count)
            dp_memset(items + count * size, 0, (old_count - count) * size);
    } else if (count > 0) {
        items =
            dp_keep_or_fail(reader->arena, count * size, dp_type_align(type->item), input->error);
        if (!items)
            return DP_FULL;
    }
    dp_list_put(type, data, items, count);
    size_t stride = staged_size(type);
    for (; items && run; run = run->earlier) {
        count -= run->count;
        for (size_t at = 0; at < run->count; at++)
            dp_memcpy(items + (count + at) * size, run->first - at * stride, size);
    }
    return DP_OK;
}

/* Finds the key's entry or adds one, whose key is still to be stored. */
static dp_status find_entry(dp_reader *reader, dp_span key, char **entry, dp_index_node **node)
{
    const dp_type *type = reader->top->type;
    size_t node_offset = staged_size(type) - sizeof(dp_index_node);
    dp_index_search search = dp_index_search_for(&reader->top->as.items.by.root, key);
    while ((*node = dp_index_next(&search)) != NULL) {
        *entry = (char *)*node - node_offset;
        if (dp_spans_equal(dp_entry_key(type, *entry), key))
            return DP_OK;
    }
    DP_TRY(append(reader, entry));
    *node = (dp_index_node *)(void *)(*entry + node_offset);
    dp_index_add(&search, *node);
    return DP_OK;
}

dp_status dp_dict_start(dp_reader *reader)
{
    if (!DP_CONFIG_FULL_READER)
        return dp_read_mismatch(reader, reader->top->type);
    reader->top->as.items.by.root = NULL;
    const dp_type *type = reader->top->type;
    const char *old = dp_list_items(type, reader->top->data);
    size_t left = reader->replaces_dictionaries ? 0 : dp_list_count(type, reader->top->data);
    for (; left > 0; left--, old += type->item->size) {
        char *entry;
        dp_index_node *node;
        DP_TRY(find_entry(reader, dp_entry_key(type, old), &entry, &node));
        dp_memcpy(entry, old, type->item->size);
    }
    return DP_OK;
}

dp_status dp_dict_add(dp_reader *reader, dp_slot *slot)
{
    dp_frame *frame = reader->top;
    dp_input *input = &reader->lexer.input;
    size_t old_count = frame->count;
    char *entry;
    dp_index_node *node;
    DP_TRY(find_entry(reader, input->text, &entry, &node));
    bool is_new = frame->count != old_count;
    const void *old =
        is_new && reader->recall ? reader->recall(reader, frame->type, frame->data) : NULL;
    if (old) {
        dp_memcpy(entry, old, frame->type->item->size);
        is_new = false;
    }
    const dp_field_ *field = dp_dict_key_field(frame->type);
    /* Text that needed no decoding is known to be clean. */
    if (is_new)
        DP_TRY((DP_SHORT_CUTS && input->spilled == 0 ? dp_store_clean_string : dp_store_string)(
            field->type, entry + field->offset, input->text, reader->arena, input->error));
    frame->current = entry;
    if (node->is_marked)
        return DP_REFUSE(input, DP_DUPLICATE_KEY, "duplicate key \"%.*s\": it is given twice",
                         DP_SPAN_ARGS(input->text));
    node->is_marked = true;
    input->spilled = 0;
    field = dp_dict_value_field(frame->type);
    *slot = (dp_slot){field->type, entry + field->offset, is_new ? DP_FRAME_CHECKS : 0};
    return DP_OK;
}
