#include "pack.h"

static const dp_listing *find_baked(const dp_pack *pack, const dp_full_name *name)
{
    const dp_baked_pack *baked = pack->baked;
    size_t low = 0;
    size_t high = baked->count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        const dp_listing *listing = &baked->definitions[baked->by_name[middle]];
        int order = dp_name_order(name, listing->name);
        if (order == 0)
            return listing;
        if (order < 0)
            high = middle;
        else
            low = middle + 1;
    }
    return NULL;
}

static const dp_pack_kind baked_kind = {.find = find_baked};

/* Concrete definitions have dataports, so for most names one miss in the manager settles it. */
static dp_status check_name(const dp_library *library, const dp_listing *listing, dp_error *error)
{
    const dp_manager *manager = library->manager;
    size_t number;
    dp_name name = dp_name_borrowed(listing->name);
    if (!dp_is_abstract(listing)) {
        if (dp_find_slot(manager, name, NULL, &number) != DP_OK)
            return DP_OK;
        if (dp_find_slot(manager, name, dp_type_root(listing->type), &number) == DP_OK)
            return dp_fail_to_publish(manager, DP_NAME_CLASH, error);
    }
    return dp_check_name_free(library, NULL, listing->name, error);
}

static dp_status check_pack(const dp_library *library, const dp_pack *pack, dp_error *error)
{
    const dp_manager *manager = library->manager;
    size_t room = (size_t)manager->slot_rows.capacity - manager->slot_rows.used;
    const dp_listing *listing = pack->baked->definitions;
    for (size_t left = pack->baked->count; left > 0; left--, listing++) {
        dp_status status = check_name(library, listing, error);
        if (status == DP_OK && !dp_is_abstract(listing) && room-- == 0)
            status = dp_fail_to_publish(manager, DP_FULL, error);
        if (status != DP_OK)
            return dp_in_definition(error, listing->name, status);
    }
    for (const dp_pack *other = library->first; other; other = other->next) {
        for (listing = NULL; (listing = dp_next_listing(other, listing));) {
            if (!dp_is_abstract(listing))
                continue;
            dp_full_name name = dp_whole_name(listing->name);
            if (find_baked(pack, &name))
                return dp_in_definition(error, listing->name, dp_fail_name_taken(other, error));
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
    dp_status status = check_pack(library, pack, error);
    const dp_listing *listing = baked->definitions;
    for (size_t left = status == DP_OK ? baked->count : 0; left > 0; left--, listing++)
        if (!dp_is_abstract(listing))
            (void)dp_pin(library->manager, listing->name, listing->type, listing->object);
    dp_port_unlock(before);
    if (status == DP_OK)
        dp_enlist_pack(library, pack, &baked_kind);
    else
        pack->baked = NULL;
    return status;
}
