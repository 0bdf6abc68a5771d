#include "search.h"

#define NAME_SIZE (DP_CONFIG_NAME_MAX + 1)

const char dp_built_with_ = 0;

size_t dp_rows_take(dp_rows_ *rows, const void *first, size_t stride)
{
    size_t number = rows->first_free;
    if (number > 0)
        dp_memcpy(&rows->first_free, (const char *)first + (number - 1) * stride, sizeof(uint16_t));
    else
        number = ++rows->peak;
    rows->used++;
    return number;
}

void dp_rows_give(dp_rows_ *rows, size_t number, void *next_free)
{
    dp_memcpy(next_free, &rows->first_free, sizeof(uint16_t));
    rows->first_free = (uint16_t)number;
    rows->used--;
}

uint32_t dp_hash_unnamed(const dp_type *type)
{
    return type ? dp_hash_address(dp_type_root(type)) : 0;
}

size_t dp_next_of_object(const dp_manager *manager, size_t number, const void *object)
{
    while (number > 0 && dp_slot_at(manager, number)->object != object)
        number = dp_slot_at(manager, number)->next_by_object;
    return number;
}

dp_status dp_find_slot(const dp_manager *manager, dp_name name, const dp_type *type, size_t *number)
{
    dp_status status = DP_NOT_FOUND;
    size_t next = *dp_name_chain(manager, name.key, type);
    const dp_slot_ *slot;
    for (; (slot = dp_next_named(manager, next, name.text, name.key)); next = slot->next_by_name) {
        if (slot->type == type || !type || dp_type_is_a(slot->type, type)) {
            *number = (size_t)(slot - manager->slots) + 1;
            return DP_OK;
        }
        /* Unnamed dataports of unrelated types meet in a chain only by chance. */
        if (slot->name[0] != '\0' || dp_type_root(slot->type) == dp_type_root(type))
            status = DP_WRONG_TYPE;
    }
    return status;
}

dp_status dp_add_slot(dp_manager *manager, dp_name name, const dp_type *type, const void *object)
{
    size_t length = name.key & DP_KEY_LENGTH_;
    bool is_copied = length > 0 && name.key & DP_KEY_COPY_;
    size_t number;
    if (length > (is_copied ? DP_CONFIG_NAME_MAX : DP_NAME_LIMIT))
        return DP_BAD_NAME;
    if (dp_find_slot(manager, name, dp_type_root(type), &number) == DP_OK)
        return DP_NAME_CLASH;
    if (manager->slot_rows.used == manager->slot_rows.capacity ||
        (is_copied && manager->name_rows.used == manager->name_rows.capacity))
        return DP_FULL;

    if (is_copied) {
        size_t row = dp_rows_take(&manager->name_rows, manager->names, NAME_SIZE);
        name.text = dp_memcpy(manager->names + (row - 1) * NAME_SIZE, name.text, length + 1);
    }
    number = dp_rows_take(&manager->slot_rows, &manager->slots->next_by_name, sizeof(dp_slot_));
    dp_slot_ *slot = dp_slot_at(manager, number);
    slot->name = length > 0 ? name.text : "";
    slot->type = type;
    slot->object = object;
    slot->stamp |= (name.key & (DP_STAMP_GENERATION - 1)) ^ DP_STAMP_READ_ONLY;

    uint16_t *chain = dp_name_chain(manager, name.key, type);
    slot->next_by_name = *chain;
    *chain = (uint16_t)number;
    chain = dp_object_chain(manager, object);
    slot->next_by_object = *chain;
    *chain = (uint16_t)number;
    return DP_OK;
}

void dp_remove_slot(dp_manager *manager, size_t number)
{
    dp_slot_ *slot = dp_slot_at(manager, number);
    uint16_t *chain = dp_name_chain(manager, dp_name_measure_(slot->name), slot->type);
    while (*chain != number) {
        DP_ASSERT(*chain > 0, "a borrowed name changed while registered: use dp_name_from");
        chain = &dp_slot_at(manager, *chain)->next_by_name;
    }
    *chain = slot->next_by_name;
    chain = dp_object_chain(manager, slot->object);
    while (*chain != number)
        chain = &dp_slot_at(manager, *chain)->next_by_object;
    *chain = slot->next_by_object;

    size_t name_at = (size_t)((uintptr_t)slot->name - (uintptr_t)manager->names);
    if (name_at < (size_t)manager->name_rows.capacity * NAME_SIZE)
        dp_rows_give(&manager->name_rows, name_at / NAME_SIZE + 1, manager->names + name_at);
    dp_rows_give(&manager->slot_rows, number, &slot->next_by_name);
    slot->stamp &= ~(DP_STAMP_GENERATION - 1);
    if (dp_slot_links(slot) > 0)
        slot->stamp += DP_STAMP_GENERATION;
    slot->counts = 0;
    slot->type = NULL;
    slot->object = NULL;
}

dp_status dp_register_(dp_manager *manager, dp_name name, const dp_type *type, const void *object)
{
    DP_ASSERT(object && type, "register an object that exists, with its type");
    dp_port_lock_state before = dp_port_lock();
    dp_status status = dp_add_slot(manager, name, type, object);
    dp_port_unlock(before);
    return status;
}

dp_status dp_register_any(dp_manager *manager, dp_name name, const dp_type *type, void *object)
{
    return dp_register_(manager, dp_name_for_(name, true), type, object);
}
