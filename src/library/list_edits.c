#include "list_edits.h"

#include "../property/collection.h"
#include "../property/value.h"
#include "../type/shapes.h"
#include "references.h"
#include "working.h"

typedef struct item_list {
    char *items;
    uint32_t count;
} item_list;

/* Reads a list of any length into the arena, in whatever form its format allows. */
static dp_status read_item_list(dp_load *load, dp_slot like, const dp_type *item, item_list *list)
{
    dp_type type = *like.type;
    type.kind = DP_KIND_LIST;
    type.size = sizeof *list;
    type.traits |= DP_TRAIT_IN_ARENA_;
    type.detail = sizeof list->count;
    type.item = item;
    type.as.list = (dp_list_info_){.capacity = UINT32_MAX,
                                   .items_offset = offsetof(item_list, items),
                                   .count_offset = offsetof(item_list, count)};
    *list = (item_list){NULL, 0};
    return dp_read_named(load, (dp_slot){&type, list, like.traits}, true);
}

dp_status dp_append_items(dp_load *load, dp_slot list)
{
    const dp_type *type = list.type;
    size_t count = dp_list_count(type, list.data), size = type->item->size;
    size_t start = load->reader.lexer.input.token_offset;
    item_list more;
    DP_TRY(read_item_list(load, list, type->item, &more));
    if (more.count == 0)
        return DP_OK;
    dp_input_release_text(&load->reader.lexer.input);
    dp_input_blame(&load->reader.lexer.input, start);
    if (more.count > type->as.list.capacity - count)
        return dp_fail_list_full(type, load->error);
    DP_TRY(dp_working_take(load, type, list.data, more.count));
    char *items = dp_list_items(type, list.data);
    dp_memcpy(items + count * size, more.items, more.count * size);
    dp_list_put(type, list.data, items, count + more.count);
    if (more.items + more.count * size == dp_arena_next(&load->arena))
        dp_arena_rewind_kept(&load->arena, dp_arena_kept(&load->arena) - more.count * size);
    return DP_OK;
}

/* Removing --------------------------------------------------------------------------------------
 * The items are chained by a hash of one scalar in each, so that a pattern is tried on few. */

typedef struct removal {
    dp_load *load;
    const dp_type *item;
    char *items;
    uint32_t count;
    uint32_t *heads; /* `count` chains of items' numbers, from 1 */
    uint32_t *nexts;
    bool *is_dropped;
    const dp_type *key; /* the scalar, and where it lies in an item; NULL for one chain of all */
    size_t key_offset;
    bool is_chained;
} removal;

static uint32_t *chain_for(const removal *drop, const char *scalar)
{
    if (!drop->key)
        return drop->heads;
    dp_shown shown;
    const dp_type *type = dp_shown_type(drop->key);
    dp_span bytes = {dp_show(drop->key, scalar, &shown), type->size};
    if (type->kind == DP_KIND_STRING)
        bytes = dp_load_string(type, bytes.bytes);
    uint32_t spread = dp_index_hash(bytes) * 0x9e3779b1u;
    return drop->heads + ((uint64_t)spread * drop->count >> 32);
}

static char *removal_item(const removal *drop, uint32_t number)
{
    return drop->items + (size_t)(number - 1) * drop->item->size;
}

static void chain_items(removal *drop, const dp_type *key, size_t offset)
{
    if (drop->is_chained && key == drop->key && offset == drop->key_offset)
        return;
    drop->is_chained = true;
    drop->key = key;
    drop->key_offset = offset;
    dp_memset(drop->heads, 0, drop->count * sizeof *drop->heads);
    for (uint32_t number = 1; number <= drop->count; number++) {
        uint32_t *head = chain_for(drop, removal_item(drop, number) + offset);
        drop->nexts[number - 1] = *head;
        *head = number;
    }
}

/* Marks the item that `link` leads to and unchains it, or else steps past it. */
static uint32_t *drop_if(removal *drop, uint32_t *link, bool is_equal)
{
    uint32_t *next = &drop->nexts[*link - 1];
    if (!is_equal)
        return next;
    drop->is_dropped[*link - 1] = true;
    *link = *next;
    return link;
}

/* For keys, and for items that have no keys of their own. */
static dp_status drop_equal(removal *drop, dp_slot slot)
{
    bool is_dict = slot.type->kind == DP_KIND_DICT;
    const dp_type *type = is_dict ? dp_dict_key_field(slot.type)->type : drop->item;
    size_t offset = is_dict ? dp_dict_key_field(slot.type)->offset : 0;
    /* Text that is too long for the member equals none of them. */
    bool is_text = type->kind == DP_KIND_STRING && (is_dict || !dp_type_is_in_arena(type));
    const dp_type *given = is_text ? DP_TYPE(dp_text) : type;
    item_list list;
    DP_TRY(read_item_list(drop->load, slot, given, &list));
    for (size_t at = 0; at < list.count && drop->count > 0; at++) {
        const char *pattern = list.items + at * given->size;
        chain_items(drop, dp_type_is_scalar(type) ? type : NULL, offset);
        const char *scalar = is_text && !dp_type_is_in_arena(type) ? NULL : pattern;
        dp_span text = is_text ? dp_load_string(given, pattern) : (dp_span){NULL, 0};
        if (!scalar && text.length >= type->size)
            continue;
        for (uint32_t *link = chain_for(drop, scalar ? scalar : text.bytes); *link;) {
            const char *item = removal_item(drop, *link) + offset;
            link = drop_if(drop, link,
                           is_text ? dp_spans_equal(dp_load_string(type, item), text)
                                   : dp_values_equal(type, item, pattern, 0));
        }
    }
    return DP_OK;
}

/* Reads the pattern that `before` leads to over `value`, which starts as a copy of an item. */
static dp_status read_pattern(removal *drop, const dp_lexer_position *before, void *value)
{
    dp_lexer *lexer = &drop->load->reader.lexer;
    dp_lexer_rewind(lexer, before);
    DP_TRY(dp_lexer_next(lexer));
    return dp_read_named(drop->load, (dp_slot){drop->item, value, 0}, false);
}

/* A scalar that is not its default is one that the pattern gave. */
static void chain_by_given_field(removal *drop, const char *pattern, const char *defaults)
{
    for (dp_fields fields = dp_fields_of(drop->item); dp_fields_next(&fields);) {
        const dp_field_ *field = fields.field;
        if (dp_type_is_scalar(field->type) &&
            !dp_values_equal(field->type, pattern + field->offset, defaults + field->offset, 0)) {
            chain_items(drop, field->type, field->offset);
            return;
        }
    }
    chain_items(drop, NULL, 0);
}

/* An item is equal in the keys given if reading them over it changes nothing. */
static dp_status drop_matching(removal *drop, const dp_lexer_position *before)
{
    dp_load *load = drop->load;
    const dp_type *type = drop->item;
    dp_lexer *lexer = &load->reader.lexer;
    size_t kept = dp_arena_kept(&load->arena), staged = dp_arena_staged(load->scratch);
    dp_input_release_text(&lexer->input);
    char *value = dp_load_stage(load, 2 * (size_t)type->size, dp_type_align(type));
    if (!value)
        return DP_FULL;
    dp_apply_defaults(type, value);
    dp_memcpy(value + type->size, value, type->size);
    /* What a polymorphic value's pattern may hold depends on the item. */
    dp_status status = read_pattern(drop, before, value);
    if (status != DP_OK && status != DP_MISSING)
        return status;
    if (status == DP_OK && type->kind == DP_KIND_OBJECT)
        chain_by_given_field(drop, value, value + type->size);
    else
        chain_items(drop, NULL, 0);
    uint32_t none = 0, *link = drop->count > 0 ? chain_for(drop, value + drop->key_offset) : &none;
    for (size_t in_use = dp_arena_staged(load->scratch); *link;) {
        const char *item = removal_item(drop, *link);
        dp_arena_rewind_kept(&load->arena, kept);
        dp_arena_rewind_staged(load->scratch, in_use);
        status = read_pattern(drop, before, dp_memcpy(value, item, type->size));
        if (status == DP_FULL)
            return status;
        link = drop_if(drop, link, status == DP_OK && dp_values_equal(type, value, item, 0));
    }
    dp_arena_rewind_kept(&load->arena, kept);
    dp_arena_rewind_staged(load->scratch, staged);
    dp_lexer_rewind(lexer, before);
    DP_TRY(dp_lexer_next(lexer));
    return dp_lexer_skip(lexer);
}

/* Opens the value that comes next if it holds items, and otherwise sets *is_one. */
static dp_status open_patterns(removal *drop, bool *is_one)
{
    dp_reader *reader = &drop->load->reader;
    if (reader->format->is_one_item)
        DP_TRY(reader->format->is_one_item(reader, drop->item, is_one));
    if (*is_one)
        return DP_OK;
    DP_TRY(dp_lexer_value(&reader->lexer));
    *is_one = reader->lexer.token != DP_TOKEN_LIST && reader->lexer.token != DP_TOKEN_ELEMENT;
    return DP_OK;
}

static dp_status drop_whole(removal *drop, const dp_named *named)
{
    dp_lexer_rewind(&drop->load->reader.lexer, &named->before);
    DP_TRY(dp_lexer_next(&drop->load->reader.lexer));
    return drop_equal(drop, named->slot);
}

static dp_status drop_objects(removal *drop, const dp_named *named)
{
    dp_lexer *lexer = &drop->load->reader.lexer;
    bool is_one = false;
    lexer->wanted = named->slot.type;
    DP_TRY(open_patterns(drop, &is_one));
    /* Text holds any number of whole tuples. */
    bool splits = dp_type_is_tuple(drop->item) && !dp_shorthand_key(drop->item);
    if (splits && lexer->token == DP_TOKEN_STRING)
        return drop_whole(drop, named);
    if (is_one)
        return lexer->token == DP_TOKEN_NULL ? DP_OK : drop_matching(drop, &named->before);
    for (;;) {
        dp_lexer_position before = dp_lexer_mark(lexer);
        DP_TRY(dp_lexer_next(lexer));
        if (lexer->token == DP_TOKEN_END)
            return DP_OK;
        if (splits && lexer->token == DP_TOKEN_TEXT)
            return drop_whole(drop, named);
        bool is_attribute = lexer->token == DP_TOKEN_KEY;
        dp_lexer_position named_at = dp_lexer_mark(lexer);
        DP_TRY(dp_lexer_value(lexer));
        /* Null gives no keys, and would match every item. */
        if (is_attribute || lexer->token == DP_TOKEN_NULL)
            continue;
        dp_lexer_rewind(lexer, &named_at);
        DP_TRY(drop_matching(drop, &before));
    }
}

/* A name that stands for nothing is in no list, and names make no pack need another. */
static dp_status resolve_for_comparing(dp_reader *reader, const dp_type *base, dp_span name,
                                       const void **target)
{
    (void)base;
    dp_match found = dp_load_find(reader->context, name, NULL);
    *target = found.row && found.row->object ? found.row->object : (const void *)reader;
    return DP_OK;
}

dp_status dp_remove_items(dp_load *load, const dp_named *named)
{
    const dp_type *type = named->slot.type;
    void *data = named->slot.data;
    DP_TRY(dp_working_take(load, type, data, 0));
    size_t kept = dp_arena_kept(&load->arena), staged = dp_arena_staged(load->scratch);
    size_t count = dp_list_count(type, data), size = type->item->size;
    removal drop = {.load = load,
                    .item = type->item,
                    .items = dp_list_items(type, data),
                    .count = (uint32_t)count};
    drop.heads = dp_input_stage(&load->reader.lexer.input,
                                count * (2 * sizeof(uint32_t) + sizeof(bool)), sizeof(uint32_t));
    if (!drop.heads)
        return DP_FULL;
    drop.nexts = drop.heads + count;
    drop.is_dropped = dp_memset(drop.nexts + count, 0, count * sizeof(bool));

    load->reader.resolve = resolve_for_comparing;
    dp_status status = type->kind == DP_KIND_LIST && dp_has_named_members(type->item)
                           ? drop_objects(&drop, named)
                           : drop_equal(&drop, named->slot);
    load->reader.resolve = dp_resolve_finally;
    size_t left = 0;
    for (size_t at = 0; status == DP_OK && at < count; at++)
        if (!drop.is_dropped[at])
            dp_memmove(drop.items + left++ * size, drop.items + at * size, size);
    dp_arena_rewind_kept(&load->arena, kept);
    dp_arena_rewind_staged(load->scratch, staged);
    if (status != DP_OK || left == count)
        return status;
    dp_memset(drop.items + left * size, 0, (count - left) * size);
    dp_list_put(type, data, drop.items, left);
    dp_working_index(load, type, data);
    return DP_OK;
}
