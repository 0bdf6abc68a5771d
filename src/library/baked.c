/* Mounting a pack that is constant data. */
#include "../manager/slots.h"
#include "../type/type.h"
#include "pack.h"

static const dp_row *find_baked(const dp_pack *pack, const dp_full_name *name)
{
    const dp_baked_pack *baked = pack->baked;
    size_t low = 0;
    size_t high = baked->count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        const dp_row *row = &baked->definitions[baked->by_name[middle]];
        int order = dp_name_order(name, row->name);
        if (order == 0)
            return row;
        if (order < 0)
            high = middle;
        else
            low = middle + 1;
    }
    return NULL;
}

static const dp_pack_kind baked_kind = {.find = find_baked};

/* Concrete definitions have dataports, so for most names one miss in the manager settles it. */
static dp_status check_baked_name(const dp_library *library, const dp_row *row, dp_error *error)
{
    const dp_manager *manager = library->manager;
    size_t number;
    dp_name name = dp_name_borrowed(row->name);
    if (!dp_is_abstract(row)) {
        if (dp_find_slot(manager, name, NULL, &number) != DP_OK)
            return DP_OK;
        if (dp_find_slot(manager, name, dp_type_root(row->type), &number) == DP_OK)
            return dp_fail_to_publish(manager, DP_NAME_CLASH, error);
    }
    return dp_check_name_free(library, NULL, row->name, error);
}

static dp_status check_baked(const dp_library *library, const dp_pack *pack, dp_error *error)
{
    const dp_manager *manager = library->manager;
    size_t room = (size_t)manager->slot_rows.capacity - manager->slot_rows.used;
    const dp_row *row = pack->baked->definitions;
    for (size_t left = pack->baked->count; left > 0; left--, row++) {
        dp_status status = check_baked_name(library, row, error);
        if (status == DP_OK && !dp_is_abstract(row) && room-- == 0)
            status = dp_fail_to_publish(manager, DP_FULL, error);
        if (status != DP_OK)
            return dp_in_definition(error, row->name, status);
    }
    for (const dp_pack *other = library->first; other; other = other->next) {
        for (row = NULL; (row = dp_next_row(other, row));) {
            if (!dp_is_abstract(row))
                continue;
            dp_full_name name = dp_whole_name(row->name);
            if (find_baked(pack, &name))
                return dp_in_definition(error, row->name, dp_fail_name_taken(other, error));
        }
    }
    return DP_OK;
}

dp_status dp_mount_baked(dp_library *library, dp_pack *pack, const dp_baked_pack *baked,
                         dp_error *error)
{
    DP_TRY(dp_check_unmounted(pack, error));
    pack->baked = baked;
    dp_port_lock_state before = dp_port_lock();
    dp_status status = check_baked(library, pack, error);
    const dp_row *row = baked->definitions;
    for (size_t left = status == DP_OK ? baked->count : 0; left > 0; left--, row++) {
        const void *value = baked->origins ? baked->origins[baked->count - left].value : NULL;
        if (value)
            dp_memcpy(dp_unconst(row->object), value, row->type->size);
        if (!dp_is_abstract(row))
            (void)dp_pin(library->manager, row->name, row->type, row->object);
    }
    dp_port_unlock(before);
    if (status == DP_OK) {
        dp_enlist_pack(library, pack, &baked_kind);
        dp_bind_waiters(library->manager);
    } else {
        pack->baked = NULL;
    }
    return status;
}
