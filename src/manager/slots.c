#include "slots.h"

#include "../type/type.h"

#define SPREAD 0x9e3779b1u

/* Small builds share what fast ones write out. */
#if DP_CONFIG_FAST
#define SLOT_HELPER DP_INLINE
#else
#define SLOT_HELPER static DP_NOINLINE
#endif

DP_INLINE size_t take_row(dp_rows_ *rows, const uint16_t *first, size_t stride)
{
    size_t number = rows->first_free;
    if (number > 0)
        rows->first_free =
            *(const uint16_t *)(const void *)((const char *)first + (number - 1) * stride);
    else
        number = ++rows->peak;
    rows->used++;
    return number;
}

DP_INLINE void give_row(dp_rows_ *rows, size_t number, uint16_t *next_free)
{
    *next_free = rows->first_free;
    rows->first_free = (uint16_t)number;
    rows->used--;
}

size_t dp_rows_take(dp_rows_ *rows, const uint16_t *first, size_t stride)
{
    return take_row(rows, first, stride);
}

void dp_rows_give(dp_rows_ *rows, size_t number, uint16_t *next_free)
{
    give_row(rows, number, next_free);
}

SLOT_HELPER uint32_t hash_address(const void *address)
{
    uint32_t mixed = (uint32_t)(uintptr_t)address * SPREAD;
    return (mixed ^ mixed >> 15) * SPREAD;
}

/* Unnamed dataports spread by their root type, or they would all share a chain. */
uint16_t *dp_name_chain(const dp_manager *manager, uint32_t key, const dp_type *type)
{
    if (DP_UNLIKELY((key & DP_KEY_LENGTH_) == 0 && type))
        key = hash_address(dp_type_root(type));
    return &manager->by_name[dp_bucket_of(key, manager->name_buckets)];
}

DP_INLINE uint16_t *chain_of_object(const dp_manager *manager, const void *object)
{
    return &manager->by_object[dp_bucket_of(hash_address(object), manager->object_buckets)];
}

uint16_t *dp_object_chain(const dp_manager *manager, const void *object)
{
    return chain_of_object(manager, object);
}

#if DP_CONFIG_FAST
#define CHAIN_OF_OBJECT chain_of_object
#else
#define CHAIN_OF_OBJECT dp_object_chain
#endif

size_t dp_next_of_object(const dp_manager *manager, size_t number, const void *object)
{
    while (number > 0 && dp_slot_at(manager, number)->object != object)
        number = dp_slot_at(manager, number)->next_by_object;
    return number;
}

ptrdiff_t dp_search(const dp_manager *manager, const char *text, uint32_t key, const dp_type *type)
{
    ptrdiff_t failure = -DP_NOT_FOUND;
    const dp_slot_ *slot;
    size_t at = DP_LIKELY(key & DP_KEY_LENGTH_)
                    ? manager->by_name[dp_bucket_of(key, manager->name_buckets)]
                    : *dp_name_chain(manager, key, type);
    for (; at > 0; at = slot->next_by_name) {
        slot = dp_slot_at(manager, at);
        if (!dp_slot_is_named(slot, text, key & DP_KEY_LENGTH_) &&
            !(manager->batch && manager->batch->is_named(manager->batch, slot, text, key)))
            continue;
        const dp_type *ancestor = slot->type;
        while (ancestor != type && ancestor->parent)
            ancestor = ancestor->parent;
        if (ancestor == type || !type)
            return (ptrdiff_t)at;
        /* Unnamed dataports of unrelated types meet in a chain only by chance. */
        if (slot->name[0] != '\0' || ancestor == dp_type_root(type))
            failure = -DP_WRONG_TYPE;
    }
    return failure;
}

/* There is room, and the name is free and lasts. */
DP_INLINE void fill_slot(dp_manager *manager, uint16_t *name_chain, dp_name name,
                         const dp_type *type, const void *object)
{
    size_t number = take_row(&manager->slot_rows, &manager->table->next_by_name, sizeof(dp_slot_));
    dp_slot_ *slot = dp_slot_at(manager, number);
    dp_set_slot_name(slot, name.text, name.key & DP_KEY_LENGTH_);
    slot->type = type;
    slot->object = object;
    slot->stamp |= (name.key & (DP_STAMP_GENERATION - 1)) ^ DP_STAMP_READ_ONLY;
    slot->next_by_name = *name_chain;
    *name_chain = (uint16_t)number;

    uint16_t *chain = CHAIN_OF_OBJECT(manager, object);
    slot->next_by_object = *chain;
#if DP_ROOMY_
    slot->previous_by_object = 0;
    if (*chain > 0)
        dp_slot_at(manager, *chain)->previous_by_object = (uint16_t)number;
#endif
    *chain = (uint16_t)number;
}

dp_status dp_add_slot(dp_manager *manager, dp_name name, const dp_type *type, const void *object)
{
    size_t length = name.key & DP_KEY_LENGTH_;
    if (length > DP_NAME_LIMIT || (length > DP_CONFIG_NAME_MAX && name.key & DP_KEY_COPY_))
        return DP_BAD_NAME;
    if (dp_search(manager, name.text, name.key | DP_KEY_ALL, dp_type_root(type)) >= 0)
        return DP_NAME_CLASH;
    if (manager->slot_rows.used == manager->slot_rows.capacity)
        return DP_FULL;
    if (length == 0) {
        name.text = "";
    } else if (name.key & DP_KEY_COPY_) {
        name.text = manager->keep_name(manager, name.text, length);
        if (!name.text)
            return DP_FULL;
    }
    fill_slot(manager, dp_name_chain(manager, name.key, type), name, type, object);
    return DP_OK;
}

/* `next` is where the first slot keeps its place in this kind of chain. */
SLOT_HELPER void unchain(uint16_t *chain, size_t number, uint16_t *next)
{
    for (size_t at = 0; at != number;) {
        at = *chain;
        DP_ASSERT(at > 0, "a borrowed name changed while registered: use dp_name_from");
        uint16_t *after = (uint16_t *)(void *)((char *)next + (at - 1) * sizeof(dp_slot_));
        if (at == number)
            *chain = *after;
        chain = after;
    }
}

/* The slot has left the index by name. */
DP_INLINE void free_slot(dp_manager *manager, dp_slot_ *slot, size_t number)
{
#if DP_ROOMY_
    size_t previous = slot->previous_by_object;
    *(previous ? &dp_slot_at(manager, previous)->next_by_object
               : CHAIN_OF_OBJECT(manager, slot->object)) = slot->next_by_object;
    if (slot->next_by_object > 0)
        dp_slot_at(manager, slot->next_by_object)->previous_by_object = (uint16_t)previous;
#else
    unchain(CHAIN_OF_OBJECT(manager, slot->object), number, &manager->table->next_by_object);
#endif
    if (!DP_CONFIG_FAST || manager->name_rows.used > 0)
        manager->keep_name(manager, slot->name, 0);
    give_row(&manager->slot_rows, number, &slot->next_by_name);

    slot->stamp &= ~(DP_STAMP_GENERATION - 1);
    if (slot->counts >= DP_ONE_LINK)
        slot->stamp += DP_STAMP_GENERATION;
    slot->counts = 0;
    slot->type = NULL;
    slot->object = NULL;
}

void dp_remove_slot(dp_manager *manager, size_t number)
{
    dp_slot_ *slot = dp_slot_at(manager, number);
    unchain(dp_name_chain(manager, dp_name_measure_(slot->name), slot->type), number,
            &manager->table->next_by_name);
    free_slot(manager, slot, number);
}

/* Whether a name needs no copy, no other dataport has it, and there is room. */
DP_INLINE bool is_plainly_new(const dp_manager *manager, dp_name name)
{
    dp_slot_ *namesake;
    if ((name.key & (DP_KEY_COPY_ | DP_KEY_LENGTH_)) - 1 >= DP_NAME_LIMIT || manager->batch ||
        manager->slot_rows.used == manager->slot_rows.capacity)
        return false;
    (void)dp_find_named(manager, name.text, name.key, &namesake);
    return !namesake;
}

dp_status dp_register_(dp_manager *manager, dp_name name, const dp_type *type, const void *object)
{
    DP_ASSERT(object && type, "register an object that exists, with its type");
    if (dp_is_supplied(manager, name.text, type))
        return DP_NAME_CLASH;
    dp_port_lock_state before = dp_port_lock();
    dp_status status = DP_OK;
    if (DP_CONFIG_FAST && is_plainly_new(manager, name))
        fill_slot(manager, &manager->by_name[dp_bucket_of(name.key, manager->name_buckets)], name,
                  type, object);
    else
        status = dp_add_slot(manager, name, type, object);
    dp_port_unlock(before);
    dp_bind_waiters(manager);
    return status;
}

dp_status dp_register_any(dp_manager *manager, dp_name name, const dp_type *type, void *object)
{
    return dp_register_(manager, dp_name_for_(name, true), type, object);
}

/* The room for names that a manager copies ----------------------------------------------------- */

const char *dp_copy_name_(dp_manager *manager, const char *text, size_t length)
{
    dp_rows_ *rows = &manager->name_rows;
    if (length == 0) {
        size_t index = (size_t)((uintptr_t)text - (uintptr_t)manager->names) / DP_NAME_ROW_;
        if (index < rows->capacity)
            dp_rows_give(rows, index + 1, dp_unconst(text));
        return NULL;
    }
    if (rows->used == rows->capacity)
        return NULL;
    size_t number = dp_rows_take(rows, manager->names, DP_NAME_ROW_);
    return dp_memcpy((char *)manager->names + (number - 1) * DP_NAME_ROW_, text, length + 1);
}

const char *dp_copy_no_name_(dp_manager *manager, const char *text, size_t length)
{
    (void)manager;
    (void)text;
    (void)length;
    return NULL;
}

size_t dp_find_pinned(const dp_manager *manager, const void *object)
{
    size_t number = *dp_object_chain(manager, object);
    while ((number = dp_next_of_object(manager, number, object)) > 0 &&
           !(dp_slot_at(manager, number)->stamp & DP_STAMP_PINNED))
        number = dp_slot_at(manager, number)->next_by_object;
    return number;
}

bool dp_is_attached(const dp_manager *manager, const void *object)
{
    size_t number = *dp_object_chain(manager, object);
    while ((number = dp_next_of_object(manager, number, object)) > 0 &&
           dp_slot_links(dp_slot_at(manager, number)) == 0)
        number = dp_slot_at(manager, number)->next_by_object;
    return number > 0;
}

void dp_repin(dp_manager *manager, const char *name, const void *object)
{
    size_t number = *dp_object_chain(manager, object);
    while ((number = dp_next_of_object(manager, number, object)) > 0) {
        dp_slot_ *slot = dp_slot_at(manager, number);
        if (slot->stamp & DP_STAMP_PINNED)
            slot->name = name;
        dp_slot_mark_changed(slot);
        number = slot->next_by_object;
    }
}

DP_INLINE dp_status check_removable(const dp_slot_ *slot, bool forced)
{
    if (slot->stamp & DP_STAMP_PINNED)
        return DP_WRONG_OWNER;
    return slot->counts >= DP_ONE_LINK && !forced ? DP_REFERENCED : DP_OK;
}

dp_status dp_deregister_(dp_manager *manager, dp_name name, const dp_type *type, bool forced)
{
    dp_port_lock_state before = dp_port_lock();
    dp_slot_ *slot = NULL;
    uint16_t *place = DP_CONFIG_FAST ? dp_find_named(manager, name.text, name.key, &slot) : NULL;
    if (slot && slot->type == type && check_removable(slot, false) == DP_OK) {
        size_t number = *place;
        *place = slot->next_by_name;
        free_slot(manager, slot, number);
        dp_port_unlock(before);
        return DP_OK;
    }
    ptrdiff_t found = dp_search(manager, name.text, name.key, type);
    dp_status status = (dp_status)-found;
    if (found >= 0) {
        status = check_removable(dp_slot_at(manager, (size_t)found), forced);
        if (status == DP_OK)
            dp_remove_slot(manager, (size_t)found);
    }
    dp_port_unlock(before);
    return status;
}

static dp_status deregister_object(dp_manager *manager, const void *object, bool forced)
{
    dp_port_lock_state before = dp_port_lock();
    const uint16_t *chain = dp_object_chain(manager, object);
    size_t number = dp_next_of_object(manager, *chain, object);
    dp_status status = number > 0 ? DP_OK : DP_NOT_FOUND;
    while (status == DP_OK && number > 0) {
        const dp_slot_ *slot = dp_slot_at(manager, number);
        status = check_removable(slot, forced);
        number = dp_next_of_object(manager, slot->next_by_object, object);
    }
    while (status == DP_OK && (number = dp_next_of_object(manager, *chain, object)) > 0)
        dp_remove_slot(manager, number);
    dp_port_unlock(before);
    return status;
}

dp_status dp_object_deregister(dp_manager *manager, const void *object)
{
    return deregister_object(manager, object, false);
}

dp_status dp_object_deregister_forced(dp_manager *manager, const void *object)
{
    return deregister_object(manager, object, true);
}

void dp_describe_slot(const dp_slot_ *slot, dp_dataport *dataport)
{
    dataport->name = slot->name;
    dataport->type = slot->type;
    dataport->object = slot->object;
    dataport->links = dp_slot_links(slot);
    dataport->read_only = slot->stamp & DP_STAMP_CONSTANT;
}
