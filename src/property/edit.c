/* Changing what a list, a dictionary, a reference or a polymorphic value holds. */
#include "access.h"

#define COUNTED_KINDS (DP_KINDS(LIST) | DP_KINDS(DICT))

dp_status dp_property_reset(dp_property property, dp_error *error)
{
    DP_TRY(dp_check_write(&property, ~0u, "", error));
    dp_apply_defaults(property.type, property.data);
    return DP_OK;
}

dp_status dp_property_set_reference(dp_property property, dp_property target, dp_error *error)
{
    DP_TRY(dp_check_write(&property, DP_KINDS(REFERENCE), "references", error));
    if (!target.type)
        return DP_FAIL(error, DP_NOT_FOUND, "there is no such target");
    if (!dp_type_is_a(target.type, property.type->item))
        return DP_FAIL(error, DP_WRONG_TYPE, "the target is no kind of %s",
                       dp_type_name(property.type->item));
    dp_put_pointer(property.data, target.data);
    return DP_OK;
}

dp_status dp_property_set_type(dp_property property, const dp_type *type, dp_arena *arena,
                               dp_error *error)
{
    DP_TRY(dp_check_write(&property, DP_KINDS(POLYMORPHIC), "polymorphic values", error));
    const char *name = type ? dp_type_name(type) : "";
    const dp_type *chosen;
    DP_TRY(dp_variant_choose(property.type, dp_span_of(name), true, &chosen, error));
    if (chosen != type)
        return DP_FAIL(error, DP_WRONG_TYPE, "the family has another type named \"%s\"", name);
    return dp_variant_make(property.data, chosen, arena, error);
}

dp_status dp_property_clear(dp_property property, dp_error *error)
{
    DP_TRY(dp_check_write(&property, COUNTED_KINDS | DP_KINDS(REFERENCE) | DP_KINDS(POLYMORPHIC),
                          "values that can be empty", error));
    if (dp_type_is_collection(property.type))
        dp_list_put(property.type, property.data, NULL, 0);
    else
        dp_memset(property.data, 0, property.type->size);
    return DP_OK;
}

dp_status dp_property_grow(dp_property list, dp_arena *arena, dp_property *added, dp_error *error)
{
    DP_TRY(dp_check_write(&list, DP_KINDS(LIST), "lists that vary in length", error));
    void *item;
    DP_TRY(dp_list_grow(list.type, list.data, arena, &item, error));
    if (added)
        *added = (dp_property){list.type->item, item, false};
    return DP_OK;
}

static dp_status add_entry(const dp_property *dictionary, dp_span key, dp_arena *arena,
                           void **entry, dp_error *error)
{
    /* The key is checked, and kept if it lies in the arena, before the dictionary changes. */
    const dp_field_ *field = dp_dict_key_field(dictionary->type);
    DP_TRY(dp_check_string(field->type, key, error));
    const char *kept = NULL;
    if (dp_type_is_in_arena(field->type))
        DP_TRY(dp_store_clean_string(field->type, &kept, key, arena, error));
    DP_TRY(dp_list_grow(dictionary->type, dictionary->data, arena, entry, error));
    void *slot = (char *)*entry + field->offset;
    if (!kept)
        return dp_store_clean_string(field->type, slot, key, NULL, error);
    dp_put_pointer(slot, kept);
    return DP_OK;
}

dp_status dp_property_insert(dp_property dictionary, const char *key, dp_arena *arena,
                             dp_property *added, dp_error *error)
{
    DP_TRY(dp_check_write(&dictionary, DP_KINDS(DICT), "dictionaries", error));
    dp_span text = dp_span_of(key);
    if (dp_dict_find(dictionary.type, dictionary.data, text))
        return DP_FAIL(error, DP_DUPLICATE_KEY, "the key \"%.*s\" is there already",
                       DP_SPAN_ARGS(text));
    size_t kept = arena ? arena->kept : 0;
    void *entry;
    dp_status status = add_entry(&dictionary, text, arena, &entry, error);
    if (status != DP_OK && arena)
        arena->kept = kept;
    const dp_field_ *value = dp_dict_value_field(dictionary.type);
    if (status == DP_OK && added)
        *added = (dp_property){value->type, (char *)entry + value->offset, false};
    return status;
}

static bool lies_in(const dp_arena *arena, const void *data)
{
    return arena && (uintptr_t)data - (uintptr_t)arena->bytes < arena->kept;
}

dp_status dp_property_filter(dp_property property, dp_property_visitor *keep, void *context,
                             dp_arena *arena, dp_error *error)
{
    DP_TRY(dp_check_write(&property, COUNTED_KINDS, "lists that vary in length, and dictionaries",
                          error));
    const dp_type *type = property.type;
    size_t size = type->item->size, count = 0;
    dp_children children;
    (void)dp_children_open(&children, type, property.data);
    if (dp_type_is_in_arena(type) && children.count > 0 && !lies_in(arena, children.base)) {
        char *copy =
            dp_keep_or_fail(arena, children.count * size, dp_type_align(type->item), error);
        if (!copy)
            return DP_FULL;
        children.base = dp_memcpy(copy, children.base, children.count * size);
    }
    for (dp_child child; dp_children_next(&children, &child);)
        if (keep(context, child.index, child.key.bytes,
                 (dp_property){child.type, child.data, false}))
            dp_memmove(children.base + count++ * size, children.base + child.index * size, size);
    dp_list_put(type, property.data, children.base, count);
    return DP_OK;
}
