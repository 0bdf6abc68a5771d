#include "loader.h"

#include "../core/index.h"
#include "../property/clamp.h"
#include "../property/collection.h"
#include "../property/cross_check.h"
#include "../property/fields.h"
#include "saved_scalar.h"

typedef struct load_slot {
    const dp_type *type;
    char *data;
    dp_form form;
} load_slot;

/* An open object or collection. One is staged for each depth, and used again. */
typedef struct dp_load_frame {
    struct dp_load_frame *outer;
    struct dp_load_frame *inner;
    const dp_type *type;
    char *data;
    size_t left;             /* of the children in the save */
    const dp_bound_key *key; /* of an object: the next; otherwise NULL */
    dp_table_entry *entry;
    const dp_bound_entry *binding;
    const dp_type *shaped; /* an object's type if that may be a union, or NULL */
    bool has_keys;         /* a collection that is a map in the save */
    char *items;           /* or the object */
    size_t count;          /* of the items so far, the one being read included */
    size_t room;
    size_t dropped; /* so that paths say where an item was saved */
    dp_form form;   /* of the items */
    unsigned depth;
} dp_load_frame;

/* Reports ------------------------------------------------------------------------------------- */

static void locate_load(const dp_load_frame *frame, dp_error *error)
{
    for (; frame; frame = frame->outer) {
        if (frame->key)
            dp_error_in_field(error, frame->key[-1].field);
        else if (frame->count > 0)
            dp_error_in_saved_item(error, frame->type, frame->items, frame->count - 1,
                                   frame->count - 1 + frame->dropped);
    }
}

/* The failure is about the child that `frame` is reading. */
static void report_within(dp_loader *loader, const dp_load_frame *frame, const char *repair)
{
    dp_error *error = loader->input.error;
    if (!loader->options.report)
        return;
    DP_MESSAGE(dp_error_add(error, "%s", repair); locate_load(frame, error);
               dp_error_in_path(error, loader->part));
    error->file = loader->input.source->name;
    loader->options.report(loader->options.hook_context, error);
}

void dp_loader_report(dp_loader *loader)
{
    report_within(loader, NULL, "");
}

#define REPAIR(text) (DP_CONFIG_MESSAGES ? "; " text : NULL)

/* Opening ------------------------------------------------------------------------------------- */

/* The frame for the next depth, not yet pushed. */
static dp_status ready_frame(dp_loader *loader, dp_load_frame **ready)
{
    dp_load_frame *outer = loader->top;
    dp_load_frame **link = outer ? &outer->inner : &loader->frames;
    if (!*link) {
        unsigned depth = outer ? outer->depth + 1 : 0;
        if (depth == DP_CONFIG_MAX_DEPTH)
            return DP_FAIL(loader->input.error, DP_TOO_DEEP, "nested more than %zu deep",
                           (size_t)DP_CONFIG_MAX_DEPTH);
        *link = dp_loader_stage(loader, 1, sizeof **link);
        if (!*link)
            return DP_FULL;
        (*link)->outer = outer;
        (*link)->depth = depth;
    }
    *ready = *link;
    return DP_OK;
}

static void default_missing_fields(const dp_load_frame *frame)
{
    const dp_type *type = frame->binding->type;
    const bool *is_given = frame->binding->is_given;
    for (dp_fields fields = dp_fields_of(type); is_given && dp_fields_advance(&fields); is_given++)
        if (!*is_given)
            dp_default_within(type, frame->items, fields.field->type,
                              frame->items + fields.field->offset);
}

/* Binds the keys again whenever a union's tag has changed, so that only live fields are written. */
static dp_status follow_union(dp_loader *loader, dp_load_frame *frame)
{
    const dp_type *live = dp_live_type(frame->shaped, frame->items);
    if (live == frame->binding->type)
        return DP_OK;
    size_t taken = (size_t)(frame->key - frame->binding->keys);
    DP_TRY(dp_table_bind(loader, frame->entry, live, &frame->binding));
    frame->key = frame->binding->keys + taken;
    return DP_OK;
}

static dp_status open_saved_object(dp_loader *loader, dp_load_frame *frame, const load_slot *slot)
{
    dp_cbor_input *input = &loader->input;
    size_t number = slot->form - DP_FORM_ENTRY;
    if (slot->form == DP_FORM_VARIANT) {
        DP_TRY(dp_cbor_expect(input, DP_CBOR_UNSIGNED));
        if (frame->left-- == 0 || input->argument >= loader->entry_count)
            return dp_cbor_damaged(input);
        number = dp_cbor_count(input);
    }
    if (number >= loader->entry_count || loader->entries[number].kind != DP_ENTRY_STRUCT)
        return dp_fail_saved_shape(loader);
    frame->entry = &loader->entries[number];
    const dp_bound_entry *binding = frame->entry->bindings;
    if (!DP_CONFIG_FAST || !binding || binding->reader != slot->type)
        DP_TRY(dp_table_bind(loader, frame->entry, slot->type, &binding));
    if (frame->left != binding->count)
        return dp_cbor_damaged(input);
    frame->binding = binding;
    frame->key = binding->keys;
    frame->items = slot->data;
    frame->shaped = binding->type->shaping ? binding->type : NULL;
    if (slot->type->kind == DP_KIND_POLYMORPHIC) {
        DP_TRY(dp_variant_make(slot->data, binding->type, loader->arena, input->error));
        frame->items = dp_load_pointer(slot->data);
    } else if (binding->is_given) {
        default_missing_fields(frame);
    }
    return DP_OK;
}

static dp_status open_saved_items(dp_loader *loader, dp_load_frame *frame, const load_slot *slot)
{
    const dp_type *type = slot->type;
    dp_error *error = loader->input.error;
    size_t count = frame->left, capacity = type->as.list.capacity, size = type->item->size;
    bool is_array = type->kind == DP_KIND_ARRAY;
    if (is_array && frame->has_keys) {
        dp_apply_defaults(type, slot->data);
    } else if (count > capacity || (is_array && count != capacity)) {
        dp_status status = count > capacity ? DP_TOO_LONG : DP_BAD_VALUE;
        (void)DP_FAIL(error, status, "it has %zu items, and room for %zu", count, capacity);
        if (!loader->options.salvage)
            return status;
        report_within(loader, loader->top,
                      count > capacity ? REPAIR("it was cut") : REPAIR("it was padded"));
    }
    frame->room = count = count < capacity ? count : capacity;
    frame->items = slot->data + type->as.list.items_offset;
    frame->key = NULL;
    frame->shaped = NULL;
    frame->count = frame->dropped = 0;
    frame->form = slot->form - DP_FORM_LEVEL;
    if (is_array)
        return DP_OK;
    if (dp_type_is_in_arena(type)) {
        frame->items = NULL;
        if (count == 0)
            return DP_OK;
        frame->items =
            dp_keep_or_fail(loader->arena, count <= SIZE_MAX / size ? count * size : SIZE_MAX,
                            dp_type_align(type->item), error);
        if (!frame->items)
            return DP_FULL;
    }
    if (count == 0)
        return DP_OK;
    if (DP_CONFIG_FAST && type->item == loader->starts_as_zeros) {
        dp_memset(frame->items, 0, count * size);
        return DP_OK;
    }
    dp_apply_defaults(type->item, frame->items);
    if (DP_CONFIG_FAST && frame->items[0] == 0 &&
        dp_memcmp(frame->items, frame->items + 1, size - 1) == 0)
        loader->starts_as_zeros = type->item;
    for (size_t at = 1; at < count; at++)
        dp_memcpy(frame->items + at * size, frame->items, size);
    return DP_OK;
}

/* Stores the item whose head has been taken, or opens a frame for it. */
static dp_status begin_saved_value(dp_loader *loader, load_slot slot)
{
    dp_cbor_input *input = &loader->input;
    /* This was an optional that was absent, and is that again if it still is one. */
    if (input->first == DP_CBOR_UNDEFINED) {
        dp_apply_defaults(slot.type, slot.data);
        return DP_OK;
    }
    if (slot.type->kind == DP_KIND_OPTIONAL) {
        dp_set_present(slot.type, slot.data, true);
        slot.data = dp_optional_value(slot.type, slot.data);
        slot.type = slot.type->item;
    }
    const dp_type *type = slot.type;
    if (dp_type_is_scalar(type)) {
        dp_status repair = DP_OK;
        DP_TRY(dp_load_scalar(loader, type, slot.data, slot.form, &repair));
        if (repair != DP_OK)
            report_within(loader, loader->top, REPAIR("it was made to fit"));
        return DP_OK;
    }
    if (type->kind == DP_KIND_POLYMORPHIC && input->first == DP_CBOR_NULL) {
        dp_put_variant(slot.data, (dp_variant){NULL, NULL});
        return DP_OK;
    }
    bool is_collection = dp_type_is_collection(type), has_keys = input->major == DP_CBOR_MAP;
    if (!(has_keys ? dp_is_saved_as_map(type)
                   : input->major == DP_CBOR_ARRAY && type->kind != DP_KIND_DICT) ||
        is_collection != (slot.form >= DP_FORM_LEVEL))
        return dp_fail_saved_shape(loader);
    dp_load_frame *frame = NULL;
    DP_TRY(ready_frame(loader, &frame));
    frame->type = type;
    frame->data = slot.data;
    frame->left = dp_cbor_count(input);
    frame->has_keys = has_keys;
    DP_TRY(is_collection ? open_saved_items(loader, frame, &slot)
                         : open_saved_object(loader, frame, &slot));
    loader->top = frame;
    return DP_OK;
}

/* Closing ------------------------------------------------------------------------------------- */

static dp_status check_saved_keys(dp_loader *loader, const dp_load_frame *frame)
{
    dp_arena *scratch = loader->options.scratch;
    size_t staged = dp_arena_staged(scratch), size = frame->type->item->size;
    dp_index_node *root = NULL, *nodes = dp_loader_stage(loader, frame->count, sizeof *nodes);
    if (!nodes)
        return DP_FULL;
    for (size_t at = 0; at < frame->count; at++) {
        dp_span key = dp_entry_key(frame->type, frame->items + at * size);
        dp_index_search search = dp_index_search_for(&root, key);
        for (const dp_index_node *node; (node = dp_index_next(&search)) != NULL;)
            if (dp_spans_equal(
                    key, dp_entry_key(frame->type, frame->items + (size_t)(node - nodes) * size)))
                return DP_FAIL(loader->input.error, DP_DUPLICATE_KEY,
                               "duplicate key \"%.*s\": it is given twice", DP_SPAN_ARGS(key));
        dp_index_add(&search, &nodes[at]);
    }
    dp_arena_rewind_staged(scratch, staged);
    return DP_OK;
}

static dp_status close_saved_items(dp_loader *loader, const dp_load_frame *frame)
{
    const dp_type *type = frame->type;
    size_t size = type->item->size;
    if (type->kind == DP_KIND_ARRAY) {
        for (size_t at = frame->count; !frame->has_keys && at < type->as.list.capacity; at++)
            dp_default_within(type, frame->data, type->item, frame->items + at * size);
        return DP_OK;
    }
    if (!dp_type_is_in_arena(type)) {
        size_t used = dp_list_count(type, frame->data);
        used = used > frame->room ? used : frame->room;
        dp_memset(frame->items + frame->count * size, 0, (used - frame->count) * size);
    }
    dp_list_put(type, frame->data, frame->count ? frame->items : NULL, frame->count);
    return type->kind == DP_KIND_DICT && frame->count > 1 ? check_saved_keys(loader, frame) : DP_OK;
}

/* Going from one value to the next ------------------------------------------------------------ */

/* Repairs a failure of the value that is being read, if salvage can. Without a type, it is a
 * dictionary's entry that failed. */
static dp_status salvage_saved_value(dp_loader *loader, const load_slot *slot, dp_status status)
{
    dp_load_frame *frame = loader->top;
    if (!loader->options.salvage || !dp_is_repairable(status) ||
        (!frame && (!slot->type || (!dp_type_is_scalar(slot->type) && loader->part.length == 0))))
        return status;
    bool drops = frame && (frame->type->kind == DP_KIND_LIST || !slot->type);
    report_within(loader, frame, drops ? REPAIR("it was dropped") : REPAIR("it has its default"));
    if (drops) {
        frame->count--;
        frame->dropped++;
        dp_apply_defaults(frame->type->item, frame->items + frame->count * frame->type->item->size);
    } else if (frame && frame->type->kind != DP_KIND_DICT) {
        dp_default_within(frame->key ? frame->binding->type : frame->type, frame->items, slot->type,
                          slot->data);
    } else {
        dp_apply_defaults(slot->type, slot->data);
    }
    return DP_OK;
}

/* An `upgrade` hook may mend what a check refuses, so with one the checks come after it. */
static dp_status close_saved_object(dp_loader *loader, const dp_load_frame *frame)
{
    if (frame->shaped)
        default_missing_fields(frame);
    if (!frame->binding->has_checks || loader->options.upgrade)
        return DP_OK;
    dp_status status =
        dp_cross_check_object(frame->binding->type, frame->items, loader->input.error);
    load_slot slot = {frame->type, frame->data, DP_FORM_PLAIN};
    return status == DP_OK ? DP_OK : salvage_saved_value(loader, &slot, status);
}

/* Skips the value of a key that lies at `offset`, which the innermost frame's type has lost. */
static dp_status skip_lost_key(dp_loader *loader, size_t offset)
{
    dp_load_frame *frame = loader->top;
    loader->top = frame->outer;
    if (offset != 0 && loader->options.report) {
        dp_status status = dp_table_fail_lost(loader, offset, true);
        if (status != DP_UNKNOWN_KEY)
            return status;
        report_within(loader, frame->outer, REPAIR("it was skipped"));
    }
    DP_TRY(dp_cbor_skip(&loader->input));
    loader->top = frame;
    return DP_OK;
}

/* Takes the name of an array's item, or the index of one that had none. */
static dp_status take_saved_index(dp_loader *loader, dp_load_frame *frame, load_slot *slot)
{
    dp_cbor_input *input = &loader->input;
    const dp_type *type = frame->type;
    size_t offset = dp_cbor_offset(input);
    DP_TRY(dp_cbor_take(input));
    uint64_t index = input->argument;
    if (input->major == DP_CBOR_TEXT) {
        dp_span name;
        DP_TRY(dp_loader_rest_of_name(loader, &name));
        const dp_enum_value_ *value = type->shaping->with.names;
        while (value->name && !dp_span_is(name, value->name))
            value++;
        index = value->name ? value->bits : UINT64_MAX;
    } else if (input->major == DP_CBOR_UNSIGNED) {
        offset = 0;
    } else {
        return dp_cbor_damaged(input);
    }
    if (index >= type->as.list.capacity)
        return skip_lost_key(loader, offset);
    frame->count = (size_t)index + 1;
    *slot = (load_slot){type->item, frame->items + (size_t)index * type->item->size, frame->form};
    return DP_OK;
}

/* Takes an entry's key, and leaves the slot with no type if salvage drops the entry. A key is never
 * cut, since it might then be another's. */
static dp_status take_saved_key(dp_loader *loader, const dp_type *type, load_slot *slot)
{
    const dp_field_ *key = dp_dict_key_field(type);
    dp_status repair = DP_OK;
    slot->type = NULL;
    DP_TRY(dp_cbor_expect(&loader->input, DP_CBOR_TEXT));
    DP_TRY(dp_load_scalar(loader, key->type, slot->data + key->offset, DP_FORM_PLAIN, &repair));
    if (repair != DP_OK) {
        DP_TRY(salvage_saved_value(loader, slot, repair));
        return dp_cbor_skip(&loader->input);
    }
    slot->type = dp_dict_value_field(type)->type;
    slot->data += dp_dict_value_field(type)->offset;
    return DP_OK;
}

/* Finds the slot for the frame's next child where that needs no more than a step. */
DP_INLINE bool step_to_slot(dp_load_frame *frame, load_slot *slot)
{
    const dp_bound_key *key = frame->key;
    if (key ? !key->field : frame->count == frame->room)
        return false;
    if (key) {
        frame->key++;
        *slot =
            (load_slot){key->field->type, frame->items + key->field->offset, (dp_form)key->form};
    } else {
        const dp_type *item = frame->type->item;
        *slot = (load_slot){item, frame->items + frame->count++ * item->size, frame->form};
    }
    frame->left--;
    return true;
}

/* How many of `count` short numbers surely lie in the window. */
DP_INLINE size_t count_in_window(const dp_loader *loader, size_t count)
{
    size_t most = (size_t)(loader->input.end - loader->input.cursor) / 8;
    return count < most ? count : most;
}

/* These take the numbers that come next, for as long as they are saved as their types have them. */

DP_NOINLINE static void take_unchanged_fields(dp_loader *loader, dp_load_frame *frame)
{
    const uint8_t *at = loader->input.cursor, *after;
    const dp_bound_key *key = frame->key;
    for (const dp_bound_key *last = key + count_in_window(loader, frame->left);
         key != last && key->field &&
         (after = dp_load_unchanged(loader, key->field->type, frame->items + key->field->offset,
                                    (dp_form)key->form, at)) != NULL;
         key++)
        at = after;
    frame->left -= (size_t)(key - frame->key);
    frame->key = key;
    dp_cbor_move_to(&loader->input, at);
}

DP_NOINLINE static void take_unchanged_items(dp_loader *loader, dp_load_frame *frame)
{
    const uint8_t *at = loader->input.cursor, *after;
    const dp_type *item = frame->type->item;
    size_t room = frame->room - frame->count, count = frame->count;
    for (size_t last = count + count_in_window(loader, frame->left < room ? frame->left : room);
         count != last &&
         (after = dp_load_unchanged(loader, item, frame->items + count * item->size, frame->form,
                                    at)) != NULL;
         count++)
        at = after;
    frame->left -= count - frame->count;
    frame->count = count;
    dp_cbor_move_to(&loader->input, at);
}

DP_INLINE bool may_start_number(const dp_cbor_input *input)
{
    return input->cursor != input->end &&
           (*input->cursor < DP_CBOR_BYTES || *input->cursor >= DP_CBOR_FALSE);
}

/* Finds where the next value goes, closing what is complete. At the end the slot has no type. */
static dp_status next_saved_slot(dp_loader *loader, load_slot *slot)
{
    slot->type = NULL;
    for (dp_load_frame *frame; !slot->type && (frame = loader->top) != NULL;) {
        loader->top = frame->outer;
        if (frame->shaped)
            DP_TRY(follow_union(loader, frame));
        else if (DP_CONFIG_FAST && frame->left > 0 && !frame->has_keys &&
                 may_start_number(&loader->input))
            (frame->key ? take_unchanged_fields : take_unchanged_items)(loader, frame);
        if (frame->left == 0) {
            DP_TRY(frame->key ? close_saved_object(loader, frame)
                              : close_saved_items(loader, frame));
            continue;
        }
        loader->top = frame;
        if (frame->has_keys && frame->type->kind == DP_KIND_ARRAY) {
            frame->left--;
            DP_TRY(take_saved_index(loader, frame, slot));
        } else if (!step_to_slot(frame, slot)) {
            frame->left--;
            if (frame->has_keys)
                DP_TRY(dp_cbor_skip(&loader->input));
            DP_TRY(skip_lost_key(loader, frame->key ? frame->key++->form : 0));
        } else if (frame->has_keys) {
            DP_TRY(take_saved_key(loader, frame->type, slot));
        }
    }
    return DP_OK;
}

dp_status dp_loader_value(dp_loader *loader, const dp_type *type, void *data, dp_form form)
{
    dp_cbor_input *input = &loader->input;
    load_slot slot = {type, data, form};
    dp_status status;
    for (;;) {
        size_t start = dp_cbor_offset(input);
        status = dp_cbor_take_inline(input);
        if (status == DP_OK)
            status = begin_saved_value(loader, slot);
        if (DP_UNLIKELY(status != DP_OK)) {
            if ((status = salvage_saved_value(loader, &slot, status)) != DP_OK)
                break;
            dp_cbor_seek(input, start);
            if ((status = dp_cbor_skip(input)) != DP_OK)
                break;
        }
        if ((status = next_saved_slot(loader, &slot)) != DP_OK || !slot.type)
            break;
    }
    DP_MESSAGE(locate_load(loader->top, input->error));
    loader->top = NULL;
    return status;
}

dp_status dp_loader_part(dp_loader *loader, const dp_type *type, void *data)
{
    dp_form form;
    DP_TRY(dp_cbor_expect(&loader->input, DP_CBOR_ARRAY));
    if (loader->input.argument != 2)
        return dp_cbor_damaged(&loader->input);
    DP_TRY(dp_loader_form(loader, &form));
    return dp_loader_value(loader, type, data, form);
}
