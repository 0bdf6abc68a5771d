#include "pack.h"

dp_status dp_check_mounted(const dp_library *library, const dp_pack *pack, dp_error *error)
{
    if (pack->library != library)
        return DP_FAIL(error, DP_NOT_FOUND, "the pack \"%s\" is not mounted in this library",
                       dp_pack_name(pack));
    return DP_OK;
}

dp_status dp_check_detached(const dp_manager *manager, const dp_listing *listing, dp_error *error)
{
    if (dp_is_abstract(listing) || !dp_is_attached(manager, listing->object))
        return DP_OK;
    return dp_in_definition(
        error, listing->name,
        DP_FAIL(error, DP_REFERENCED, "it cannot be removed or retyped while a link is attached"));
}

dp_status dp_check_unneeded(const dp_pack *leaving, dp_records_ *staying, dp_error *error)
{
    for (const dp_pack *holder = leaving->library->first; holder; holder = holder->next)
        if (holder != leaving && holder->refers_out)
            DP_TRY(holder->kind->check_unneeded(holder, leaving, staying, error));
    return DP_OK;
}

static dp_status withdraw(dp_manager *manager, const dp_pack *pack, dp_error *error)
{
    for (const dp_listing *listing = NULL; (listing = dp_next_listing(pack, listing));)
        DP_TRY(dp_check_detached(manager, listing, error));
    for (const dp_listing *listing = NULL; (listing = dp_next_listing(pack, listing));)
        if (!dp_is_abstract(listing))
            dp_unpin(manager, listing->object);
    return DP_OK;
}

dp_status dp_unmount(dp_library *library, dp_pack *pack, dp_error *error)
{
    DP_TRY(dp_check_mounted(library, pack, error));
    DP_TRY(dp_check_unneeded(pack, NULL, error));
    dp_port_lock_state before = dp_port_lock();
    dp_status status = withdraw(library->manager, pack, error);
    dp_port_unlock(before);
    DP_TRY(status);

    if (pack->kind->release)
        pack->kind->release(pack);
    dp_pack **place = &library->first;
    while (*place != pack)
        place = &(*place)->next;
    *place = pack->next;
    pack->next = NULL;
    pack->library = NULL;
    pack->baked = NULL;
    pack->version++;
    return DP_OK;
}
