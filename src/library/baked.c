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

static dp_status publish(dp_library *library, const dp_listing *listing, dp_error *error)
{
    DP_TRY(dp_check_name_free(library, NULL, listing->name, error));
    if (dp_is_abstract(listing))
        return DP_OK;
    dp_status status = dp_pin(library->manager, listing->name, listing->type, listing->object);
    return status == DP_OK ? DP_OK : dp_fail_to_publish(library->manager, status, error);
}

dp_status dp_mount_baked(dp_library *library, dp_pack *pack, const dp_baked_pack *baked,
                         dp_error *error)
{
    DP_TRY(dp_check_unmounted(pack, error));
    pack->baked = baked;
    dp_port_lock_state before = dp_port_lock();
    for (size_t at = 0; at < baked->count; at++) {
        const dp_listing *listing = &baked->definitions[at];
        dp_status status = publish(library, listing, error);
        if (status != DP_OK) {
            dp_unpin_listings(library->manager, pack, listing);
            dp_port_unlock(before);
            pack->baked = NULL;
            return dp_in_definition(error, listing->name, status);
        }
    }
    dp_port_unlock(before);
    dp_enlist_pack(library, pack, &baked_kind);
    return DP_OK;
}
