#include "download_format.h"

#include "../core/index.h"
#include "../property/collection.h"
#include "../property/fields.h"
#include "../type/shapes.h"

dp_status dp_download_expect(dp_loader *loader, size_t count)
{
    DP_TRY(dp_cbor_expect(&loader->input, DP_CBOR_ARRAY));
    return loader->input.argument == count ? DP_OK : dp_cbor_damaged(&loader->input);
}

dp_status dp_download_take_type(dp_loader *loader, const dp_family *family,
                                const dp_member_ **member)
{
    dp_cbor_input *input = &loader->input;
    dp_span name;
    DP_TRY(dp_cbor_take(input));
    if (input->major != DP_CBOR_TEXT)
        return input->first == DP_CBOR_NULL && *member ? DP_OK : dp_cbor_damaged(input);
    DP_TRY(dp_loader_rest_of_name(loader, &name));
    for (*member = family ? family->members : NULL; family && *member < family->end; ++*member)
        if (dp_span_is(name, dp_type_name((*member)->type)) &&
            (*member)->type->kind == DP_KIND_OBJECT)
            return DP_OK;
    return DP_FAIL(input->error, DP_WRONG_TYPE, "the library has no pool for the type \"%.*s\"",
                   DP_SPAN_ARGS(name));
}

/* Changes -------------------------------------------------------------------------------------- */

/* An object, an array or a dictionary that is changed in part. One is staged for each depth. */
typedef struct dp_change_frame {
    struct dp_change_frame *outer;
    struct dp_change_frame *inner;
    const dp_type *type;
    char *data;
    size_t left;
    const char *key; /* of the member that is changing, for the path; or NULL */
    /* A dictionary is worked on as a staged copy, with a node for each entry. A marked one is gone.
     */
    char *entries;
    size_t count;
    dp_index_node *nodes;
    dp_index_node *root;
} dp_change_frame;

/* Where a change goes. With a NULL type it is skipped. */
typedef struct change_slot {
    const dp_type *type;
    void *data;
    dp_index_node *node; /* of a dictionary's entry */
} change_slot;

/* Finds the key's entry, or else gives the key to the first one that is free. */
static char *place_changed_entry(dp_change_frame *frame, dp_span key, dp_index_node **node)
{
    size_t size = frame->type->item->size;
    dp_index_search search = dp_index_search_for(&frame->root, key);
    while ((*node = dp_index_next(&search)) != NULL) {
        char *entry = frame->entries + (size_t)(*node - frame->nodes) * size;
        if (dp_spans_equal(key, dp_entry_key(frame->type, entry)))
            return entry;
    }
    dp_index_add(&search, *node = &frame->nodes[frame->count]);
    return frame->entries + frame->count++ * size;
}

static dp_status open_changed_dict(dp_loader *loader, dp_change_frame *frame)
{
    const dp_type *type = frame->type;
    size_t count = dp_list_count(type, frame->data), size = type->item->size;
    frame->entries = dp_loader_stage(loader, count + frame->left, size);
    frame->nodes = dp_loader_stage(loader, count + frame->left, sizeof *frame->nodes);
    if (!frame->entries || !frame->nodes)
        return DP_FULL;
    frame->root = NULL;
    frame->count = 0;
    dp_index_node *node;
    for (const char *old = dp_list_items(type, frame->data); count > 0; count--, old += size)
        dp_memcpy(place_changed_entry(frame, dp_entry_key(type, old), &node), old, size);
    return DP_OK;
}

static dp_status close_changed_dict(dp_loader *loader, const dp_change_frame *frame)
{
    const dp_type *type = frame->type;
    size_t count = 0, size = type->item->size;
    for (size_t at = 0; at < frame->count; at++)
        if (!frame->nodes[at].is_marked)
            dp_memmove(frame->entries + count++ * size, frame->entries + at * size, size);
    if (count > type->as.list.capacity)
        return dp_fail_list_full(type, loader->input.error);
    char *items = frame->data + type->as.list.items_offset;
    if (!dp_type_is_in_arena(type))
        dp_memset(items, 0, type->as.list.capacity * size);
    else if (!(items = dp_keep_or_fail(loader->arena, count * size, dp_type_align(type->item),
                                       loader->input.error)))
        return DP_FULL;
    dp_memcpy(items, frame->entries, count * size);
    dp_list_put(type, frame->data, count > 0 ? items : NULL, count);
    return DP_OK;
}

static dp_status find_changed_entry(dp_loader *loader, dp_change_frame *frame, dp_span key,
                                    change_slot *slot)
{
    const dp_type *type = frame->type;
    const dp_field_ *field = dp_dict_key_field(type);
    size_t count = frame->count;
    char *entry = place_changed_entry(frame, key, &slot->node);
    if (frame->count > count) {
        dp_apply_defaults(type->item, entry);
        DP_TRY(dp_store_string(field->type, entry + field->offset, key, loader->arena,
                               loader->input.error));
    }
    frame->key = dp_entry_key(type, entry).bytes;
    slot->type = dp_dict_value_field(type)->type;
    slot->data = entry + dp_dict_value_field(type)->offset;
    return DP_OK;
}

/* A key that the type has lost is skipped, as in an old save. */
static dp_status find_changed_member(dp_loader *loader, dp_change_frame *frame, change_slot *slot)
{
    const dp_type *type = frame->type;
    dp_span key;
    size_t index = 0;
    *slot = (change_slot){0};
    DP_TRY(dp_loader_name(loader, &key));
    if (type->kind == DP_KIND_DICT)
        return find_changed_entry(loader, frame, key, slot);
    if (type->kind == DP_KIND_OBJECT) {
        const dp_field_ *field = dp_find_field(dp_live_type(type, frame->data), key, true, &index);
        if (field && field->type && dp_field_is_saved(field)) {
            *slot = (change_slot){field->type, frame->data + field->offset, NULL};
            frame->key = field->key;
        }
        return DP_OK;
    }
    for (; index < type->as.list.capacity && !slot->type; index++) {
        frame->key = dp_index_name(type, index);
        if (frame->key && dp_span_is(key, frame->key))
            *slot = (change_slot){type->item, frame->data + index * type->item->size, NULL};
    }
    return DP_OK;
}

/* Leads the slot to what has the members. It has no type if another download has left none. */
static dp_status reach_changed_members(dp_loader *loader, change_slot *slot)
{
    if (slot->type->kind == DP_KIND_OPTIONAL) {
        dp_set_present(slot->type, slot->data, true);
        slot->data = dp_optional_value(slot->type, slot->data);
        slot->type = slot->type->item;
    }
    if (slot->type->kind == DP_KIND_POLYMORPHIC) {
        dp_variant old = dp_load_variant(slot->data);
        slot->type = old.type;
        if (!old.type)
            return DP_OK;
        DP_TRY(dp_variant_make(slot->data, old.type, loader->arena, loader->input.error));
        slot->data = dp_load_variant(slot->data).data;
        DP_ASSERT(slot->data, "a value that was just made has an address");
        dp_memcpy(slot->data, old.data, old.type->size);
    }
    if (dp_type_is_among(slot->type, DP_KINDS(OBJECT) | DP_KINDS(DICT)) ||
        dp_type_is_indexed(slot->type))
        return DP_OK;
    return DP_FAIL(loader->input.error, DP_WRONG_TYPE, "it no longer has keys");
}

/* Makes the change that comes next, or opens a frame for its members. */
static dp_status take_change(dp_loader *loader, dp_change_frame **top, change_slot slot,
                             unsigned *depth)
{
    dp_cbor_input *input = &loader->input;
    size_t start = dp_cbor_offset(input);
    DP_TRY(dp_cbor_take(input));
    if (slot.node && (slot.node->is_marked = input->first == DP_CBOR_NULL))
        return DP_OK;
    bool is_partial = input->major == DP_CBOR_MAP;
    if (slot.type && is_partial)
        DP_TRY(reach_changed_members(loader, &slot));
    if (!slot.type || !is_partial) {
        dp_cbor_seek(input, start);
        return slot.type ? dp_loader_part(loader, slot.type, slot.data) : dp_cbor_skip(input);
    }
    if (++*depth > DP_CONFIG_MAX_DEPTH)
        return dp_cbor_damaged(input);
    dp_change_frame *frame =
        (*top)->inner ? (*top)->inner : dp_loader_stage(loader, 1, sizeof *frame);
    if (!frame)
        return DP_FULL;
    frame->outer = *top;
    frame->type = slot.type;
    frame->data = slot.data;
    frame->left = dp_cbor_count(input);
    frame->key = NULL;
    *top = (*top)->inner = frame;
    return slot.type->kind == DP_KIND_DICT ? open_changed_dict(loader, frame) : DP_OK;
}

dp_status dp_download_take_changes(dp_loader *loader, const dp_type *type, void *data,
                                   struct dp_change_frame **frames)
{
    dp_change_frame base = {.inner = *frames}, *top = &base;
    unsigned depth = 0;
    dp_status status = take_change(loader, &top, (change_slot){type, data, NULL}, &depth);
    while (status == DP_OK && top != &base) {
        top->key = NULL;
        change_slot slot;
        if (top->left-- == 0) {
            status = top->type->kind == DP_KIND_DICT ? close_changed_dict(loader, top) : DP_OK;
            top = top->outer;
            depth--;
        } else if ((status = find_changed_member(loader, top, &slot)) == DP_OK) {
            status = take_change(loader, &top, slot, &depth);
        }
    }
    *frames = base.inner;
    for (; DP_CONFIG_MESSAGES && top != &base; top = top->outer)
        if (top->key)
            dp_error_in_key(loader->input.error, dp_span_of(top->key));
    return status;
}
