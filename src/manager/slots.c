#include "slots.h"

#include "../type/type.h"
#include "slot_name.h"

#define SPREAD 0x9e3779b1u

size_t dp_rows_take(dp_rows_ *rows, const uint16_t *first, size_t stride)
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

void dp_rows_give(dp_rows_ *rows, size_t number, uint16_t *next_free)
{
    *next_free = rows->first_free;
    rows->first_free = (uint16_t)number;
    rows->used--;
}

static DP_NOINLINE uint32_t hash_address(const void *address)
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

uint16_t *dp_object_chain(const dp_manager *manager, const void *object)
{
    return &manager->by_object[dp_bucket_of(hash_address(object), manager->object_buckets)];
}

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
    for (size_t at = *dp_name_chain(manager, key, type); at > 0; at = slot->next_by_name) {
        slot = dp_slot_at(manager, at);
        if (!dp_slot_is_named(slot, text, key & DP_KEY_LENGTH_))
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

dp_status dp_add_slot(dp_manager *manager, dp_name name, const dp_type *type, const void *object)
{
    size_t length = name.key & DP_KEY_LENGTH_;
    if (length > (name.key & DP_KEY_COPY_ ? DP_CONFIG_NAME_MAX : DP_NAME_LIMIT))
        return DP_BAD_NAME;
    if (dp_search(manager, name.text, name.key, dp_type_root(type)) >= 0)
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
    size_t number =
        dp_rows_take(&manager->slot_rows, &manager->table->next_by_name, sizeof(dp_slot_));
    dp_slot_ *slot = dp_slot_at(manager, number);
    dp_set_slot_name(slot, name.text, length);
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

/* `next` is where the first slot keeps its place in this kind of chain. */
static DP_NOINLINE void unchain(uint16_t *chain, size_t number, uint16_t *next)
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

void dp_remove_slot(dp_manager *manager, size_t number)
{
    dp_slot_ *slot = dp_slot_at(manager, number);
    unchain(dp_name_chain(manager, dp_name_measure_(slot->name), slot->type), number,
            &manager->table->next_by_name);
    unchain(dp_object_chain(manager, slot->object), number, &manager->table->next_by_object);
    manager->keep_name(manager, slot->name, 0);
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

static dp_status check_removable(const dp_slot_ *slot, bool forced)
{
    if (slot->stamp & DP_STAMP_PINNED)
        return DP_WRONG_OWNER;
    return dp_slot_links(slot) > 0 && !forced ? DP_REFERENCED : DP_OK;
}

dp_status dp_deregister_(dp_manager *manager, dp_name name, const dp_type *type, bool forced)
{
    dp_port_lock_state before = dp_port_lock();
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

/* Questions that take no reference ------------------------------------------------------------ */

void dp_describe_slot(const dp_slot_ *slot, dp_dataport *dataport)
{
    dataport->name = slot->name;
    dataport->type = slot->type;
    dataport->object = slot->object;
    dataport->links = dp_slot_links(slot);
    dataport->read_only = slot->stamp & DP_STAMP_READ_ONLY;
}

dp_status dp_lookup_(dp_manager *manager, dp_name name, const dp_type *type, void *pointer)
{
    size_t number = 0;
    dp_port_lock_state before = dp_port_lock();
    dp_status status = dp_find_slot(manager, name, type, &number);
    if (status == DP_OK) {
        const dp_slot_ *slot = dp_slot_at(manager, number);
        if (slot->stamp & name.key & DP_STAMP_READ_ONLY)
            status = DP_READ_ONLY;
        else
            dp_memcpy(pointer, &slot->object, sizeof slot->object);
    }
    dp_port_unlock(before);
    return status;
}

dp_status dp_lookup_any(dp_manager *manager, dp_name name, const dp_type *type, dp_dataport *found)
{
    size_t number = 0;
    dp_port_lock_state before = dp_port_lock();
    dp_status status = dp_find_slot(manager, name, type, &number);
    if (status == DP_OK)
        dp_describe_slot(dp_slot_at(manager, number), found);
    dp_port_unlock(before);
    return status;
}

/* Adds up the object's links, and returns whether it is registered. */
static bool visit_object(dp_manager *manager, const void *object, bool mark_changed, size_t *links)
{
    dp_port_lock_state before = dp_port_lock();
    size_t number = dp_next_of_object(manager, *dp_object_chain(manager, object), object);
    bool is_registered = number > 0;
    *links = 0;
    while (number > 0) {
        dp_slot_ *slot = dp_slot_at(manager, number);
        *links += dp_slot_links(slot);
        if (mark_changed)
            dp_slot_mark_changed(slot);
        number = dp_next_of_object(manager, slot->next_by_object, object);
    }
    dp_port_unlock(before);
    return is_registered;
}

dp_status dp_object_poll(dp_manager *manager, const void *object)
{
    size_t links;
    if (!visit_object(manager, object, false, &links))
        return DP_NOT_FOUND;
    return links > 0 ? DP_OK : DP_NOT_ATTACHED;
}

size_t dp_object_links(dp_manager *manager, const void *object)
{
    size_t links;
    visit_object(manager, object, false, &links);
    return links;
}

dp_status dp_object_mark_changed(dp_manager *manager, const void *object)
{
    size_t links;
    return visit_object(manager, object, true, &links) ? DP_OK : DP_NOT_FOUND;
}

bool dp_manager_next(dp_manager *manager, const dp_type *type, const char *prefix,
                     dp_dataport *dataport)
{
    bool found = false;
    bool at_end = false;
    /* One slot a lock, so that interrupts never wait for a whole table. */
    while (!found && !at_end) {
        dp_port_lock_state before = dp_port_lock();
        at_end = dataport->cursor_ >= manager->slot_rows.peak;
        if (!at_end) {
            const dp_slot_ *slot = dp_slot_at(manager, ++dataport->cursor_);
            dp_span name = {slot->name, slot->stamp & DP_KEY_LENGTH_};
            found = slot->type && (!type || dp_type_is_a(slot->type, type)) &&
                    (!prefix || dp_span_starts_with(name, prefix));
            if (found)
                dp_describe_slot(slot, dataport);
        }
        dp_port_unlock(before);
    }
    return found;
}

dp_usage dp_manager_usage(const dp_manager *manager)
{
    return dp_rows_usage(&manager->slot_rows);
}

dp_usage dp_manager_name_usage(const dp_manager *manager)
{
    return dp_rows_usage(&manager->name_rows);
}
