#include "pinned.h"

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
